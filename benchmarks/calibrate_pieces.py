"""Calibrate the answers on simulated piece counts.

python benchmarks/calibrate_pieces.py [data sets a row]
"""

import sys
from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Coded
from chocobayes.config.keys import AnalysisConfig
from chocobayes.ingest.product import Product
from chocobayes.questions.pieces.fit import count_pieces

CONFIG = AnalysisConfig()


class Design(NamedTuple):
    """A count is a normal number, rounded. Amounts are in pieces."""

    lots: int
    packs: int  # a lot
    pack_sd: float
    lot_sd: float = 0.0
    fall: float = 0.0
    lots_since: int = 0  # the fall
    mean: float = 18.0  # before it


def measure(design, repeats, seed=1):
    """How often a change is reported or suspected, and the interval covers today's true mean."""
    rng, rows = np.random.default_rng(seed), []
    lots = np.arange(design.lots).repeat(design.packs)
    levels = design.mean - design.fall * (lots >= design.lots - design.lots_since)
    spread = np.hypot(design.pack_sd, design.lot_sd)
    truth = rng.normal(levels[-1], spread, 1_000_000).round().mean()
    for _ in range(repeats):
        counts = rng.normal(
            levels + rng.normal(0, design.lot_sd, design.lots)[lots], design.pack_sd
        ).round()
        product = Product.of(
            "simulated",
            28,
            rng.normal(29.3, 0.4, len(lots)).round(2),
            pieces=counts,
            dates=np.datetime64("2026-01-01", "us") + lots.astype("m8[D]"),
            lots=Coded(lots, [str(lot) for lot in range(design.lots)]),
        )
        found, _ = count_pieces(product, 0 * lots, CONFIG)
        covers = found.mean.lower <= truth <= found.mean.upper
        rows.append((bool(found.changes), bool(found.suspected), covers, bool(found.clusters)))
    return dict(zip(["changed", "suspected", "covers", "clusters"], np.mean(rows, 0), strict=True))


STEADY = [
    Design(3, 1, 1.0),
    Design(2, 6, 0.8, 0.6),
    Design(60, 1, 1.0),
    Design(6, 5, 0.8, 0.6),
    Design(20, 10, 0.8, 0.6),
    Design(12, 3, 0.3, mean=15.4),  # two counts
    Design(12, 3, 0.25, 0.25, mean=15.4),
    Design(12, 5, 0.15, mean=11.7),  # filled by count, with one pack in eleven a piece short
    Design(30, 1, 0.15, mean=11.7),
]
FALLEN = [
    Design(12, 3, 0.0, fall=3, lots_since=6),
    Design(12, 3, 0.0, fall=1, lots_since=2),
    Design(12, 3, 0.8, 0.6, fall=3, lots_since=6),
    Design(12, 3, 0.8, 0.6, fall=3, lots_since=2),
    Design(2, 6, 0.8, 0.6, fall=3, lots_since=1),
    Design(30, 1, 1.0, fall=3, lots_since=10),
    Design(60, 1, 1.0, fall=1, lots_since=30),
]


def main():
    repeats = int(sys.argv[1]) if len(sys.argv) > 1 else 400
    columns = "Lots × packs,Mean,Pack sd,Lot sd,Fall,Change,Suspected,Covered,Clusters"
    print("| " + " | ".join(columns.split(",")) + " |")
    print("|---" * 9 + "|")
    for d in STEADY + FALLEN:
        fall = f"{d.fall:g}, {d.lots_since} lots ago" if d.fall else ""
        shares = [f"{share:.0%}" for share in measure(d, repeats).values()]
        cells = [f"{d.lots} × {d.packs}", f"{d.mean:g}", f"{d.pack_sd:g}", f"{d.lot_sd:g}", fall]
        print("| " + " | ".join(cells + shares) + " |", flush=True)


if __name__ == "__main__":
    main()
