"""How often a yes-or-no fact holds of a pack, and how many packs it takes to collect some."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import stats
from scipy.integrate import cumulative_trapezoid

from chocobayes.answers.bayes_rule import update
from chocobayes.answers.fits import subset_sizes
from chocobayes.arrays import Array, Floats
from chocobayes.config import Config, RatePrior
from chocobayes.inference.interval import Interval, tails

CHANCES = (0.5, 0.9)
MOST_PACKS = 10**12


@dataclass(frozen=True)
class BetaBelief:
    alpha: float
    beta: float

    def after(self, hits: int, n: int) -> Self:
        return type(self)(self.alpha + hits, self.beta + n - hits)

    def marginal_likelihood(self, hits: int, n: int) -> float:
        return float(stats.betabinom.pmf(hits, n, self.alpha, self.beta))

    @property
    def mean(self) -> float:
        return self.alpha / (self.alpha + self.beta)

    def density(self, rates: Floats) -> Floats:
        return stats.beta.pdf(rates, self.alpha, self.beta)

    def quantile(self, probability: float) -> float:
        return float(stats.beta.ppf(probability, self.alpha, self.beta))

    def chance_of(self, k: int, packs: int) -> float:
        """Of k hits or more in so many packs."""
        return float(1 - stats.betabinom.pmf(np.arange(k), packs, self.alpha, self.beta).sum())


class GridBelief:
    """A density given at some rates and straight between them, integrated by trapezoids."""

    def __init__(self, rates: Floats, weights: Floats) -> None:
        self.rates = rates
        self._widths = np.convolve(np.diff(rates), [0.5, 0.5])
        self._shares = update(weights * self._widths, np.zeros(len(rates))).prior
        self.heights = self._shares / self._widths

    def likelihood(self, hits: int, n: int) -> Floats:
        return stats.binom.pmf(hits, n, self.rates)

    def after(self, hits: int, n: int) -> Self:
        posterior = update(self._shares, stats.binom.logpmf(hits, n, self.rates)).posterior
        return type(self)(self.rates, posterior / self._widths)

    def marginal_likelihood(self, hits: int, n: int) -> float:
        return float(self._shares @ self.likelihood(hits, n))

    @property
    def mean(self) -> float:
        return float(self._shares @ self.rates)

    @property
    def area(self) -> float:
        return float(np.trapezoid(self.heights, self.rates))

    def density(self, rates: Floats) -> Floats:
        return np.interp(rates, self.rates, self.heights, left=0, right=0)

    def quantile(self, probability: float) -> float:
        cdf = cumulative_trapezoid(self.heights, self.rates, initial=0)
        return float(np.interp(probability, cdf, self.rates))

    def chance_of(self, k: int, packs: int) -> float:
        return float(self._shares @ stats.binom.sf(k - 1, packs, self.rates))


Belief = BetaBelief | GridBelief


@dataclass(frozen=True)
class RateStep:
    n: int
    hits: int
    posterior: Belief
    interval: Interval
    marginal_likelihood: float


@dataclass(frozen=True)
class Rate:
    name: str
    prior: RatePrior
    steps: list[RateStep]
    packs_to_buy: dict[int, list[int | None]]  # by hits wanted, for each of CHANCES


def estimate_rate(name: str, outcomes: Array, config: Config) -> Rate:
    """`outcomes` holds True for a hit and False for a miss, in the order of the packs."""
    entry, steps = config.rates[name], []
    for n in subset_sizes(config.subset_sizes, len(outcomes)):
        hits = int(np.count_nonzero(outcomes[:n]))
        prior = _prior(entry.prior, hits, n)
        belief = prior.after(hits, n)
        interval = Interval(belief.mean, *map(belief.quantile, tails(config.credible_mass)))
        steps.append(RateStep(n, hits, belief, interval, prior.marginal_likelihood(hits, n)))
    to_buy = {k: [packs_to_buy(belief, k, chance) for chance in CHANCES] for k in entry.k}
    return Rate(name, entry.prior, steps, to_buy)


def packs_to_buy(belief: Belief, k: int, chance: float) -> int | None:
    """The fewest packs that give k hits with this chance. None if no number on earth does."""

    def enough(packs: int) -> bool:
        return belief.chance_of(k, packs) >= chance - 1e-12

    most = k
    while not enough(most):
        if (most := 2 * most) > MOST_PACKS:
            return None
    return bisect_left(range(most), True, lo=max(k, most // 2), key=enough)


def _prior(prior: RatePrior, hits: int, n: int) -> Belief:
    if prior.weights is None:
        return BetaBelief(prior.alpha, prior.beta)
    rates, weights = np.array(sorted(prior.weights.items())).T
    # However coarse the table, the grid must be fine wherever the posterior may end up: at the
    # likelihood's peak, or pressed against a rate where the table's weight begins.
    lowest, highest = stats.beta.ppf([1e-9, 1 - 1e-9], hits + 1, n - hits + 1)
    peak = np.linspace(lowest, highest, 2001)
    near = np.geomspace(1e-9, 1e-2, 100)
    edges = np.r_[rates[[0, -1]], rates[weights == 0]]
    pressed = np.add.outer(edges, np.r_[-near, near]).ravel()
    grid = np.concatenate([rates, np.linspace(rates[0], rates[-1], 2001), peak, pressed])
    grid = np.unique(grid.clip(rates[0], rates[-1]))
    return GridBelief(grid, np.interp(grid, rates, weights))
