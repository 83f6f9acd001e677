# Putting results where users see them.
#
# Snakemake deletes a job's outputs before it runs, and again if it fails. So `publish` declares
# only its receipt, and `result`, which runs nothing, gives each published file a rule.


def folders_of(wildcards):
    """Name what a target needs, as far as that is known before the data are read."""
    return built(whole=PROJECT.whole_folders(wildcards.target))["stamps"]


def all_folders_of(wildcards):
    """Name all that a target needs. The primer needs no data."""
    project = PROJECT if wildcards.target == "primer" else planned()
    return built(folders=project.folders(wildcards.target))


rule publish:
    input:
        folders_of,
        unpack(all_folders_of),
    output:
        "results/.work/publish/{target}-{digest}.json",
    log:
        "results/.work/publish/{target}-{digest}.log",
    localrule: True
    run:
        check(RUN.publish(wildcards.target))


# Snakemake has put a module's `prefix`, which names the project folder, before that output.
RECEIPTS = str(rules.publish.output[0]).removesuffix("{target}-{digest}.json")
if not RECEIPTS.endswith("results/.work/publish/"):
    raise WorkflowError("chocobayes cannot follow 'replace_prefix': name its folder with 'prefix'.")
PREFIX = RECEIPTS.removesuffix("results/.work/publish/")
RUN = Run(Path(PREFIX), config)
PROJECT = RUN.project
config["custom"] = PROJECT.custom


def published(target):
    """Ask for a target's receipt, with the effect of `--forcerun` unless the target is current.

    Snakemake cannot know that a result was edited, and it ignores a missing receipt as long as the
    file that was asked for exists. It has no public way to force a job from within a workflow.
    """
    receipt = PROJECT.receipt(target)
    if not RUN.ask_for(target):
        workflow.dag.forcefiles.add(PREFIX + receipt)
    return receipt


def one_of(names):
    """Join names into a pattern that matches any of them."""
    return f"(?:{'|'.join(names)})"


# The names of each target's results, apart from those of the target before it.
RESULTS = {
    "tables": rf"tables/{one_of([*registry.TABLES, 'measurements', 'skipped'])}\.csv"
    rf"|products/[^/]+/{one_of(registry.DRAWS)}\.nc",
    "all": rf"report\.html|figures/{one_of(registry.FIGURES)}\.(?:png|svg|pdf)",
    "figures": rf"products/[^/]+/{one_of(registry.FIGURES)}\.(?:png|svg|pdf)",
    "primer": r"primer\.html",
}


def publisher(wildcards):
    """Ask for the smallest target that holds a file."""
    return published(next(t for t, names in RESULTS.items() if re.fullmatch(names, wildcards.file)))


rule result:
    input:
        publisher,
    output:
        "results/{file}",
    wildcard_constraints:
        file=one_of(RESULTS.values()),
