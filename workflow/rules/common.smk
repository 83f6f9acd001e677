# What the rules share: naming the folders that a job reads, and handing the job to a worker.

import re
import sys
import time
from functools import cache
from pathlib import Path

ROOT = Path(workflow.snakefile).parents[2]
# A checkout's Snakefile uses the library beside it, whichever copy is installed.
if (ROOT / "src/chocobayes").is_dir():
    sys.path.insert(0, str(ROOT / "src"))

from chocobayes.pipeline import layout
from chocobayes.pipeline.run import Run
from chocobayes.pipeline.stamps import STAMP
from chocobayes.questions import registry


wildcard_constraints:
    product="[a-z0-9_-]+",
    digest="[0-9a-f]+",


def project_prefix():
    """Find a module's `prefix`, which names the project folder, before the output of `publish`."""
    prefix, found, _ = str(rules.publish.output[0]).rpartition("results/.work/publish/")
    if not found:
        raise WorkflowError("chocobayes cannot follow 'replace_prefix': use 'prefix'.")
    return prefix


@cache
def was_built(folder):
    """Say whether a folder was built when this run first asked.

    Snakemake plans again after `ingest`. If a job that has only just ended counted as built by
    then, its stamp would turn ancient, and Snakemake would drop the jobs that wait for it.
    """
    return PROJECT.is_built(folder)


def built(**folders):
    """Name earlier jobs' folders as inputs, with their stamps.

    Digests make their dates moot, so they are `ancient`. The exception is a folder that has to be
    built again under the same name: what follows from it must run too.
    """
    stamps = [
        ancient(name + STAMP) if key == "data" or was_built(name) else name + STAMP
        for key, names in folders.items()
        for name in flatten([names])
    ]
    return {key: ancient(names) for key, names in folders.items()} | {"stamps": stamps}


def planned():
    """Return the project, once Snakemake has run `ingest`, which finds the products."""
    checkpoints.ingest.get(data=PROJECT.data_name)
    return PROJECT


def study(*, answers=True):
    """Name the folders that hold the answers for all products."""
    folders = {"data": PROJECT.data, "fits": list(planned().fits)}
    return folders | ({"answers": PROJECT.answers} if answers else {})


def drawing(wildcards):
    """Look up which figures a job of `draw` is for."""
    return planned().drawings[f"results/.work/draw/{wildcards.product}-{wildcards.digest}"]


def published_folders(wildcards):
    """Name all the folders that a target publishes. The primer's need no data."""
    project = PROJECT if wildcards.target == "primer" else planned()
    return built(folders=project.folders(wildcards.target))


def published(target):
    """Ask for a target's receipt, with the effect of `--forcerun` unless the target is current.

    Snakemake cannot know that a result was edited or a job's folder was damaged, and it ignores a
    missing receipt as long as the file that was asked for exists. It has no public way to force a
    job from within a workflow.
    """
    receipt = PROJECT.receipt(target)
    if not RUN.ask_for(target):
        forced = [receipt, *PROJECT.broken_stamps()]
        workflow.dag.forcefiles.update(project_prefix() + name for name in forced)
    return receipt


def result_names():
    """Return a pattern for the names of our results, which leaves all others to the user's rules."""
    tables = "|".join([*registry.TABLES, "measurements", "skipped"])
    figures, draws = "|".join(registry.FIGURES), "|".join(registry.DRAWS)
    return (
        rf"(?:(?:report|primer)\.html|tables/(?:{tables})\.csv|products/[^/]+/(?:{draws})\.nc"
        rf"|(?:figures|products/[^/]+)/(?:{figures})\.(?:png|svg|pdf))"
    )


def raw_files():
    """Name the config and the data files, as far as Snakemake can take them as inputs.

    It fails a job whose input is dated in the future, and reads {} and <> in a name as its own
    syntax. Such files still count, since the digest of `ingest` covers every file's content.
    """
    paths = {name: PROJECT.folder / name for name in PROJECT.files}
    return [
        name
        for name, path in paths.items()
        if re.fullmatch(r"[\w /.,()+-]+", name)
        and path.exists()
        and path.stat().st_mtime <= time.time()
    ]


def captions():
    """Gather the text that `snakemake --report` shows under each table and figure, by its name."""
    folders = [ROOT / "workflow", *map(registry.folder, registry.NAMES)]
    paths = (path for folder in folders for path in folder.glob("captions/*.rst"))
    return {path.stem: path.read_text("utf-8") for path in paths}


def reported(folder, pattern, category, subcategory=None):
    """Declare an output folder, whose files of this pattern `snakemake --report` shows."""
    caption = str(ROOT / "workflow/captions/result.rst")
    return report(directory(folder), caption, category, subcategory, patterns=[pattern])


def call(job, log, output, *arguments):
    """Have a worker call the function of this name in src/chocobayes/pipeline/jobs.py."""
    check(RUN.call(job, workflow.cores, Path(log[0]), Path(output.folder), *arguments))


def check(succeeded):
    """Fail a job without a traceback, which Snakemake shows for all but a failed command."""
    if not succeeded:
        shell("exit 1  # chocobayes says why, after 'chocobayes stopped'")


def paths(folders):
    """Turn a job's input folders into plain paths, which can be sent to a worker."""
    return [Path(folder) for folder in folders]
