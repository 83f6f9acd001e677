"""An inspector's non-destructive test of a lot, after Directive 76/211/EEC, annex II.

Both parts of the test judge the same packs, so their chances do not simply multiply. But a sample
that passes would also pass from a heavier lot. Each simulated inspection therefore has a lowest
lot mean that passes it, and a lot's chance is the share of those that its own mean reaches.
"""

from functools import cache
from typing import NamedTuple, Self

import numpy as np
from scipy.special import bdtr, chdtri, ndtr, ndtri

from chocobayes.arrays import Floats, golden_sequence, midpoints
from chocobayes.config.tolerance import is_under
from chocobayes.questions.packer.scatter import Scatter

INSPECTIONS, SMALL_LOT_INSPECTIONS = 8000, 2000
WIDENING_STEP = 1.1  # lots whose spreads are within this factor share their inspections
SMALLEST_LOT = 100
ASSUMED_LOT = 2000  # where the config gives no lot size: the middle plan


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
        """Return the plan for lots of this size, or None if they are too small to have one."""
        size = lot_size or ASSUMED_LOT
        if size < SMALLEST_LOT:
            return None
        plan = cls(*next(row for largest, row in PLANS.items() if size <= largest))
        if tolerance == "jp":  # each pack must hold: as many are weighed, and none may be under
            return cls(plan.first, 0, 1, plan.first, 0, plan.for_mean, None)
        return plan

    def chance_count_passes(self, share: Floats) -> Floats:
        """Return the chance for a large lot that has this share of its packs under the limit."""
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


class Demands(NamedTuple):
    """What each part of a test (rows) asks of a lot's mean, in many simulated tests (columns)."""

    weights: Floats  # that some value must reach, such as the lightest pack that counts
    offsets: Floats  # how far that value lies over its lot's mean

    def chance(self, mean: Floats, error: Floats, widening: Floats) -> Floats:
        """Return the chance of passing, for lots whose means are normal with these sds.

        Each lot's packs scatter `widening` times as far as usual.
        """
        shares, nodes = np.linspace(0, 1, 501), np.linspace(-4, 4, 33)
        means = mean[:, None] + error[:, None] * nodes
        steps = np.round(np.log(widening) / np.log(WIDENING_STEP))
        passed = np.empty_like(means)
        for step in np.unique(steps):
            needed = (self.weights[:, None] - WIDENING_STEP**step * self.offsets).max(axis=0)
            ladder = np.sort(needed)[(shares * (len(needed) - 1)).astype(int)]
            passed[steps == step] = np.interp(means[steps == step], ladder, shares)
        return np.average(passed, 1, np.exp(-(nodes**2) / 2))


def inspections(plan: Plan, scatter: Scatter, label: float, limit: float) -> Demands:
    """Simulate inspections of large lots, each with one draw of the packs' scatter."""
    deciding_score, scores = _normal_samples(plan)
    scatter = scatter.resized(INSPECTIONS)
    if plan.allowance is None:
        return Demands(np.array([limit]), scatter.offset(deciding_score)[None])
    packs = scatter.offset(scores)
    allowed = packs.mean(axis=0) + plan.allowance * packs.std(axis=0, ddof=1)
    return Demands(np.array([limit, label]), np.array([scatter.offset(deciding_score), allowed]))


class SmallLots:
    """Simulated inspections that draw without replacement from a lot of `size` packs.

    Where a good part of a lot was weighed, the inspector is likely to draw some of the same packs.
    """

    def __init__(self, plan: Plan, scatter: Scatter, label: float, limit: float, size: int) -> None:
        self._plan, self._label, self._limit = plan, label, limit
        rng, count = np.random.default_rng(0), SMALL_LOT_INSPECTIONS
        self._drawn = np.array([rng.choice(size, plan.both, replace=False) for _ in range(count)]).T
        self._offsets = scatter.resized(count).offset(rng.standard_normal(self._drawn.shape))
        self._scores = ndtri(midpoints(count))

    def chance(self, weighed: Floats, mean: float, error: float, widening: float) -> float:
        """Return the chance of passing for a lot that holds the `weighed` packs.

        Its other packs scatter `widening` times as far as usual, about a `mean` with this `error`.
        """
        plan, known = self._plan, self._drawn < len(weighed)
        others = mean + error * self._scores + widening * self._offsets
        packs = np.where(known, weighed.take(self._drawn, mode="clip"), others)
        short = is_under(packs, self._limit)
        first, both = short[: plan.first].sum(axis=0), short.sum(axis=0)
        passes = (first <= plan.accept) | ((first < plan.reject) & (both <= plan.accept_both))
        if plan.allowance is not None:
            sample = packs[: plan.for_mean]
            allowed = sample.mean(axis=0) + plan.allowance * sample.std(axis=0, ddof=1)
            passes &= ~is_under(allowed, self._label)
        return float(passes.mean())


@cache
def _normal_samples(plan: Plan) -> tuple[Floats, Floats]:
    """Return normal scores of the pack that decides each count, and of the packs for each mean.

    Both are evened out to their known distributions, so that few inspections are enough.
    """
    rng = np.random.default_rng(0)  # a fixed set of nodes, like those of a quadrature rule
    scores = rng.standard_normal((plan.both, INSPECTIONS))
    evenly = midpoints(INSPECTIONS)

    # A normal sample's mean, sd and pattern are independent, so the first two may be replaced.
    n = plan.for_mean
    pattern = (scores[:n] - scores[:n].mean(axis=0)) / scores[:n].std(axis=0)
    lattice = golden_sequence(INSPECTIONS)
    scores[:n] = (ndtri(evenly) + np.sqrt(chdtri(n - 1, lattice)) * pattern) / n**0.5

    # The count passes so long as the limit is not above this pack.
    first, both = np.sort(scores[: plan.first], axis=0), np.sort(scores, axis=0)
    on_second_sample = np.minimum(first[plan.reject - 1], both[plan.accept_both])
    deciding = np.maximum(first[plan.accept], on_second_sample)
    grid = np.linspace(-6, 0, 600)
    deciding[deciding.argsort()] = np.interp(evenly, 1 - plan.chance_count_passes(ndtr(grid)), grid)
    return deciding, scores[:n]
