"""Whether other priors would give another answer."""

import numpy as np
from scipy.special import softmax

from chocobayes.arrays import Floats
from chocobayes.inference.interval import Interval
from chocobayes.questions.level.series import Level

PRIOR_FACTOR = 3.0
NOTABLE_SHIFT = 0.2  # of the interval's width
EVERY = 4  # of the draws


def under_other_priors(level: Level, means: Floats, mass: float) -> dict[str, Interval]:
    """The same draws, weighted anew. `means` are the level's, with any corrections."""
    model, coordinates = level.model, level.chains.coordinates[:, :, ::EVERY]
    corrections = (means - level.chains.draws["mean"])[:, :, ::EVERY]
    log_density, intervals = model.log_posterior(coordinates), {}
    for name, factor in (("narrower", 1 / PRIOR_FACTOR), ("wider", PRIOR_FACTOR)):
        other = model.under(model.prior.widened(factor))
        weights = softmax(other.log_posterior(coordinates) - log_density).ravel()
        moved = (other.parameters(coordinates)["mean"] + corrections).ravel()
        intervals[name] = Interval.about_weighted_median(moved, weights, mass)
    return intervals


def moves(mean: Interval, others: dict[str, Interval]) -> bool:
    return bool(np.abs(np.subtract([*others.values()], mean)).max() > NOTABLE_SHIFT * mean.width)
