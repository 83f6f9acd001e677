"""Importance sampling: a quick posterior, for a target whose starting guess is already close."""

import numpy as np

from chocobayes.arrays import Floats, Parameters
from chocobayes.inference.proposal import Proposal
from chocobayes.inference.target import Target
from chocobayes.inference.walk import REACH

DRAWS = 8000


def weighted_draws(model: Target, seed: int) -> tuple[Parameters, Floats]:
    """Independent draws, and their weights. There are no chains to warm up or to check."""
    centre, covariance = model.start()
    rng = np.random.default_rng([seed, model.packs])
    points, log_proposed = Proposal(centre[None], covariance[None]).draw(1, DRAWS, rng)
    points = points.reshape(len(centre), DRAWS).T.clip(centre - REACH, centre + REACH)
    log_weights = np.nan_to_num(model.log_posterior(points), nan=-np.inf) - log_proposed.ravel()
    return model.parameters(points), np.exp(log_weights - log_weights.max())
