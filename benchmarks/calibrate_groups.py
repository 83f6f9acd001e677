"""Calibrate the comparison of groups on simulated packs.

    python benchmarks/calibrate_groups.py [data sets a row]

The label is 28 g, the mean 29.3 g, and a pack's sd within its lot 0.4 g.
"""

import sys
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from chocobayes.arrays import Coded
from chocobayes.config.keys import AnalysisConfig, RatePrior
from chocobayes.ingest.overview import CountedPacks
from chocobayes.ingest.product import Product
from chocobayes.questions.groups.fit import compare_amounts, compare_rate

MEAN, SD = 29.3, 0.4
CONFIG = AnalysisConfig()
SHAPES = {  # each with mean 0 and sd 1
    "normal": lambda rng, n: rng.standard_normal(n),
    "skewed": lambda rng, n: rng.exponential(size=n) - 1,
    "heavy": lambda rng, n: rng.standard_t(3, n) / 3**0.5,
}


@dataclass(frozen=True)
class Design:
    """Sds and the gap are in pack sds, or for a rate in log odds."""

    layout: str  # shops: a lot is in one group. heads: in all. mixed: in a few, unevenly
    groups: int
    lots: int
    packs: int  # a lot
    gap: float = 0.0  # of the last group from the others
    lot_sd: float = 1.0
    cell_sd: float = 0.0  # of one group's packs in one lot
    correlation: float = 0.0  # between neighbouring lots; the shops are then visited in turn
    shape: str = "normal"
    lot_shape: str = "normal"
    step: float = 0.01
    rate: float | None = None

    def __str__(self):
        usual = Design(self.layout, self.groups, self.lots, self.packs)
        extras = [f", {k} {v}" for k, v in vars(self).items() if v != getattr(usual, k)]
        return f"{self.groups} {self.layout}, {self.lots} × {self.packs}" + "".join(extras)


def simulate(design, rng):
    """A product with the column "by", and each group's true mean. For a rate, hits weigh 1."""
    lots = np.arange(design.lots).repeat(design.packs)
    if design.layout == "heads":
        groups = np.arange(len(lots)) % design.groups
    elif design.layout == "mixed":
        groups = (lots + rng.geometric(0.6, len(lots))) % design.groups
    elif design.correlation:
        groups = lots * design.groups // design.lots
    else:
        groups = lots % design.groups
    wander = SHAPES[design.lot_shape](rng, design.lots)
    for lot in range(1, design.lots):
        fresh = (1 - design.correlation**2) ** 0.5 * wander[lot]
        wander[lot] = design.correlation * wander[lot - 1] + fresh
    gaps = design.gap * (np.arange(design.groups) == design.groups - 1)
    cells = rng.normal(0, design.cell_sd, (design.lots, design.groups))
    shifts = gaps[groups] + design.lot_sd * wander[lots] + cells[lots, groups]
    if design.rate:
        values = (rng.random(len(lots)) < expit(logit(design.rate) + shifts)).astype(float)
        nodes, weights = np.polynomial.hermite_e.hermegauss(40)
        spread = np.hypot(design.lot_sd, design.cell_sd) * nodes
        truth = expit(logit(design.rate) + gaps[:, None] + spread) @ weights / weights.sum()
    else:
        mean = MEAN + design.step * rng.random()  # anywhere between two marks of the scale
        values = mean + SD * (shifts + SHAPES[design.shape](rng, len(lots)))
        values, truth = (values / design.step).round() * design.step, mean + SD * gaps
    product = Product.of(
        "simulated",
        28,
        values,
        steps=np.full(len(lots), design.step),
        dates=np.datetime64("2026-01-01", "us") + lots.astype("m8[D]"),
        lots=Coded(lots, [str(lot) for lot in range(design.lots)]),
        groups={"by": Coded(groups, [str(group) for group in range(design.groups)])},
    )
    return product, truth


def compare(product, design):
    if design.rate:
        packs = CountedPacks(product.lots, product.groups, product.dates)
        return compare_rate(product.weights > 0, packs, RatePrior(), CONFIG)[0]
    eras = np.zeros(len(product.weights), int)
    return compare_amounts("weight", product, eras, CONFIG)[0]


def measure(design, repeats, seed=1):
    """How often an equal group stands out, the last one does, and its two intervals cover.

    Then the share of its gap that the estimate keeps.
    """
    rng, rows = np.random.default_rng(seed), []
    for _ in range(repeats):
        product, truth = simulate(design, rng)
        *others, last = groups = compare(product, design).groups
        equal = groups if not design.gap else others if design.groups > 2 else []
        gap = truth[-1] - truth[0]
        rows.append(
            (
                any(group.stands_out for group in equal),
                last.stands_out and last.difference.estimate * gap > 0,
                last.mean.lower <= truth[-1] <= last.mean.upper,
                last.difference.lower <= gap <= last.difference.upper,
                last.difference.estimate / gap if gap else np.nan,
            )
        )
    return dict(
        zip(["false", "found", "mean", "difference", "kept"], np.mean(rows, 0), strict=True)
    )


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
    Design("shops", 2, 60, 3, correlation=0.9),
    Design("shops", 5, 100, 3, correlation=0.9),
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
    Design("heads", 20, 20, 20, gap=1),
    Design("shops", 2, 20, 10, gap=2),
    Design("shops", 3, 15, 5, gap=3),
    Design("shops", 20, 100, 5, gap=2),
    Design("shops", 20, 100, 5, gap=3),
    Design("mixed", 6, 20, 6, gap=2, cell_sd=0.5),
    Design("heads", 2, 20, 100, gap=0.7, rate=0.05),
    Design("shops", 20, 100, 40, gap=2, rate=0.05, lot_sd=0.5),
]


def main():
    repeats = int(sys.argv[1]) if len(sys.argv) > 1 else 400
    print(
        "| Groups, lots × packs | False | Found | Mean | Difference | Kept |\n" + "|---" * 6 + "|"
    )
    for design in EQUAL + UNEQUAL:
        shares = measure(design, repeats)
        if not design.gap:
            shares["found"] = np.nan
        cells = ["" if np.isnan(share) else f"{share:.0%}" for share in shares.values()]
        print("| " + " | ".join([str(design), *cells]) + " |", flush=True)


if __name__ == "__main__":
    main()
