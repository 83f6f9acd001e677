# The rules' inputs, outputs and logs.


def logs(job):
    return {"text": layout.LOGS / f"{job}.log", "receipt": layout.RECEIPTS / f"{job}.json"}


def captioned(path, category="Tables", caption=None, **where):
    """An output that `snakemake --report` shows, by default with the caption named after it."""

    def once_reporting(wildcards):
        RUN.refuse_to_report_if_stale()
        return category

    name = caption or path.stem
    owner = (registry.TABLES | registry.FIGURES).get(name)
    caption = (
        registry.folder(owner) / f"captions/{name}.rst"
        if owner
        else ROOT / f"workflow/captions/{name}.rst"
    )
    caption = str(caption if caption.exists() else ROOT / "workflow/captions/figure.rst")
    return report(str(path), caption=caption, category=once_reporting, **where)


def plan():
    """Snakemake runs `ingest` first, if it has to."""
    return Plan.read(Path(checkpoints.ingest.get().output.plan))


def ingested(path):
    """An input that `ingest` writes anew each time it runs, so that its date says nothing."""

    def once_written(wildcards):
        checkpoints.ingest.get()
        return ancient(str(path).format(**wildcards))

    return once_written


def all_analyses(wildcards):
    return [layout.analysis(slug) for slug in plan().products]


def all_draws(wildcards):
    return [layout.draws(name, slug) for slug in plan().products for name in layout.DRAWS]


def all_figures(wildcards):
    """The PNGs. Other formats are made along with them."""
    planned = plan()
    by_slug = {**planned.products, None: planned.figures}
    return [layout.figure(name, slug) for slug, names in by_slug.items() for name in names]


def all_tables(wildcards):
    names = [*layout.PACK_TABLES, *layout.ANSWER_TABLES] + ["identified"] * plan().unknown
    return [layout.table(name) for name in names]


def figure_files(name, slug=None):
    """One figure in each format. Snakemake's report shows the PNG."""
    png, *others = (layout.figure(name, slug, format) for format in RUN.formats)
    caption = name if name in catalogue.FIGURES else "figure"
    if slug:
        return [captioned(png, "Products", caption, subcategory=slug), *others]
    return [captioned(png, "Across products", caption), *others]


def study(wildcards):
    """The files that hold every answer."""
    return {
        "analyses": all_analyses(wildcards),
        "plan": ancient(layout.PLAN),
        "overview": ancient(layout.OVERVIEW),
        "across": layout.ACROSS,
    }
