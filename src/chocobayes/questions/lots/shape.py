"""A skewed and heavy-tailed distribution with a mean of 0 and an sd of 1, by its quantiles.

It is the skewed model's (Johnson's SU), with that model's `skew` and `tail`. With no tail it is a
lognormal, and with neither it is the normal.
"""

import numpy as np

from chocobayes.arrays import Floats
from chocobayes.models.skewed import mean_and_sd

NO_TAIL = 1e-6  # as near to zero as the formulas can come
MOST_SKEWNESS = 4.0


def quantile(score: Floats | float, skew: Floats, tail: Floats | float = NO_TAIL) -> Floats:
    """Return the quantile that the normal distribution has at this score."""
    t = np.hypot(skew, tail)
    mean, sd = mean_and_sd(skew, np.asarray(tail))
    return ((np.sinh(t * score) + skew / t * (np.cosh(t * score) - 1)) / t - mean) / sd


def lognormal_skew(skewness: Floats) -> Floats:
    """Return the `skew` of the lognormal that has this skewness, which may be negative."""
    variation = 2 * np.sinh(np.arcsinh(np.clip(skewness, -MOST_SKEWNESS, MOST_SKEWNESS) / 2) / 3)
    return np.copysign(np.sqrt(np.log1p(variation**2)), skewness)
