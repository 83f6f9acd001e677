"""Time each feature at its usual size and at a larger one, on simulated packs.

Each is one cold run through Snakemake, through the command, and from Python with its imports and
`save`. The ratio is the command's time over its time on 30 plain packs.
"""

import argparse
import sys

import numpy as np
from common import (
    COMMAND,
    ROOT,
    SNAKEMAKE,
    chosen,
    clean,
    compile_library,
    project,
    seconds,
    seconds_and_megabytes,
    simulate,
)

PYTHON = [sys.executable, "-c", "import chocobayes; chocobayes.analyse('.').save()"]


def log(packs, **config):
    """Return the files and the config of a project that has one file."""
    return {"raw/log.csv": packs}, config


def many_packs(size):
    """Make a log in lots of 100, with a rate, and 30 packs to identify."""
    packs = simulate(size, lot_size=100)
    packs["broken"] = (np.random.default_rng(1).random(size) < 0.02).astype(int)
    files = {"raw/log.csv": packs, "unknown/found.csv": packs[["net_weight"]][:30]}
    return files, {"rates": {"broken": {"column": "broken"}}}


def many_files(size):
    """Make files of 30 packs each."""
    packs = simulate(30 * size)
    return {f"raw/log{i}.csv": packs[30 * i : 30 * (i + 1)] for i in range(size)}, {}


def groups(size):
    """Make a log with shops and filling heads to compare."""
    packs = simulate(size)
    rng = np.random.default_rng(2)
    packs["shop"], packs["head"] = rng.integers(4, size=size), rng.integers(size // 25, size=size)
    return log(packs, compare_by=["shop", "head"])


def pieces(size):
    """Make a log with a count of pieces for each pack."""
    packs = simulate(size)
    packs["ball_number"] = np.random.default_rng(3).integers(15, 19, size)
    return log(packs)


def wide(size):
    """Make a sheet with a row for each lot of five."""
    packs, heads = simulate(5 * size), [f"x{i}" for i in range(1, 6)]
    sheet = packs[::5].drop(columns="net_weight")
    sheet[heads] = packs["net_weight"].to_numpy().reshape(-1, 5)
    return log(sheet, wide={"packs": heads})


def daily(days, **config):
    """Make a log of five packs a day, from a filler that drifts and is adjusted every tenth day."""
    packs, day = simulate(5 * days), np.arange(5 * days) // 5
    packs["date"] = np.datetime64("2024-01-01") + day
    packs["net_weight"] = (packs["net_weight"] - day % 10 / 20).round(3)
    packs["adjusted"] = np.where(np.arange(5 * days) % 50 == 0, "yes", "")
    return log(packs, **config)


def label_cuts(products):
    """Make priced products whose labels were cut by a tenth halfway through."""
    packs = simulate(30, products)
    later = np.arange(len(packs)) >= len(packs) // 2
    packs["date"] = packs["date"] + later * np.timedelta64(365, "D")
    packs[["net_weight", "label_weight"]] *= np.where(later, 0.9, 1)[:, None]
    return log(packs.round({"net_weight": 3, "label_weight": 1}).assign(price=1.2))


def tally(size):
    """Make a tally, whose rows each stand for many packs."""
    weights = simulate(size)["net_weight"].round(1)
    return log(weights.value_counts().sort_index().reset_index(), columns={"count": ["count"]})


PACKER = {"lot_size": 2000, "packs_a_year": 500_000, "cost_per_kg": 6.2}
# The sizes, what they count, and the files and config of one size.
CASES = {
    "packs": ((100_000, 1_000_000), "packs", many_packs),
    "files": ((100, 1000), "files", many_files),
    "products": ((3, 30), "products", lambda size: log(simulate(30, size))),
    "lots": ((30, 300), "lots", lambda size: log(simulate(5 * size))),
    "drift": ((30, 300), "days", daily),
    "months": ((90, 900), "days", lambda days: daily(days, compare_by=["month"])),
    "labels": ((3, 30), "products", label_cuts),
    "tally": ((200, 2000), "packs", tally),
    "groups": ((100, 1000), "packs", groups),
    "pieces": ((100, 1000), "packs", pieces),
    "packer": ((150, 1500), "lots", lambda n: log(simulate(20 * n, lot_size=20), packer=PACKER)),
    "wide": ((100, 1000), "rows", wide),
    "japanese": ((1, 10), "products", lambda size: log(simulate(30, size), language="ja")),
    "svg": ((1, 10), "products", lambda n: log(simulate(30, n), figure_formats=["svg", "pdf"])),
}


def measure(title, files, config, base=None):
    """Print one case's row of the table, and return the command's time."""
    with project(files, config) as folder:
        cold, peak = seconds_and_megabytes(COMMAND, folder)
        again = seconds(COMMAND, folder)
        report = (folder / "results/report.html").stat().st_size / 1e6
        others = []
        for command in (SNAKEMAKE, PYTHON):
            clean(folder)
            others.append(seconds(command, folder))
    times = "".join(f"{taken:8.1f} s" for taken in (cold, *others, again))
    print(
        f"{title:26}{cold / (base or cold):5.1f}{times}{peak:7.0f} MB{report:6.1f} MB", flush=True
    )
    return cold


def main():
    """Measure the cases that the command line names, or else all."""
    options = chosen(argparse.ArgumentParser(description=__doc__), CASES)
    compile_library(ROOT)
    print(f"{'':26}ratio   command snakemake    Python     no-op    memory   report")
    base = measure("30 packs", *log(simulate(30)))
    for name in options.cases:
        sizes, counted, make = CASES[name]
        for size in sizes:
            measure(f"{name}: {size:,} {counted}", *make(size), base)


if __name__ == "__main__":
    main()
