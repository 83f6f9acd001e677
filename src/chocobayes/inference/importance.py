"""Importance sampling: a quick posterior, for a target whose starting guess is already close."""

import numpy as np

from chocobayes.arrays import Floats, Parameters
from chocobayes.inference.posterior import LogPosterior
from chocobayes.inference.proposal import StudentT

DRAWS = 8000
FARTHEST = 60.0


def weighted_draws(model: LogPosterior, seed: int) -> tuple[Parameters, Floats]:
    """Independent draws, and their weights. There are no chains to warm up or to check."""
    centre, covariance = model.start()
    rng = np.random.default_rng([seed, model.packs])
    proposal = StudentT(centre[None], covariance[None])
    points = proposal.draw(DRAWS, rng)[0].clip(centre - FARTHEST, centre + FARTHEST)
    log_proposed = proposal.log_density(points[None])
    log_weights = np.nan_to_num(model.log_posterior(points), nan=-np.inf) - log_proposed.ravel()
    return model.parameters(points), np.exp(log_weights - log_weights.max())
