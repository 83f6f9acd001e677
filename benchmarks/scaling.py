"""Time and memory against rows, files and products, on simulated packs with every feature on.

Arguments choose among the cases by name; the default is all of them.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from common import COMMAND, SNAKEMAKE, clean, seconds_and_megabytes

import chocobayes

# Rows, files, products
CASES = {
    "30-packs": (30, 1, 1),
    "100k-rows": (100_000, 1, 1),
    "1m-rows": (1_000_000, 1, 1),
    "100-files": (3_000, 100, 1),
    "1000-files": (30_000, 1_000, 1),
    "20-products": (600, 1, 20),
    "200-products": (6_000, 1, 200),
}


def simulate(rows, products):
    """A checkweigher's log, with a different time in every row."""
    rng = np.random.default_rng(rows)
    product = rng.integers(products, size=rows)
    return pd.DataFrame(
        {
            "date": np.datetime64("2026-01-01T06:00:00") + (2 * np.arange(rows)).astype("m8[s]"),
            "product": np.char.add("bar-", product.astype(str)),
            "net_weight": (28.6 + product % 7 / 5 + rng.lognormal(-0.7, 0.5, rows)).round(3),
            "label_weight": 28,
            "broken": (rng.random(rows) < 0.02).astype(int),
        }
    )


def write_project(folder, packs, files):
    for name in ("raw", "unknown"):
        (folder / "data" / name).mkdir(parents=True)
    size = len(packs) // files
    for i in range(files):
        packs[i * size : (i + 1) * size].to_csv(folder / f"data/raw/log{i}.csv", index=False)
    packs[["net_weight"]][:30].to_csv(folder / "data/unknown/found.csv", index=False)
    (folder / "config.yaml").write_text("rates: {broken: {column: broken}}\n")


def main():
    print("case           snakemake   command   no-op    peak    report   sample(): normal, skewed")
    chocobayes.sample([29.1, 29.3])
    for name in sys.argv[1:] or CASES:
        rows, files, products = CASES[name]
        packs = simulate(rows, products)
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            write_project(folder, packs, files)
            cold, peak = seconds_and_megabytes(SNAKEMAKE, folder)
            clean(folder)
            command, _ = seconds_and_megabytes(COMMAND, folder)
            again, _ = seconds_and_megabytes(SNAKEMAKE, folder)
            report = (folder / "results/report.html").stat().st_size / 1e6
        line = f"{name:14} {cold:7.1f} s {command:7.1f} s {again:5.1f} s"
        line += f" {peak:5.0f} MB {report:5.1f} MB"
        for model in ("normal", "skewed"):
            start = time.perf_counter()
            chocobayes.sample(packs["net_weight"], model=model)
            line += f"  {time.perf_counter() - start:.2f} s"
        print(line, flush=True)


if __name__ == "__main__":
    main()
