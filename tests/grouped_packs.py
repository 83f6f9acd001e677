"""Simulated packs in groups, and how well their comparison does.

The label is 28 g, the mean 29.3 g, and a pack's sd within its lot 0.4 g.
"""

from dataclasses import dataclass

import numpy as np
from products import bare_product
from scipy.special import expit, logit

from chocobayes.arrays import Categorical
from chocobayes.config.keys import AnalysisConfig, RatePrior
from chocobayes.ingest.overview import CountedPacks
from chocobayes.questions.groups.amounts import level_of
from chocobayes.questions.groups.fit import compare_amounts, compare_rate

MEAN, SD = 29.3, 0.4
CONFIG = AnalysisConfig()
SHAPES = {  # each with mean 0 and sd 1
    "normal": lambda rng, n: rng.standard_normal(n),
    "skewed": lambda rng, n: rng.exponential(size=n) - 1,
    "heavy": lambda rng, n: rng.standard_t(3, n) / 3**0.5,
}


# Each gives the group of each pack, from the design, the pack's lot and a random generator.
LAYOUTS = {
    "shops": lambda d, lots, rng: lots % d.groups,
    "heads": lambda d, lots, rng: np.arange(len(lots)) % d.groups,
    "mixed": lambda d, lots, rng: (lots + rng.geometric(0.6, len(lots))) % d.groups,
    # The last group, which has the gap, is visited in the middle.
    "shops in turn": lambda d, lots, rng: (lots * d.groups // d.lots + d.groups // 2) % d.groups,
    "shops in runs": lambda d, lots, rng: lots // 5 % d.groups,
    "months": lambda d, lots, rng: lots * d.groups // d.lots,
}


@dataclass(frozen=True)
class Design:
    """Sds and the gap are in pack sds, or for a rate in log odds."""

    layout: str  # one of LAYOUTS
    groups: int
    lots: int
    packs: int  # a lot
    gap: float = 0.0  # of the last group from the others
    lot_sd: float = 1.0
    cell_sd: float = 0.0  # of one group's packs in one lot
    correlation: float = 0.0  # between neighbouring lots
    drift: float = 0.0  # of the level, from the first lot to the last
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
    groups = LAYOUTS[design.layout](design, lots, rng)
    wander = SHAPES[design.lot_shape](rng, design.lots)
    for lot in range(1, design.lots):
        fresh = (1 - design.correlation**2) ** 0.5 * wander[lot]
        wander[lot] = design.correlation * wander[lot - 1] + fresh
    gaps = design.gap * (np.arange(design.groups) == design.groups - 1)
    cells = rng.normal(0, design.cell_sd, (design.lots, design.groups))
    path = design.drift * (lots / lots.max(initial=1) - 1)
    shifts = gaps[groups] + path + design.lot_sd * wander[lots] + cells[lots, groups]
    if design.correlation:  # such lots are a level that wanders, and today's is the last one's
        gaps = gaps + design.lot_sd * wander[-1]
    if design.layout == "months":
        gaps = gaps + np.bincount(groups, path) / np.bincount(groups)
    if design.rate:
        values = (rng.random(len(lots)) < expit(logit(design.rate) + shifts)).astype(float)
        nodes, weights = np.polynomial.hermite_e.hermegauss(40)
        spread = np.hypot(design.lot_sd, design.cell_sd) * nodes
        truth = expit(logit(design.rate) + gaps[:, None] + spread) @ weights / weights.sum()
    else:
        mean = MEAN + design.step * rng.random()  # anywhere between two marks of the scale
        values = mean + SD * (shifts + SHAPES[design.shape](rng, len(lots)))
        values, truth = (values / design.step).round() * design.step, mean + SD * gaps
    product = bare_product(
        "simulated",
        28,
        values,
        steps=np.full(len(lots), design.step),
        dates=np.datetime64("2026-01-01", "us") + lots.astype("m8[D]"),
        lots=Categorical(lots, [str(lot) for lot in range(design.lots)]),
        groups={"by": Categorical(groups, [str(group) for group in range(design.groups)])},
        periods=("by",) if design.layout == "months" else (),
    )
    return product, truth


def packs_of(weights, groups, lots, dated=True, **known):
    """A product with the column "shop", whose lots are a day apart."""
    groups, lots = np.asarray(groups), np.asarray(lots)
    if dated:
        known["dates"] = np.datetime64("2026-01-01", "us") + lots.astype("m8[D]")
    return bare_product(
        "bar",
        28,
        weights,
        lots=Categorical(lots, [f"L{lot}" for lot in range(lots.max() + 1)]),
        groups={"shop": Categorical(groups, list("ABCDEFGHIJKLMNOPQRST"))},
        **known,
    )


def compared(product):
    """The comparisons of a product's weights, about its own level."""
    return compare_amounts("weight", product, level_of("weight", product, CONFIG), CONFIG)


def rate_compared(hits, product, prior=None):
    """The comparisons of a rate among the product's packs."""
    packs = CountedPacks(product.lots, product.groups)
    return compare_rate(hits, packs, prior or RatePrior(), CONFIG)


def measure(design, repeats, seed=1):
    """How often an equal group stands out, the last one does, and its two intervals cover.

    Then the share of its gap that the estimate keeps.
    """
    rng, rows = np.random.default_rng(seed), []
    for _ in range(repeats):
        product, truth = simulate(design, rng)
        [found] = rate_compared(product.weights > 0, product) if design.rate else compared(product)
        *others, last = groups = found.groups
        equal = groups if not design.gap else others if design.groups > 2 else []
        gap, difference = truth[-1] - truth[0], last.difference
        if found.latest:
            gap, difference = truth[-1] - truth[-2], found.latest
            equal = [] if design.gap or design.drift else equal
        rows.append(
            (
                any(group.stands_out for group in equal),
                last.stands_out and difference.estimate * gap > 0,
                last.mean.lower <= truth[-1] <= last.mean.upper,
                difference.lower <= gap <= difference.upper,
                difference.estimate / gap if gap else np.nan,
            )
        )
    return dict(
        zip(["false", "found", "mean", "difference", "kept"], np.mean(rows, 0), strict=True)
    )
