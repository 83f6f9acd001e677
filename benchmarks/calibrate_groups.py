"""Calibrate the comparison of groups on simulated packs.

python benchmarks/calibrate_groups.py [data sets a row] [words that a row must have]
"""

import sys
from pathlib import Path

import numpy as np

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))
from grouped_packs import Design, measure

EQUAL = [
    *(Design("shops", groups, 3 * groups, 5) for groups in (2, 3, 5, 10, 20)),
    *(Design("heads", groups, 10, 2 * groups) for groups in (2, 3, 5, 10, 20)),
    Design("shops", 2, 4, 10),
    Design("shops", 2, 4, 10, lot_sd=3),
    Design("shops", 2, 200, 10),
    Design("shops", 20, 20, 10),
    Design("shops", 20, 40, 10, lot_sd=3),
    Design("shops", 20, 100, 1, shape="skewed", lot_sd=0.3),
    Design("shops", 20, 60, 2, shape="heavy", lot_sd=0.3),
    Design("shops", 20, 80, 5, lot_shape="heavy"),
    Design("shops in turn", 2, 60, 3, correlation=0.9),
    Design("shops in turn", 5, 100, 3, correlation=0.9),
    Design("shops in turn", 4, 24, 5, lot_sd=0.5, drift=3),
    Design("shops", 4, 24, 5, lot_sd=0.5, drift=3),
    Design("months", 6, 30, 5),
    Design("heads", 2, 20, 10),
    Design("heads", 2, 2, 20, lot_sd=0, cell_sd=1),
    Design("heads", 4, 6, 20, cell_sd=1),
    Design("heads", 8, 1, 40, lot_sd=0),
    Design("heads", 20, 5, 20, shape="skewed"),
    Design("heads", 4, 10, 8, step=2),
    Design("mixed", 6, 20, 6, cell_sd=0.5),
    Design("shops", 2, 10, 20, rate=0.05),
    Design("shops", 20, 60, 20, rate=0.05),
    Design("shops", 20, 60, 20, rate=0.01, lot_sd=2),
    Design("heads", 4, 20, 100, rate=0.2, cell_sd=0.5),
]
UNEQUAL = [
    Design("heads", 2, 20, 10, gap=1),
    Design("heads", 2, 20, 10, gap=1, shape="skewed"),
    Design("heads", 2, 20, 10, gap=1, lot_sd=3),
    Design("heads", 2, 20, 10, gap=1, step=1),
    Design("heads", 2, 20, 10, gap=0.5),
    Design("heads", 2, 20, 10, gap=0.25),
    Design("heads", 4, 36, 12, gap=-1),
    Design("heads", 4, 10, 8, gap=-3),
    Design("heads", 20, 20, 20, gap=1),
    Design("shops in turn", 5, 30, 4, gap=-3, lot_sd=0.5),
    Design("shops in runs", 2, 30, 4, gap=-3, lot_sd=0.5),
    Design("months", 2, 40, 5, gap=-2),
    Design("months", 6, 30, 5, drift=-6),
    Design("shops", 2, 20, 10, gap=2),
    Design("shops", 3, 15, 5, gap=3),
    Design("shops", 20, 100, 5, gap=2),
    Design("shops", 20, 100, 5, gap=3),
    Design("mixed", 6, 20, 6, gap=2, cell_sd=0.5),
    Design("heads", 2, 20, 100, gap=0.7, rate=0.05),
    Design("shops", 20, 100, 40, gap=2, rate=0.05, lot_sd=0.5),
]


def main():
    repeats = int(sys.argv[1]) if len(sys.argv) > 1 else 100
    words = " ".join(sys.argv[2:])
    print(
        "| Groups, lots × packs | False | Found | Mean | Difference | Kept |\n" + "|---" * 6 + "|"
    )
    for design in [d for d in EQUAL + UNEQUAL if words in str(d)]:
        shares = measure(design, repeats)
        if not design.gap:
            shares["found"] = np.nan
        cells = ["" if np.isnan(share) else f"{share:.0%}" for share in shares.values()]
        print("| " + " | ".join([str(design), *cells]) + " |", flush=True)


if __name__ == "__main__":
    main()
