"""Fit one model to one set of packs by every method that it has, and to growing subsets."""

from dataclasses import dataclass
from itertools import count, takewhile

import numpy as np
from scipy.special import ndtr

from chocobayes.arrays import Parameters
from chocobayes.config import AnalysisConfig
from chocobayes.inference.exact import Exact
from chocobayes.inference.interval import Interval, tails
from chocobayes.inference.mle import normal_mle, skewed_mle
from chocobayes.inference.sampler import REPORTED, Chains, run
from chocobayes.models.normal import Normal
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.models.skewed import Skewed, can_show_shape

OUTLINE = ndtr(np.linspace(-2.8, 2.8, 29))  # quantiles that are enough to draw a posterior
LARGEST_GAP = 0.01  # in probability, between emcee's 90% interval ends and the exact ones


@dataclass(frozen=True)
class Fit:
    model: str
    n: int
    estimates: dict[str, dict[str, Interval]]  # by method, then parameter
    outline: Parameters  # emcee's quantiles at OUTLINE
    ess: dict[str, float]
    r_hat: dict[str, float]
    converged: bool
    log_evidence: float
    gap: float  # NaN where there is no exact solution
    agrees: bool

    @property
    def best(self) -> dict[str, Interval]:
        """The Bayesian estimates, free of sampling noise where they can be."""
        return self.estimates.get("exact", self.estimates["emcee"])


@dataclass(frozen=True)
class Posterior:
    """A fit with all that it was made from. Too large to keep for every subset."""

    model: Normal | Skewed
    fit: Fit
    chains: Chains
    exact: Exact | None

    def chance_mean_below(self, weight: float) -> float:
        if self.exact:
            return self.exact.cdf("mean", weight)
        means = self.chains.draws["mean"]
        return (np.count_nonzero(means < weight) + 0.5) / (means.size + 1)


def subset_sizes(sizes: list[int], n: int) -> list[int]:
    """`sizes`, continued by 50, 100, 200, 500, …, and ending with all n packs."""
    rounds = takewhile(lambda size: size < n, (m * 10**k for k in count(1) for m in (5, 10, 20)))
    later = {size for size in rounds if size > max(sizes, default=0)}
    return sorted({size for size in sizes if size < n} | later | {n})


def fit_models(readings: Readings, prior: Prior, config: AnalysisConfig) -> list[Posterior]:
    """The normal model, then the skewed one if the packs can show a shape."""
    kinds: list[type[Normal | Skewed]] = [Normal, Skewed] if can_show_shape(readings) else [Normal]
    return [fit_model(kind(readings, prior), config) for kind in kinds]


def fit_model(model: Normal | Skewed, config: AnalysisConfig) -> Posterior:
    mass = config.credible_mass
    chains = run(model, config.sampler, config.seed)
    ordered = {name: np.sort(chains.draws[name], axis=None) for name in REPORTED}
    sampled = {name: Interval.of(draws, mass) for name, draws in ordered.items()}
    outline = {name: draws[(OUTLINE * len(draws)).astype(int)] for name, draws in ordered.items()}
    exact, log_evidence, gap = None, chains.log_evidence, np.nan
    if isinstance(model, Normal):
        exact = Exact(model)
        solved = {name: exact.interval(name, mass) for name in REPORTED}
        estimates = {"mle": normal_mle(model.readings, mass), "emcee": sampled, "exact": solved}
        log_evidence = exact.log_evidence
        gap = max(
            abs(exact.cdf(name, end) - tail)
            for name in REPORTED
            for end, tail in zip(sampled[name][1:], tails(mass), strict=True)
        )
    else:
        estimates = {"mle": skewed_mle(model, mass), "emcee": sampled}
    # Sampling noise in a quantile grows towards the middle, so narrower intervals get more room.
    agrees = not gap > LARGEST_GAP * max(1, ((1 - mass**2) / (1 - 0.9**2)) ** 0.5)
    fit = Fit(
        model.name,
        model.readings.n,
        estimates,
        outline,
        chains.ess,
        chains.r_hat,
        chains.converged and agrees,
        log_evidence if model.prior.proper else np.nan,
        gap,
        agrees,
    )
    return Posterior(model, fit, chains, exact)
