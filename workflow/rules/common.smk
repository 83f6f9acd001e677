# The run, and how a rule's job reaches it.

import gc
import sys
from pathlib import Path

ROOT = Path(workflow.snakefile).parents[2]
# A checkout's Snakefile uses the library beside it, whichever copy is installed.
if (ROOT / "src/chocobayes").is_dir():
    sys.path.insert(0, str(ROOT / "src"))

# Snakemake's modules are never garbage. Sparing them every collection shortens each run.
gc.freeze()

from chocobayes.questions import figures as catalogue, registry
from chocobayes.questions.question import always
from chocobayes.pipeline import layout
from chocobayes.pipeline.plan import Plan
from chocobayes.pipeline.recipes import for_drawing
from chocobayes.pipeline.run import Run

# The working folder, or the one that a module's `prefix` names.
FOLDER = Path(workflow.modifier.modify_path("config.yaml")).parent
if Path(workflow.modifier.modify_path(str(layout.PLAN))) != FOLDER / layout.PLAN:
    sys.exit("chocobayes cannot follow 'replace_prefix': name its project folder with 'prefix'.")

RUN = Run(ROOT, FOLDER, config, workflow.resource_settings.cores or 1, workflow.is_main_process)
config["custom"] = RUN.custom


wildcard_constraints:
    slug="[a-z0-9_-]+",


def start():
    # The limit on jobs a second protects clusters. Locally its timer only holds each exit up for
    # a second, and no option turns it off.
    if workflow.local_exec:
        workflow.scheduler.job_rate_limiter = None
    # Without our profile, each job runs in a Snakemake of its own, and this one needs no workers.
    here = [job for job in workflow.dag.needrun_jobs() if job.is_local and workflow.use_threads]
    RUN.start({job.rule.name for job in here})


def call(script, input, output, params, log):
    """Hand a job to a worker, which calls `main` in workflow/scripts/{script}.py."""
    if not RUN.call(script, input, output, params, log):
        fail()


def fail():
    # Snakemake shows a traceback for any exception but a failed command's.
    shell("exit 1  # chocobayes says why, after 'chocobayes stopped'")


def forced_if(is_stale, output):
    """An empty input, which has the effect of `--forcerun output` while `is_stale()`.

    Snakemake's own triggers go by dates or by .snakemake/, and it ignores a missing file as long
    as the results further on exist.
    """
    path = workflow.modifier.modify_path(str(output))

    def while_planning(wildcards):
        if is_stale():
            workflow.dag.forcefiles.add(path)
        return []

    return while_planning
