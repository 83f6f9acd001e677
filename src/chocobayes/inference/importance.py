"""Importance sampling: a quick posterior, for a target whose starting guess is already close."""

import numpy as np

from chocobayes.arrays import Floats, Parameters
from chocobayes.inference.proposal import REACH, Proposal
from chocobayes.inference.target import Target

DRAWS = 8000


def weighted_draws(model: Target, seed: int) -> tuple[Parameters, Floats]:
    """Independent draws, and their weights. With no chains to check, it takes a tenth of `run`."""
    centre, covariance = model.start()
    proposal = Proposal(centre[None], covariance[None], np.random.default_rng([seed, model.packs]))
    [points], [log_proposed] = proposal.draw(DRAWS)
    points = points.clip(-REACH, REACH)
    log_weights = model.log_posterior(points) - log_proposed
    return model.parameters(points), np.exp(log_weights - log_weights.max())
