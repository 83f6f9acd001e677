"""Tests for a break in a series of weights. They use ranks, so skew and lone heavy packs pass."""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import maximum_filter1d
from scipy.special import gammaln, stdtr
from scipy.stats import rankdata

from chocobayes.arrays import Floats

# Chances of a false alarm in a steady series, as upper bounds.
SPLIT_LEVEL = 0.05
RUN_LEVEL = 0.01
GAP_LEVEL = 0.01
RUN_WIDTHS = (3, 4, 5, 7, 10, 16)


class Stretch(NamedTuple):
    """Packs start to stop (exclusive) differ from the rest if chance is under 1."""

    chance: float
    start: int
    stop: int


def find_cuts(weights: Floats, step: float, strictness: float = 1.0) -> list[int]:
    """Where the most clearly different stretch starts and ends, if there is one."""
    if len(weights) < 4 or np.ptp(weights) == 0:
        return []
    best = min(_split(weights), _run(weights), _gap(weights, step))
    if best.chance * strictness > 1:
        return []
    return [cut for cut in sharpen(weights, best.start, best.stop) if 0 < cut < len(weights)]


def rank_difference(first: Floats, second: Floats) -> float:
    """The size of the Mann-Whitney z between two groups."""
    both = np.concatenate([first, second])
    return float(_mann_whitney(both)[len(first) - 1]) if np.ptp(both) else 0.0


def _mann_whitney(weights: Floats) -> Floats:
    """|z| for the first k packs against the rest, for each k."""
    n, k = len(weights), np.arange(1.0, len(weights))
    ranks = rankdata(weights) - (n + 1) / 2
    return np.abs(ranks.cumsum()[:-1]) / (ranks.std() * np.sqrt(k * (n - k) / (n - 1)))


def _split(weights: Floats) -> Stretch:
    """The largest z over all splits, with Siegmund's approximation to its tail."""
    n = len(weights)
    # A whole-gram scale gives few values; one odd reading near an end must not look like a step.
    odd = n - np.unique(weights, return_counts=True)[1].max()
    margin = max(3, int(np.ceil(5 * n / odd)) - 5)
    k = np.arange(margin, n - margin + 1)
    if not len(k):
        return Stretch(np.inf, 0, n)
    scores = _mann_whitney(weights)[k - 1]
    z, spacing = max(scores.max(), 1.0), n / (2.0 * k * (n - k))
    crossings = (spacing * np.exp(-0.583 * z * np.sqrt(2 * spacing))).sum()
    chance = np.sqrt(2 / np.pi) * np.exp(-z * z / 2) * (z * crossings + 1 / z)
    return Stretch(chance / SPLIT_LEVEL, int(k[scores.argmax()]), n)


def _run(weights: Floats) -> Stretch:
    """Neighbouring packs that are all among the lightest, or all among the heaviest."""
    n = len(weights)
    widths = [width for width in RUN_WIDTHS if 2 * width <= n]
    best = Stretch(np.inf, 0, n)
    for signed in (weights, -weights):
        ranks = rankdata(signed, method="max")
        for width in widths:
            worst = maximum_filter1d(ranks, width, origin=-(width // 2))[: n - width + 1]
            start, rank = int(worst.argmin()), worst.min()
            ways = gammaln([rank + 1, rank - width + 1, n + 1, n - width + 1]) @ [1, -1, -1, 1]
            chance = np.exp(ways) * len(worst) * 2 * len(widths)
            best = min(best, Stretch(chance / RUN_LEVEL, start, start + width))
    return best


def _gap(weights: Floats, step: float) -> Stretch:
    """A jump so much larger than the scatter that two packs on a side show it, as ranks cannot."""
    n, ordered = len(weights), np.sort(weights)
    k = int(np.diff(ordered)[1:-1].argmax()) + 2
    lower, upper = ordered[:k], ordered[k:]
    sd = np.sqrt((k * lower.var() + (n - k) * upper.var()) / (n - 2) + step**2 / 12)
    cuts = np.flatnonzero(np.diff(weights > lower[-1])) + 1
    one_stretch = len(cuts) == 1 or (len(cuts) == 2 and cuts[1] - cuts[0] >= min(RUN_WIDTHS))
    if not one_stretch or upper[0] - lower[-1] < max(5 * sd, 1.5 * step):
        return Stretch(np.inf, 0, n)
    t = (upper.mean() - lower.mean()) / sd * np.sqrt(k * (n - k) / n)
    chance = 2 * stdtr(n - 2, -t) * (n - 3) ** len(cuts)
    return Stretch(chance / GAP_LEVEL, int(cuts[0]), int(cuts[1]) if len(cuts) == 2 else n)


def sharpen(weights: Floats, start: int, stop: int) -> tuple[int, int]:
    """Move a stretch's ends so that packs lie on the side whose level they are nearer to.

    Ranks alone would leave a 19 g bar among the 15 g ones.
    """
    inside, outside = weights[start:stop], np.delete(weights, slice(start, stop))
    level, other = np.median(inside), np.median(outside)
    if level == other:
        level, other = inside.mean(), outside.mean()
    nearer = np.abs(weights - other) - np.abs(weights - level)
    gain = np.r_[0, nearer.cumsum()]
    if stop == len(weights):
        return int(gain[1 : max(start + 1, stop - 1)].argmin()) + 1, stop
    middle = (start + stop) // 2
    return int(gain[: middle + 1].argmin()), middle + 1 + int(gain[middle + 1 :].argmax())
