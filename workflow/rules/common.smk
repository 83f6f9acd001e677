import sys
from pathlib import Path

ROOT = Path(workflow.snakefile).parents[2]
# A checkout's Snakefile uses the library beside it, whichever copy is installed.
if (ROOT / "src/chocobayes").is_dir():
    sys.path.insert(0, str(ROOT / "src"))

from chocobayes.errors import InputError
from chocobayes.project import console, layout, stamps
from chocobayes.project.plan import read_plan
from chocobayes.project.workers import Workers

WORKERS = Workers(ROOT / "workflow/scripts", workflow.resource_settings.cores or 1)
PROBLEMS = []

# A job on a cluster node reads this file too, and must leave the folder to the run that sent it.
if workflow.is_main_process:
    try:
        LOCK = stamps.lock()
        stamps.refresh(ROOT, config)
    except InputError as error:
        console.show_problems([error])
        sys.exit(1)


wildcard_constraints:
    slug="[a-z0-9_-]+",


def call(rule, log, **arguments):
    """Run the script that is named after the rule."""
    try:
        WORKERS.run(rule, Path(log[0]), **arguments)
    except InputError as error:
        PROBLEMS.append(error)
        # Snakemake shows a traceback for any exception but a failed command's.
        shell("exit 1  # the input has problems; see below, or {log:q}")


def start():
    # The limit on jobs a second protects clusters. Locally its timer only holds each exit up for
    # a second, and no option turns it off.
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None


def finish():
    WORKERS.stop()
    console.show_results()


def fail():
    WORKERS.stop()
    console.show_problems(PROBLEMS)


def plan():
    return read_plan(Path(checkpoints.ingest.get().output.plan))


def product_packs(wildcards):
    plan()
    return layout.packs(wildcards.slug)


def all_analyses(wildcards):
    return [layout.PLAN, *map(layout.analysis, plan().slugs)]


def all_draws(wildcards):
    return [path for slug in plan().slugs for path in layout.draws(slug)]


def all_figures(wildcards):
    figures = [path for slug in plan().slugs for path in layout.figures(slug)]
    return [*figures, layout.COMPARISON_FIGURE] + [layout.RATES_FIGURE] * plan().rates


def all_tables(wildcards):
    always = [*rules.tabulate_packs.output, *rules.tabulate_answers.output]
    return [*always, rules.estimate_rates.output.table] + [layout.IDENTIFIED_TABLE] * plan().unknown


def identification(wildcards):
    return [layout.IDENTIFICATION] * plan().unknown


def captioned(path, category="Tables", **where):
    """An output that `snakemake --report` shows, with the caption named after it."""
    return report(str(path), caption=f"../captions/{path.stem}.rst", category=category, **where)


def table_outputs(*names):
    return [captioned(layout.TABLES / f"{name}.csv") for name in names]


def figure_outputs(names):
    paths = layout.figures("{slug}", names)
    return [captioned(path, "Products", subcategory="{slug}") for path in paths]
