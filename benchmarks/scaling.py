"""Time each feature at its usual size and at a larger one, on simulated packs.

Each is one cold run through Snakemake, through the command, and from Python with its imports and
`save`. The ratio is Snakemake's time over its time on 30 plain packs.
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
    return {"raw/log.csv": packs}, config


def many_packs(size):
    """In lots of 100, with a rate, and 30 packs to identify."""
    packs = simulate(size, lot_size=100)
    packs["broken"] = (np.random.default_rng(1).random(size) < 0.02).astype(int)
    files = {"raw/log.csv": packs, "unknown/found.csv": packs[["net_weight"]][:30]}
    return files, {"rates": {"broken": {"column": "broken"}}}


def many_files(size):
    packs = simulate(30 * size)
    return {f"raw/log{i}.csv": packs[30 * i : 30 * (i + 1)] for i in range(size)}, {}


def groups(size):
    packs = simulate(size)
    rng = np.random.default_rng(2)
    packs["shop"], packs["head"] = rng.integers(4, size=size), rng.integers(size // 25, size=size)
    return log(packs, compare_by=["shop", "head"])


def pieces(size):
    packs = simulate(size)
    packs["ball_number"] = np.random.default_rng(3).integers(15, 19, size)
    return log(packs)


def wide(size):
    """A row for each lot of five."""
    packs, heads = simulate(5 * size), [f"x{i}" for i in range(1, 6)]
    sheet = packs[::5].drop(columns="net_weight")
    sheet[heads] = packs["net_weight"].to_numpy().reshape(-1, 5)
    return log(sheet, wide={"packs": heads})


PACKER = {"lot_size": 2000, "packs_a_year": 500_000}
# The sizes, what they count, and the files and config of one size.
CASES = {
    "packs": ((100_000, 1_000_000), "packs", many_packs),
    "files": ((100, 1000), "files", many_files),
    "products": ((3, 30), "products", lambda size: log(simulate(30, size))),
    "lots": ((30, 300), "lots", lambda size: log(simulate(5 * size))),
    "groups": ((100, 1000), "packs", groups),
    "pieces": ((100, 1000), "packs", pieces),
    "packer": ((150, 1500), "lots", lambda n: log(simulate(20 * n, lot_size=20), packer=PACKER)),
    "wide": ((100, 1000), "rows", wide),
    "japanese": ((1, 10), "products", lambda size: log(simulate(30, size), language="ja")),
    "svg": ((1, 10), "products", lambda n: log(simulate(30, n), figure_formats=["svg", "pdf"])),
}


def measure(title, files, config, base=None):
    with project(files, config) as folder:
        cold, peak = seconds_and_megabytes(SNAKEMAKE, folder)
        again = seconds(SNAKEMAKE, folder)
        report = (folder / "results/report.html").stat().st_size / 1e6
        others = []
        for command in (COMMAND, PYTHON):
            clean(folder)
            others.append(seconds(command, folder))
    times = "".join(f"{taken:8.1f} s" for taken in (cold, *others, again))
    print(
        f"{title:26}{cold / (base or cold):5.1f}{times}{peak:7.0f} MB{report:6.1f} MB", flush=True
    )
    return cold


def main():
    options = chosen(argparse.ArgumentParser(description=__doc__), CASES)
    compile_library(ROOT)
    print(f"{'':26}ratio snakemake   command    Python     no-op    memory   report")
    base = measure("30 packs", *log(simulate(30)))
    for name in options.cases:
        sizes, counted, make = CASES[name]
        for size in sizes:
            measure(f"{name}: {size:,} {counted}", *make(size), base)


if __name__ == "__main__":
    main()
