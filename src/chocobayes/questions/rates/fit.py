"""How often a yes-or-no fact holds of a pack, and how many packs it takes to collect some.

A pack of which the fact holds, such as one with a prize, is a hit.
"""

from bisect import bisect_left
from dataclasses import dataclass, field, replace

import numpy as np

from chocobayes.arrays import Array
from chocobayes.config.keys import Config, RatePrior
from chocobayes.inference.interval import Interval
from chocobayes.questions.groups.comparison import Comparison
from chocobayes.questions.groups.fit import compare_rate
from chocobayes.questions.rates.distributions import Distribution, interval_of, prior_of
from chocobayes.questions.study import Study

CHANCES = (0.5, 0.9)  # of collecting the hits that are wanted
MOST_PACKS = 10**12


@dataclass(frozen=True)
class RateStep:
    """A rate's posterior after the first n packs."""

    n: int
    hits: int
    posterior: Distribution
    interval: Interval
    marginal_likelihood: float


@dataclass(frozen=True)
class Rate:
    """One of the config's rates, estimated on growing subsets of the packs."""

    name: str
    prior: RatePrior
    steps: list[RateStep]
    packs_to_buy: dict[int, list[int | None]]  # by hits wanted, for each of CHANCES
    groups: list[Comparison] = field(default_factory=list)  # by each column of `compare_by`


def estimate_rate(name: str, outcomes: Array, config: Config) -> Rate:
    """Estimate a rate from `outcomes`, which has True for each hit, in the order of the packs."""
    entry, steps = config.rates[name], []
    for n in config.sizes_up_to(len(outcomes)):
        hits = int(np.count_nonzero(outcomes[:n]))
        prior = prior_of(entry.prior, hits, n)
        posterior = prior.after(hits, n)
        interval = interval_of(posterior, config.credible_mass)
        steps.append(RateStep(n, hits, posterior, interval, prior.marginal_likelihood(hits, n)))
    to_buy = {k: [packs_to_buy(posterior, k, chance) for chance in CHANCES] for k in entry.k}
    return Rate(name, entry.prior, steps, to_buy)


def packs_to_buy(posterior: Distribution, k: int, chance: float) -> int | None:
    """Return the fewest packs that give k hits with this chance, or None if no number does."""

    def enough(packs: int) -> bool:
        return posterior.chance_of(k, packs) >= chance - 1e-12

    most = k
    while not enough(most):
        if (most := 2 * most) > MOST_PACKS:
            return None
    return bisect_left(range(most), True, lo=max(k, most // 2), key=enough)


def fit_across(study: Study) -> list[Rate]:
    """Estimate each of the config's rates, over all packs and by group."""
    overview, config, rates = study.overview, study.config, []
    for name, hits in overview.outcomes.items():
        groups = compare_rate(hits, overview.counted[name], config.rates[name].prior, config)
        rates.append(replace(estimate_rate(name, hits, config), groups=groups))
    return rates
