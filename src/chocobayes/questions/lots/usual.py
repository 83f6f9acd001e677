"""The range in which the means of usual lots fall.

It is Student's prediction interval from the other lots, so it holds whatever the lots' share of the
variance is. Odd lots are left out first, or they would widen the range until it hid them.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from chocobayes.arrays import Array, Floats
from chocobayes.questions.lots.moments import LotMoments

USUAL = 0.99  # the share of steady lots that the range holds
FEWEST_FREEDOM = 2  # lots beyond one for each level, among those that a lot is judged against
OWN_SPREAD_LOTS = 15
FAR_OFF = 0.05  # the chance that a steady series has any lot so far off that it is left out
MOST_LEFT_OUT = 1 / 3
MAD_TO_SD = 1.4826
MOST_SKEWNESS = 4.0
FURTHEST_SKEWED = 3.0  # a larger multiple is doubt about the sd of few lots, and stretches evenly
UNDERSTATED_SKEW = 4.0  # set by simulation, for 2% false alarms among 30 packs with a skewness of 2


class Usual(NamedTuple):
    """Each array has a value for each lot. The ends are NaN if there are too few lots to tell."""

    level: Floats
    lower: Floats
    upper: Floats


def usual_range(moments: LotMoments, levels: Array, apart: Array, step: float) -> Usual:
    """`levels` numbers each lot's level from 0. Those in the mask `apart` are known to be odd."""
    usual = _range_with_one_spread(moments, levels, apart, step)
    # A change may bring a new spread too, so a level with enough lots is judged by them alone.
    counts = np.bincount(levels)
    for level in np.flatnonzero((counts >= OWN_SPREAD_LOTS) & (counts < len(levels))):
        own = levels == level
        found = _range_with_one_spread(moments.take(own), levels[own] - level, apart[own], step)
        for values, of_level in zip(usual, found, strict=True):
            values[own] = of_level
    return usual


def _range_with_one_spread(moments: LotMoments, levels: Array, apart: Array, step: float) -> Usual:
    # A level whose lots are all odd has only them to go by.
    among = ~apart | (np.bincount(levels, ~apart) == 0)[levels]
    # Readings that flip between two steps of the scale vary this much, however alike the packs.
    within = max(moments.pack_variance(among), step**2 / 4) / moments.n
    if among.sum() - (levels.max() + 1) <= FEWEST_FREEDOM:
        level = _level_means(moments.mean, levels, among * 1.0)
        return Usual(level, level * np.nan, level * np.nan)

    among, furthest = _without_far_lots(moments.mean, levels, among, within)
    others = among & (np.arange(len(among)) != furthest)
    if _freedom(levels, others) >= FEWEST_FREEDOM:
        usual = _predicted(moments, levels, others, within)
        if not usual.lower[furthest] <= moments.mean[furthest] <= usual.upper[furthest]:
            return usual
    return _predicted(moments, levels, among, within)


def _without_far_lots(
    means: Floats, levels: Array, among: Array, within: Floats
) -> tuple[Array, int]:
    """The lots that remain after Rosner's (1983) test for many outliers, and the furthest of them.

    The k-th furthest lot is tested against those nearer in. If it is far off, so are those beyond.
    """
    medians = [np.median(means[among & (levels == level)]) for level in range(levels.max() + 1)]
    distances = np.abs(means - np.array(medians)[levels])
    between = max((MAD_TO_SD * np.median(distances[among])) ** 2 - np.median(within[among]), 0)
    scores = distances / np.sqrt(between + within)
    order = np.flatnonzero(among)[np.argsort(-scores[among], kind="stable")]
    freedom = _freedom(levels, among)
    left_out = np.arange(1, int(min(MOST_LEFT_OUT * len(order), freedom - FEWEST_FREEDOM)) + 1)

    squares = scores[order] ** 2
    nearer = (squares.sum() - np.cumsum(squares)[: len(left_out)]) / (freedom - left_out)
    # Lot means cannot vary less than their packs make them.
    nearer = np.maximum(nearer, (within / (between + within))[order[: len(left_out)]])
    bound = stdtrit(freedom - left_out, 1 - FAR_OFF / (2 * len(order)))
    far = left_out[squares[: len(left_out)] > bound**2 * nearer].max(initial=0)

    remaining = among.copy()
    remaining[order[:far]] = False
    if np.bincount(levels, remaining).all():
        return remaining, int(order[far])
    return among, int(order[0])


def _predicted(moments: LotMoments, levels: Array, among: Array, within: Floats) -> Usual:
    """Where each lot's mean would fall if it were one more like those in `among`."""
    freedom = _freedom(levels, among)
    # The variance between lots, by Paule and Mandel's (1982) fixed point, only sets the weights.
    variance = within
    for _ in range(4):
        weights = among / variance
        level = _level_means(moments.mean, levels, weights)
        squares = (moments.mean - level) ** 2
        excess = (weights @ squares - freedom) / weights.sum()
        variance = np.maximum(variance + excess, within)
    weights = among / variance
    level = _level_means(moments.mean, levels, weights)
    scale = weights @ (moments.mean - level) ** 2 / freedom
    variance = np.maximum(scale * variance, within)
    sd = np.sqrt(variance + 1 / np.bincount(levels, among / variance)[levels])

    multiple = stdtrit(freedom, (1 + USUAL) / 2)
    likely, sure = (third / moments.n**2 / variance**1.5 for third in _lean(moments, level, among))
    # The long side allows for the skew that is likely, and the short side only for what is sure.
    # Even so it takes half: a lognormal's short side ends more sharply than real packs' does.
    lower = np.minimum(_skewed(-multiple, likely), _skewed(-multiple, sure / 2))
    upper = np.maximum(_skewed(multiple, likely), _skewed(multiple, sure / 2))
    return Usual(level, level + sd * lower, level + sd * upper)


def _lean(moments: LotMoments, level: Floats, among: Array) -> tuple[float, float]:
    """The packs' third moment about their level: as large as it may well be, and as it surely is.

    A small sample seldom holds the long tail's far packs, and so understates the skew.
    """
    offsets, packs = moments.mean - level, moments.n[among].sum()
    second = (moments.squares + moments.n * offsets**2)[among].sum() / packs
    cubes = moments.cubes + 3 * offsets * moments.squares + moments.n * offsets**3
    third = cubes[among].sum() / packs
    error = np.sqrt(6 / packs)  # of the skewness of so many normal packs
    sure = np.sign(third) * max(abs(third) - 2 * error * second**1.5, 0)
    return third * (1 + UNDERSTATED_SKEW * error), sure


def _skewed(score: float, skewness: Floats) -> Floats:
    """A normal score's counterpart in the lognormal that has mean 0, sd 1 and this skewness."""
    size = np.clip(np.abs(skewness), 1e-6, MOST_SKEWNESS)
    variation = np.copysign(2 * np.sinh(np.arcsinh(size / 2) / 3), skewness)
    log_sd = np.copysign(np.sqrt(np.log1p(variation**2)), skewness)
    near = np.clip(score, -FURTHEST_SKEWED, FURTHEST_SKEWED)
    return np.expm1(log_sd * near - log_sd**2 / 2) / variation * (score / near)


def _level_means(means: Floats, levels: Array, weights: Floats) -> Floats:
    return (np.bincount(levels, weights * means) / np.bincount(levels, weights))[levels]


def _freedom(levels: Array, among: Array) -> int:
    """Zero if some level has no lot."""
    counts = np.bincount(levels, among)
    return int(counts.sum() - len(counts)) if counts.all() else 0
