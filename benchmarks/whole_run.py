"""Time whole runs in turn with what each is compared to, and give the ratios of the medians.

boxes: a cold run on 30 and on 581 real boxes, and one CSV added, against a PyMC script.
products: 60 and 200 products, against version 0.2.0.
million: a million packs in 10,000 lots, against 30 packs.
quick: `chocobayes quick` on four weights, against a cold run on the same.
python: `chocobayes.analyse`, after its imports.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median

import yaml
from common import (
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
    seconds_and_megabytes,
    simulate,
)

import chocobayes

RELEASED = "f1b7138"  # version 0.2.0
OURS = {"chocobayes run": COMMAND, "snakemake": SNAKEMAKE}


def compare(title, timers, rounds):
    """Print each timer's median. The first is the one that the others are compared to."""
    times = {name: [] for name in timers}
    for _ in range(rounds):
        for name, timer in timers.items():
            times[name].append(timer())
    print(f"{title}, {rounds} rounds")
    base = median(next(iter(times.values())))
    for name, values in times.items():
        middle, span = median(values), f"({min(values):.2f}–{max(values):.2f})"
        print(f"  {name:44} {middle:6.2f} s {span:16} ratio {middle / base:.2f}", flush=True)


def cold(command, folder, checkout=ROOT):
    """Time a command with no earlier results."""
    clean(folder)
    return seconds(command, folder, checkout)


def real_config():
    """Return the real example's config, with nothing to download."""
    config = yaml.safe_load((EXAMPLE / "config.yaml").read_bytes())
    del config["sources"]
    return config


def real_project(size):
    """Make a scratch project of the first so many real boxes."""
    return project({"raw/boxes.csv": real_boxes()[:size]}, real_config())


def boxes(options):
    """Compare cold runs on the real boxes, and runs after one more box, with the PyMC script."""

    def after_adding(command, taste, weight):
        """The box stays, so that the folder is current for the next timer."""
        path = folder / f"data/raw/added-{next(numbers)}.csv"
        path.write_text(f"taste,net_weight\n{taste},{weight + next(numbers) / 1000:.3f}\n")
        return seconds(command, folder)

    peer, numbers = [options.peer, str(ROOT / "benchmarks/pymc_script.py")], count()
    with real_project(3) as folder:
        seconds(peer, folder)  # fills PyMC's compile cache, as any earlier use would have
    for size in (30, 581):
        with real_project(size) as fresh, real_project(size) as folder:
            commands = {"the PyMC script": peer} | OURS
            timers = {name: partial(cold, command, fresh) for name, command in commands.items()}
            if size == 581:
                seconds(COMMAND, folder)
                for name, command in OURS.items():
                    timers |= {
                        f"{name}, nothing to do": partial(seconds, command, folder),
                        f"{name}, a CSV added to 10 boxes": partial(after_adding, command, 4, 24.3),
                        f"{name}, a CSV added to 425": partial(after_adding, command, 0, 29.4),
                    }
            compare(f"{size} real boxes", timers, options.rounds)


def products(options):
    """Compare cold runs on many products with the released version's."""
    with tempfile.TemporaryDirectory() as scratch:
        archive = subprocess.check_output(["git", "archive", RELEASED], cwd=ROOT)
        subprocess.run(["tar", "-x"], input=archive, cwd=scratch, check=True)
        compile_library(released := Path(scratch))
        for size in (60, 200):
            with project({"raw/log.csv": simulate(30, size)}, {}) as folder:
                timers = {"chocobayes run, version 0.2.0": partial(cold, COMMAND, folder, released)}
                timers |= {name: partial(cold, command, folder) for name, command in OURS.items()}
                compare(f"{size} products of 30 packs", timers, options.rounds)


def million(options):
    """Compare a cold run on a million packs with one on 30, and give its peak of memory."""
    with (
        project({"raw/log.csv": simulate(30)}, {}) as small,
        project({"raw/log.csv": simulate(1_000_000, lot_size=100)}, {}) as large,
    ):
        timers = {"30 packs": partial(cold, COMMAND, small)}
        timers["a million packs in 10,000 lots"] = partial(cold, COMMAND, large)
        compare("chocobayes run", timers, options.rounds)
        clean(large)
        print(f"  peak memory {seconds_and_megabytes(COMMAND, large)[1] / 1000:.2f} GB")


def quick(options):
    """Compare `chocobayes quick` with a cold run on the same four packs."""
    packs = simulate(4)[["net_weight", "label_weight"]]
    command = [*COMMAND[:-1], "quick", *map(str, packs["net_weight"]), "--label", "28"]
    with project({"raw/log.csv": packs}, {}) as folder:
        timers = {
            "chocobayes run": partial(cold, COMMAND, folder),
            "chocobayes quick": partial(seconds, command, folder),
            "chocobayes quick --report": partial(seconds, [*command, "--report", "a.html"], folder),
        }
        compare("Four packs", timers, options.rounds)


def python(options):
    """Time what a notebook's user waits for, once the libraries are imported."""

    def analysing(then):
        start = time.perf_counter()
        then(chocobayes.analyse(packs, config))
        return time.perf_counter() - start

    packs, config = real_boxes()[:30], real_config()
    timers = {
        "tables": partial(analysing, lambda results: results.tables),
        "the answers in a notebook": partial(analysing, lambda results: results._repr_html_()),
        "the report with its figures": partial(analysing, lambda results: results.report),
    }
    for timer in timers.values():
        timer()  # imports
    compare("chocobayes.analyse on 30 boxes", timers, 3 * options.rounds)


if __name__ == "__main__":
    cases = {case.__name__: case for case in (boxes, products, million, quick, python)}
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--peer", default=sys.executable, help="a Python that has PyMC and nutpie")
    parser.add_argument("--rounds", type=int, default=3)
    options = chosen(parser, cases)
    compile_library(ROOT)
    for name in options.cases:
        cases[name](options)
