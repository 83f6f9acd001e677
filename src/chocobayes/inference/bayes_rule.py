"""Bayes' rule over a list of hypotheses."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import logsumexp

from chocobayes.arrays import Floats


@dataclass(frozen=True)
class Update:
    """The terms of Bayes' rule, with hypotheses along the last axis.

    Other axes, if any, are separate observations.
    """

    prior: Floats
    log_likelihood: Floats
    log_evidence: Floats
    posterior: Floats

    @property
    def likelihood(self) -> Floats:
        """The probability of the data under each hypothesis."""
        return np.exp(self.log_likelihood)

    @property
    def evidence(self) -> Floats:
        """The probability of the data, averaged over the prior."""
        return np.exp(self.log_evidence)


def log_of(likelihood: ArrayLike) -> Floats:
    """Return the logs of likelihoods, with minus infinity for zero and no warning."""
    values = np.asarray(likelihood, dtype=float)
    if not (np.isfinite(values) & (values >= 0)).all():
        raise ValueError("a likelihood must be a finite number, and cannot be negative")
    return np.log(values, out=np.full(values.shape, -np.inf), where=values > 0)


def update(prior_weights: ArrayLike, log_likelihood: Floats) -> Update:
    """Apply Bayes' rule. The prior's weights need not add up to 1."""
    weights = np.asarray(prior_weights, dtype=float)
    if (weights < 0).any() or not weights.any():
        raise ValueError("a prior's weights cannot be negative, or all zero")
    prior = weights / weights.sum()
    log_joint = log_of(prior) + log_likelihood
    if np.isneginf(log_joint).all(axis=-1).any():
        raise ValueError(
            "the data are impossible under everything that the prior allows (the evidence is zero)"
        )
    log_evidence = logsumexp(log_joint, axis=-1, keepdims=True)
    return Update(prior, log_likelihood, log_evidence[..., 0], np.exp(log_joint - log_evidence))
