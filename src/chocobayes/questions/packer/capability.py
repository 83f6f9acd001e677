"""The capability indices Cpk and Ppk, which customers ask a packer for."""

import numpy as np
from scipy.special import ndtri

from chocobayes.arrays import Array, Floats
from chocobayes.inference.interval import Interval, tails

Spec = tuple[float | None, float | None]  # a lower and an upper limit, at least one of them given


def cpk(spec: Spec, level: Floats, pack_sd: Floats, mass: float) -> Interval:
    """Return Cpk from joint posterior draws of today's level and the sd within a lot."""
    return Interval.about_median(_room(spec, level) / (3 * pack_sd), mass)


def ppk(spec: Spec, weights: Floats, lot_sizes: Array, lot_share: float, mass: float) -> Interval:
    """Return Ppk from the plain mean and sd of all the packs, with a confidence interval.

    The interval is that of Bissell (1990, "How reliable is your capability index?"). Packs of one
    lot share `lot_share` of their variance, so it uses their effective number for each moment.
    """
    n, index = len(weights), float(_room(spec, weights.mean()) / (3 * weights.std(ddof=1)))
    mates = lot_sizes @ (lot_sizes - 1) / n  # the other packs in a pack's lot, on average
    of_mean = (1 + mates * lot_share) / (9 * n)
    of_sd = (1 + mates * lot_share**2) * index**2 / (2 * (n - 1))
    half_width = float(ndtri(tails(mass)[1]) * np.sqrt(of_mean + of_sd))
    return Interval(index, index - half_width, index + half_width)


def _room(spec: Spec, mean: Floats | np.floating) -> Floats:
    lower, upper = spec
    return np.minimum(mean - (lower or -np.inf), (upper or np.inf) - mean)
