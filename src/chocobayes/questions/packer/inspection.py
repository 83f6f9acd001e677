"""An inspector's test of a lot, after Directive 76/211/EEC, annex II.

Both parts of the test judge the same packs, so their chances do not simply multiply. But a sample
that passes would also pass from a heavier lot. Each simulated inspection therefore has a lowest
lot mean that passes it, and a lot's chance is the share of those that its own mean reaches.
"""

from functools import cache
from typing import NamedTuple, Self

import numpy as np
from scipy.special import bdtr, chdtri, ndtr, ndtri

from chocobayes.arrays import Floats
from chocobayes.questions.packer.scatter import Scatter

INSPECTIONS = 8000
SMALLEST_LOT = 100
ASSUMED_LOT = 2000  # where the config gives no lot size: the middle plan
GOLDEN = (5**0.5 - 1) / 2


class Plan(NamedTuple):
    """A double sample for the count of packs under the limit, and a test of the mean."""

    first: int  # packs
    accept: int  # the most under the limit that pass at once
    reject: int  # the fewest that fail at once
    both: int  # packs, with the second sample
    accept_both: int
    for_mean: int  # packs
    allowance: float | None  # sds by which their mean may be under the label; None: not tested

    @classmethod
    def of(cls, lot_size: int | None, tolerance: str | float) -> Self | None:
        """None for a lot too small to have a plan."""
        size = lot_size or ASSUMED_LOT
        if size < SMALLEST_LOT:
            return None
        plan = cls(*next(row for largest, row in PLANS.items() if size <= largest))
        if tolerance == "jp":  # each pack must hold: as many are weighed, and none may be under
            return cls(plan.first, 0, 1, plan.first, 0, plan.for_mean, None)
        return plan

    def chance_count_passes(self, share: Floats) -> Floats:
        """For a lot with this share of its packs under the limit."""
        chance = bdtr(self.accept, self.first, share)
        for found in range(self.accept + 1, self.reject):
            exactly = bdtr(found, self.first, share) - bdtr(found - 1, self.first, share)
            chance += exactly * bdtr(self.accept_both - found, self.both - self.first, share)
        return chance


# By the largest lot that each is for.
PLANS = {
    500: (30, 1, 3, 60, 4, 30, 0.503),
    3_200: (50, 2, 5, 100, 6, 50, 0.379),
    np.inf: (80, 3, 7, 160, 8, 50, 0.379),
}


class Inspections:
    """Simulated inspections of lots whose packs have this scatter, one for each of its draws."""

    def __init__(self, plan: Plan, scatter: Scatter, label: float, limit: float) -> None:
        deciding_score, scores = _normal_samples(plan)
        scatter = scatter.resized(INSPECTIONS)
        # For each part: a weight, and how far over its lot's mean the value that must reach it is.
        self._parts = [(limit, scatter.offset(deciding_score))]
        if plan.allowance is not None:
            packs = scatter.offset(scores)
            allowed = plan.allowance * packs.std(axis=0, ddof=1)
            self._parts.append((label, packs.mean(axis=0) + allowed))

    def chance(self, mean: Floats, doubt: Floats, widening: float = 1.0) -> Floats:
        """Of passing, for lots whose means are normal about `mean` with the sd `doubt`.

        Their packs scatter `widening` times as far as usual.
        """
        needed = np.max([weight - widening * over for weight, over in self._parts], axis=0)
        shares = np.linspace(0, 1, 501)
        nodes = np.linspace(-4, 4, 33)
        means = mean[:, None] + doubt[:, None] * nodes
        ladder = np.sort(needed)[(shares * (INSPECTIONS - 1)).astype(int)]
        return np.average(np.interp(means, ladder, shares), 1, np.exp(-(nodes**2) / 2))


@cache
def _normal_samples(plan: Plan) -> tuple[Floats, Floats]:
    """Normal scores: of the pack that decides each inspection's count, and of those for its mean.

    Both are evened out to their known distributions, so that few inspections are enough.
    """
    rng = np.random.default_rng(0)  # a fixed set of nodes, like those of a quadrature rule
    scores = rng.standard_normal((plan.both, INSPECTIONS))
    evenly = (np.arange(INSPECTIONS) + 0.5) / INSPECTIONS

    # A normal sample's mean, sd and pattern are independent, so the first two may be replaced.
    n = plan.for_mean
    pattern = (scores[:n] - scores[:n].mean(axis=0)) / scores[:n].std(axis=0)
    lattice = (0.5 + np.arange(INSPECTIONS) * GOLDEN) % 1
    scores[:n] = (ndtri(evenly) + np.sqrt(chdtri(n - 1, lattice)) * pattern) / n**0.5

    # The count passes so long as the limit is not above this pack.
    first, both = np.sort(scores[: plan.first], axis=0), np.sort(scores, axis=0)
    on_second_sample = np.minimum(first[plan.reject - 1], both[plan.accept_both])
    deciding = np.maximum(first[plan.accept], on_second_sample)
    grid = np.linspace(-6, 0, 600)
    deciding[deciding.argsort()] = np.interp(evenly, 1 - plan.chance_count_passes(ndtr(grid)), grid)
    return deciding, scores[:n]
