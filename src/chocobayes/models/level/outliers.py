"""The packs that normal noise does not describe: outliers, and the long tail of a skewed product.

Both are judged against the packs around them, so a lot or a level that moves as a whole is neither.
"""

from typing import NamedTuple

import numpy as np
from scipy.ndimage import median_filter

from chocobayes.arrays import Array, Floats

OUTLIER_SHARE = 0.15  # of the weight; a real box with two pieces too many is 12% heavy
OUTLIER_SDS = 8.0
TAIL_SDS = 3.5
MORE_SDS = 10.0  # divided by the degrees of freedom, since few packs show the sd poorly
WINDOW = 5  # cells in the running median


class Tail(NamedTuple):
    """What winsorising took off the usual packs, which is given back at every time alike."""

    mean: float = 0.0
    variance: float = 0.0


def local_medians(weights: Floats, cells: Array) -> Floats:
    """Return what the packs around each pack weigh. A cell is one lot's packs on one occasion.

    It is the median of the pack's cell, in which the neighbouring cells have two votes.
    """
    ordered, counts = weights[np.lexsort((weights, cells))], np.bincount(cells)
    first = counts.cumsum() - counts

    def middle(votes: int) -> tuple[Floats, Floats]:
        inward = ((counts - 1) // 2 - votes).clip(0)
        return ordered[first + inward], ordered[first + counts - 1 - inward]

    medians = np.mean(middle(0), axis=0)
    around = np.full(len(counts), np.median(weights))
    if len(counts) >= WINDOW:
        around = median_filter(medians, WINDOW, mode="mirror")
    return np.where(counts == 1, around, around.clip(*middle(1)))[cells]


def find_outliers(weights: Floats, local: Floats, typical_sd: float, step: float) -> Array:
    """Mark the packs that are far from their local median, both in sds and in per cent."""
    distances, freedom = np.abs(weights - local), len(weights) - 2
    if freedom < 1:
        return np.zeros(len(weights), bool)
    sd = (np.median(distances) + step / 2) / 0.6  # rounding may have taken half a step off
    # The prior's typical sd counts as one more pack.
    variance = (freedom * sd**2 + typical_sd**2) / (freedom + 1)
    limit = (OUTLIER_SDS + MORE_SDS / freedom) * np.sqrt(variance)
    return distances > np.maximum(OUTLIER_SHARE * local, limit)


def winsorise(weights: Floats, local: Floats, step: float) -> tuple[Floats, Tail]:
    """Draw lone packs in, so that a heavy one or two do not pass for a movement of the level."""
    offsets = weights - local
    sd = np.quantile(np.abs(offsets), 0.8) / 1.2  # of normal packs about a median of a few
    limit = max((TAIL_SDS + MORE_SDS / max(len(weights) - 2, 1)) * sd, 1.5 * step)
    kept = offsets.clip(-limit, limit)
    return local + kept, Tail(float(np.mean(offsets - kept)), float(offsets.var() - kept.var()))
