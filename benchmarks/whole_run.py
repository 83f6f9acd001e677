"""Time whole runs in turn with what each is compared to, and give the ratios of the medians.

cold: the real boxes, against a PyMC script. rerun: one CSV added, against nothing to do.
products: 60 and 200 products, against version 0.1.0. python: `chocobayes.analyse`, after imports.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import yaml
from common import (
    BARE_SNAKEMAKE,
    COMMAND,
    EXAMPLE,
    ROOT,
    SNAKEMAKE,
    chosen,
    clean,
    compile_library,
    project,
    real_boxes,
    seconds,
    simulate,
)

import chocobayes

RELEASED = "f6f2ec7"  # version 0.1.0


def compare(title, timers, rounds):
    """Each timer returns seconds. The first is the one that the others are compared to."""
    times = {name: [] for name in timers}
    for _ in range(rounds):
        for name, timer in timers.items():
            times[name].append(timer())
    print(f"{title}, {rounds} rounds")
    base = median(next(iter(times.values())))
    for name, values in times.items():
        middle, span = median(values), f"({min(values):.2f}–{max(values):.2f})"
        print(f"  {name:36} {middle:6.2f} s {span:16} ratio {middle / base:.2f}", flush=True)


def from_nothing(command, folder):
    clean(folder)
    return seconds(command, folder)


def real_config():
    config = yaml.safe_load((EXAMPLE / "config.yaml").read_bytes())
    del config["sources"]
    return config


def real_project(boxes):
    return project({"raw/boxes.csv": real_boxes()[:boxes]}, real_config())


def cold(options):
    peer = [options.peer, str(ROOT / "benchmarks/pymc_script.py")]
    commands = {"the PyMC script": peer, "snakemake": SNAKEMAKE, "chocobayes run": COMMAND}
    with real_project(3) as folder:
        seconds(peer, folder)  # fills PyMC's compile cache, as any earlier use would have
    for boxes in (30, 581):
        with real_project(boxes) as folder:
            timers = {name: partial(from_nothing, c, folder) for name, c in commands.items()}
            compare(f"A cold run on {boxes} boxes", timers, options.rounds)


def rerun(options):
    def after_adding(command, row):
        (added := folder / "data/raw/added.csv").write_text(f"taste,net_weight\n{row}\n")
        taken = seconds(command, folder)
        added.unlink()
        seconds(SNAKEMAKE, folder)
        return taken

    with real_project(581) as folder:
        (bare := folder / "bare").mkdir()
        (bare / "Snakefile").write_text('rule all:\n    output: touch("done")\n')
        seconds(BARE_SNAKEMAKE, bare)
        seconds(SNAKEMAKE, folder)
        for name, command in (("snakemake", SNAKEMAKE), ("chocobayes run", COMMAND)):
            timers = {
                "nothing to do": partial(seconds, command, folder),
                "nothing to do in a one-rule workflow": partial(seconds, BARE_SNAKEMAKE, bare),
                "a CSV added to 10 boxes": partial(after_adding, command, "4,24.31"),
                "a CSV added to 425 boxes": partial(after_adding, command, "0,29.41"),
            }
            compare(f"{name} again on 581 boxes", timers, options.rounds)


def products(options):
    with tempfile.TemporaryDirectory() as released:
        archive = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=released, check=True)
        compile_library(Path(released))
        # A Snakefile uses the library beside it.
        commands = {"0.1.0": [*BARE_SNAKEMAKE, "-s", f"{released}/Snakefile"], "now": SNAKEMAKE}
        for count in (60, 200):
            with project({"raw/log.csv": simulate(30, count)}, {}) as folder:
                timers = {name: partial(from_nothing, c, folder) for name, c in commands.items()}
                compare(f"A cold run on {count} products of 30 packs", timers, options.rounds)


def python(options):
    def analysing(then):
        start = time.perf_counter()
        then(chocobayes.analyse(boxes, config))
        return time.perf_counter() - start

    boxes, config = real_boxes()[:30], real_config()
    timers = {
        "tables": partial(analysing, lambda results: results.tables),
        "the answers in a notebook": partial(analysing, lambda results: results._repr_html_()),
        "the report with its figures": partial(analysing, lambda results: results.report),
    }
    for timer in timers.values():
        timer()  # imports
    compare("chocobayes.analyse on 30 boxes", timers, 3 * options.rounds)


if __name__ == "__main__":
    cases = {case.__name__: case for case in (cold, rerun, products, python)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", default=sys.executable, help="a Python that has PyMC and nutpie")
    parser.add_argument("--rounds", type=int, default=3)
    options = chosen(parser, cases)
    compile_library(ROOT)
    for name in options.cases:
        cases[name](options)
