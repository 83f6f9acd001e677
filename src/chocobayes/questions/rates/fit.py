"""How often a yes-or-no fact holds of a pack, and how many packs it takes to collect some."""

from bisect import bisect_left
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy.special import betainc, betaincinv, betaln, xlog1py, xlogy

from chocobayes.arrays import Array, Floats
from chocobayes.config.keys import Config, RatePrior
from chocobayes.inference.bayes_rule import update
from chocobayes.inference.interval import Interval, tails
from chocobayes.questions.groups.fit import Comparison, compare_rate
from chocobayes.questions.study import Study
from chocobayes.questions.subsets.fits import subset_sizes

CHANCES = (0.5, 0.9)
MOST_PACKS = 10**12
GRID_POINTS = 2001  # across a table of weights, and again across the likelihood's peak


@dataclass(frozen=True)
class BetaBelief:
    alpha: float
    beta: float

    def after(self, hits: int, n: int) -> Self:
        return type(self)(self.alpha + hits, self.beta + n - hits)

    def marginal_likelihood(self, hits: int, n: int) -> float:
        return float(self._chance_of_exactly(hits, n))

    @property
    def mean(self) -> float:
        return self.alpha / (self.alpha + self.beta)

    def density(self, rates: Floats) -> Floats:
        log_height = xlogy(self.alpha - 1, rates) + xlog1py(self.beta - 1, -rates)
        return np.exp(log_height - betaln(self.alpha, self.beta))

    def quantile(self, probability: float) -> float:
        return float(betaincinv(self.alpha, self.beta, probability))

    def chance_of(self, k: int, packs: int) -> float:
        """Of k hits or more in so many packs."""
        return float(1 - self._chance_of_exactly(np.arange(k), packs).sum())

    def _chance_of_exactly(self, hits: int | Array, n: int) -> Floats:
        """The beta-binomial distribution."""
        of_one_order = betaln(self.alpha + hits, self.beta + n - hits) - betaln(
            self.alpha, self.beta
        )
        return np.exp(_log_orders(hits, n) + of_one_order)


@dataclass(frozen=True)
class GridBelief:
    """A density given at some rates and straight between them, integrated by trapezoids."""

    rates: Floats
    weights: Floats  # in proportion to the density

    @property
    def heights(self) -> Floats:
        return self._shares / self._widths

    def likelihood(self, hits: int, n: int) -> Floats:
        return np.exp(self._log_likelihood(hits, n))

    def after(self, hits: int, n: int) -> Self:
        posterior = update(self._shares, self._log_likelihood(hits, n)).posterior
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
        trapezoids = np.diff(self.rates) * (self.heights[:-1] + self.heights[1:]) / 2
        return float(np.interp(probability, np.r_[0, trapezoids.cumsum()], self.rates))

    def chance_of(self, k: int, packs: int) -> float:
        return float(self._shares @ betainc(k, packs - k + 1, self.rates)) if packs >= k else 0.0

    def _log_likelihood(self, hits: int, n: int) -> Floats:
        if hits > n:
            return np.full(len(self.rates), -np.inf)
        return _log_orders(hits, n) + xlogy(hits, self.rates) + xlog1py(n - hits, -self.rates)

    @cached_property
    def _widths(self) -> Floats:
        return np.convolve(np.diff(self.rates), [0.5, 0.5])

    @cached_property
    def _shares(self) -> Floats:
        return update(self.weights * self._widths, np.zeros(len(self.rates))).prior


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
    groups: list[Comparison] = field(default_factory=list)  # by each column of `compare_by`


def estimate_rate(name: str, outcomes: Array, config: Config) -> Rate:
    """`outcomes` holds True for a hit and False for a miss, in the order of the packs."""
    entry, steps = config.rates[name], []
    for n in subset_sizes(config.subset_sizes, len(outcomes)):
        hits = int(np.count_nonzero(outcomes[:n]))
        prior = prior_belief(entry.prior, hits, n)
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


def _log_orders(hits: int | Array, n: int) -> Floats:
    """Log of the binomial coefficient, in a form that keeps its digits for a huge n."""
    return -np.log1p(n) - betaln(hits + 1, n - hits + 1)


def prior_belief(prior: RatePrior, hits: int = 0, n: int = 0) -> Belief:
    """Ready to be updated by so many hits among n packs."""
    if prior.weights is None:
        return BetaBelief(prior.alpha, prior.beta)
    rates, weights = np.array(sorted(prior.weights.items())).T
    # However coarse the table, the grid must be fine wherever the posterior may end up: at the
    # likelihood's peak, or pressed against a rate where the table's weight begins.
    lowest, highest = betaincinv(hits + 1, n - hits + 1, [1e-9, 1 - 1e-9])
    peak = np.linspace(lowest, highest, GRID_POINTS)
    near = np.geomspace(1e-9, 1e-2, 100)
    edges = np.r_[rates[[0, -1]], rates[weights == 0]]
    pressed = np.add.outer(edges, np.r_[-near, near]).ravel()
    grid = np.concatenate([rates, np.linspace(rates[0], rates[-1], GRID_POINTS), peak, pressed])
    grid = np.unique(grid.clip(rates[0], rates[-1]))
    return GridBelief(grid, np.interp(grid, rates, weights))


def fit_across(study: Study) -> list[Rate]:
    """Estimate each of the config's rates, over all packs and by group."""
    overview, config, rates = study.overview, study.config, []
    for name, hits in overview.outcomes.items():
        groups = compare_rate(hits, overview.counted[name], config.rates[name].prior, config)
        rates.append(replace(estimate_rate(name, hits, config), groups=groups))
    return rates
