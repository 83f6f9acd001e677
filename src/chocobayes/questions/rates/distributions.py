"""Distributions of a rate, which binomial data update: a beta, or any density on a grid.

The beta is the conjugate prior, and its predictive distribution is the beta-binomial (Gelman et
al., Bayesian Data Analysis, 3rd edition, sections 2.1 to 2.4).
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import stats

from chocobayes.arrays import Floats
from chocobayes.config.keys import RatePrior
from chocobayes.inference.bayes_rule import update
from chocobayes.inference.interval import Interval, tails

GRID_POINTS = 2001  # across a table of weights, and again across the likelihood's peak


@dataclass(frozen=True)
class Beta:
    """A beta distribution of a rate."""

    alpha: float
    beta: float

    @property
    def mean(self) -> float:
        """The expected rate."""
        return self.alpha / (self.alpha + self.beta)

    def after(self, hits: int, n: int) -> Self:
        """Return the posterior after so many hits among n packs."""
        return type(self)(self.alpha + hits, self.beta + n - hits)

    def marginal_likelihood(self, hits: int, n: int) -> float:
        """Return the probability of exactly so many hits among n packs."""
        return float(stats.betabinom.pmf(hits, n, self.alpha, self.beta))

    def chance_of(self, hits: int, n: int) -> float:
        """Return the probability of at least so many hits among n packs."""
        return float(1 - stats.betabinom.pmf(np.arange(hits), n, self.alpha, self.beta).sum())

    def density(self, rates: Floats) -> Floats:
        """Return the density at these rates."""
        return stats.beta.pdf(rates, self.alpha, self.beta)

    def quantile(self, probability: float) -> float:
        """Return the rate that has this probability below it."""
        return float(stats.beta.ppf(probability, self.alpha, self.beta))


@dataclass(frozen=True)
class Tabulated:
    """A density that is given at some rates and is straight between them.

    It is integrated by the trapezoidal rule. The `weights` may be in any scale.
    """

    rates: Floats
    weights: Floats

    @property
    def mean(self) -> float:
        """The expected rate."""
        return float(self._masses @ self.rates)

    @property
    def heights(self) -> Floats:
        """The density at each of `rates`."""
        return self._masses / self._widths

    def after(self, hits: int, n: int) -> Self:
        """Return the posterior after so many hits among n packs."""
        posterior = update(self._masses, stats.binom.logpmf(hits, n, self.rates)).posterior
        return type(self)(self.rates, posterior / self._widths)

    def marginal_likelihood(self, hits: int, n: int) -> float:
        """Return the probability of exactly so many hits among n packs."""
        return float(self._masses @ stats.binom.pmf(hits, n, self.rates))

    def chance_of(self, hits: int, n: int) -> float:
        """Return the probability of at least so many hits among n packs."""
        return float(self._masses @ stats.binom.sf(hits - 1, n, self.rates))

    def density(self, rates: Floats) -> Floats:
        """Return the density at these rates."""
        return np.interp(rates, self.rates, self.heights, left=0, right=0)

    def quantile(self, probability: float) -> float:
        """Return the rate that has this probability below it."""
        trapezoids = np.diff(self.rates) * (self.heights[:-1] + self.heights[1:]) / 2
        return float(np.interp(probability, np.r_[0, trapezoids.cumsum()], self.rates))

    @cached_property
    def _widths(self) -> Floats:
        return np.convolve(np.diff(self.rates), [0.5, 0.5])

    @cached_property
    def _masses(self) -> Floats:
        return self.weights * self._widths / (self.weights @ self._widths)


Distribution = Beta | Tabulated


def interval_of(distribution: Distribution, mass: float) -> Interval:
    """Return a rate's mean, with the equal-tailed interval that holds `mass`."""
    return Interval(distribution.mean, *map(distribution.quantile, tails(mass)))


def prior_of(prior: RatePrior, hits: int = 0, n: int = 0) -> Distribution:
    """Return the config's prior, in a form that so many hits among n packs can update."""
    if prior.weights is None:
        return Beta(prior.alpha, prior.beta)
    rates, weights = np.array(sorted(prior.weights.items())).T
    # However coarse the table, the grid must be fine wherever the posterior may end up: at the
    # likelihood's peak, or pressed against a rate where the table's weight begins.
    lowest, highest = stats.beta.ppf([1e-9, 1 - 1e-9], hits + 1, n - hits + 1)
    peak = np.linspace(lowest, highest, GRID_POINTS)
    near = np.geomspace(1e-9, 1e-2, 100)
    edges = np.r_[rates[[0, -1]], rates[weights == 0]]
    pressed = np.add.outer(edges, np.r_[-near, near]).ravel()
    grid = np.concatenate([rates, np.linspace(rates[0], rates[-1], GRID_POINTS), peak, pressed])
    grid = np.unique(grid.clip(rates[0], rates[-1]))
    return Tabulated(grid, np.interp(grid, rates, weights))
