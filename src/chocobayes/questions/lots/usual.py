"""Control limits for a lot's average about the level's path, and for the sd of its packs.

The level model gives the path and how a lot's variance depends on its size. But an odd lot inflates
the spreads that were fitted to it, so the limits take their scale from the other lots' residuals.
"""

from typing import NamedTuple

import numpy as np
from scipy.special import fdtri, stdtrit

from chocobayes.arrays import Array, Floats
from chocobayes.models.skewed import lognormal_skew, standard_quantile

USUAL = 0.99  # the share of steady lots that the limits of the average hold
ERRATIC = 1e-4  # the chance that a steady lot's sd is over its limit
FEWEST_LOTS = 4  # to judge any of them
FAR_OFF = 0.05  # the chance that a steady series has any lot so far off that it is left out
FURTHEST_SKEWED = 3.0  # a larger multiple is doubt about the sd of few lots, and stretches evenly
UNDERSTATED_SKEW = 4.0  # set by simulation, for 2% false alarms among 30 packs with a skewness of 2


class Residuals(NamedTuple):
    """How each lot's packs lie about the level's path."""

    n: Array
    mean: Floats
    squares: Floats  # this and the cubes are sums, about that mean
    cubes: Floats
    variance: Floats  # of the mean, by the level model
    apart: Array  # whether the level model puts the lot in an excursion


class Limits(NamedTuple):
    """Each lot's control limits, which are NaN where too few lots or packs show them."""

    centre: Floats  # this and the two ends are measured from the path
    lower: Floats
    upper: Floats
    far: Array  # whether the lot is so far off that it says nothing about usual ones
    usual_sd: Floats
    most_sd: Floats


def control_limits(lots: Residuals, jumps: int, step: float) -> Limits:
    """Find the limits of lots that share a spread, and whose path has so many jumps.

    Those of the average are Student's prediction interval, stretched on the packs' long side.
    """
    usual_sd, most_sd = _sd_limits(lots, step)
    # Averages cannot vary less than their packs make them.
    least = usual_sd**2 / lots.n
    if (~lots.apart).sum() - jumps < FEWEST_LOTS - 1 or len(lots.n) - jumps < FEWEST_LOTS:
        unknown = np.full(len(lots.n), np.nan)
        return Limits(np.zeros(len(lots.n)), unknown, unknown, lots.apart, usual_sd, most_sd)

    others, far = _without_odd_lots(lots, least, jumps)
    weights, freedom = others / lots.variance, others.sum() - 1 - jumps
    centre = np.average(lots.mean, weights=weights)
    scale = weights @ (lots.mean - centre) ** 2 / freedom
    variance = np.maximum(scale * lots.variance, least)
    sd = np.sqrt(variance + (1 + jumps) / np.sum(others / variance))

    multiple = stdtrit(freedom, (1 + USUAL) / 2)
    near = min(multiple, FURTHEST_SKEWED)
    skews = lognormal_skew(np.outer(_third_moments(lots, others), 1 / lots.n**2 / variance**1.5))
    lower = centre + sd * multiple / near * standard_quantile(-near, skews).min(axis=0)
    upper = centre + sd * multiple / near * standard_quantile(near, skews).max(axis=0)
    return Limits(np.full(len(sd), centre), lower, upper, far, usual_sd, most_sd)


def _sd_limits(lots: Residuals, step: float) -> tuple[Floats, Floats]:
    """Return the pooled sd within lots, and each lot's limit by an F test against the others."""
    own, least = lots.n - 1, step**2 / 4  # Readings that flip between two steps vary this much.
    steady = np.ones(len(own), bool)
    for _ in range(2):  # The second time, erratic lots no longer raise the others' limits.
        squares, freedom = (x[steady].sum() - x * steady for x in (lots.squares, own))
        pairs, pair = np.unique([own, freedom], axis=1, return_inverse=True)
        most = np.maximum(squares / freedom.clip(1), least) * fdtri(*pairs, 1 - ERRATIC)[pair]
        steady = ~(lots.squares > own * most)
    # An erratic lot counts as if at its limit, since skewed packs make a few of them.
    pooled = max(np.fmin(lots.squares, own * most).sum() / max(own.sum(), 1), least)
    return np.full(len(own), pooled**0.5), np.sqrt(most)


def _without_odd_lots(lots: Residuals, least: Floats, jumps: int) -> tuple[Array, Array]:
    """Return masks of the lots that set the limits, and of those that are far off.

    Each of the furthest third is tested against the lots nearer in, so that odd lots cannot hide
    each other (Rosner 1983, "Percentage points for a generalized ESD many-outlier procedure").
    """
    inside = np.flatnonzero(~lots.apart)
    scores = (lots.mean - np.median(lots.mean[inside])) / np.sqrt(lots.variance)
    order = inside[np.argsort(np.abs(scores[inside]), kind="stable")]
    scores, count = scores[order], len(order)
    nearer = np.arange(max(FEWEST_LOTS - 1 + jumps, count - count // 3), count)
    mean, freedom = scores.cumsum()[nearer - 1] / nearer, nearer - 1 - jumps
    variance = (np.cumsum(scores**2)[nearer - 1] - nearer * mean**2) / freedom
    variance = np.maximum(variance, (least / lots.variance)[order[nearer]])
    t = np.abs(scores[nearer] - mean) / np.sqrt(variance * (1 + 1 / nearer))
    kept = nearer[t > stdtrit(freedom, 1 - FAR_OFF / (2 * count))].min(initial=count)
    far = ~np.isin(np.arange(len(least)), order[:kept])
    # The furthest of the rest is judged without itself too, as among few lots it would hide.
    others = ~far
    for last in np.flatnonzero(nearer == kept - 1):
        others[order[kept - 1]] = t[last] <= stdtrit(freedom[last], (1 + USUAL) / 2)
    return others, far


def _third_moments(lots: Residuals, among: Array) -> tuple[float, float]:
    """Return the packs' third moment, for the limit on their long side and on their short side.

    A small sample seldom holds the long tail's far packs, so the first is enlarged. The second is
    half of what is sure, since a lognormal's short side ends more sharply than real packs' does.
    """
    packs, offsets = lots.n[among].sum(), lots.mean - np.average(lots.mean, weights=among * lots.n)
    second = (lots.squares + lots.n * offsets**2)[among].sum() / packs
    third = (lots.cubes + 3 * offsets * lots.squares + lots.n * offsets**3)[among].sum() / packs
    error = np.sqrt(6 / packs)  # of the skewness of so many normal packs
    sure = np.sign(third) * max(abs(third) - 2 * error * second**1.5, 0)
    return third * (1 + UNDERSTATED_SKEW * error), sure / 2
