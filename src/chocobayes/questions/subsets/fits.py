"""Fit an independent-packs model to one set of packs, by every method that it has."""

from dataclasses import dataclass, replace

import numpy as np
from scipy.special import ndtr

from chocobayes.arrays import Parameters
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.diagnostics import Diagnostics
from chocobayes.inference.exact import Exact
from chocobayes.inference.interval import Interval, tails
from chocobayes.inference.sampler import Chains, run
from chocobayes.models.base import Model
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.models.registry import MODELS

OUTLINE = ndtr(np.linspace(-2.8, 2.8, 29))  # quantiles that are enough to draw a posterior
# emcee's interval ends may miss the exact ones by this much probability, or by this many Monte
# Carlo standard errors if that is more. The two are equal for a 90% interval at the default ESS.
LARGEST_GAP, MOST_ERRORS = 0.01, 4.6


@dataclass(frozen=True)
class Fit:
    """The estimates and checks of one model on the first n packs."""

    model: str
    n: int
    estimates: dict[str, dict[str, Interval]]  # by method, then parameter
    outline: Parameters  # emcee's quantiles at OUTLINE
    diagnostics: dict[str, Diagnostics]  # by parameter
    converged: bool
    log_evidence: float
    gap: float  # in probability, from emcee's interval ends to any exact ones, or else NaN
    agrees: bool

    @property
    def worst(self) -> Diagnostics:
        """The least ESS and the largest R-hat among the parameters."""
        ess, ess_tail, r_hat = np.array(list(self.diagnostics.values())).T
        return Diagnostics(ess.min(), ess_tail.min(), r_hat.max())

    @property
    def best(self) -> dict[str, Interval]:
        """The Bayesian estimates, free of sampling noise where they can be."""
        return self.estimates.get("exact", self.estimates["emcee"])


@dataclass(frozen=True)
class Posterior:
    """A fit with its model and its draws, which are too large to keep for every subset."""

    model: Model
    fit: Fit
    chains: Chains


def fit_models(readings: Readings, prior: Prior, config: AnalysisConfig) -> list[Posterior]:
    """Fit each model that suits the readings, the normal model first."""
    suited = [kind for kind in MODELS if kind.suits(readings)]
    return [fit_model(kind(readings, prior), config) for kind in suited]


def fit_model(model: Model, config: AnalysisConfig) -> Posterior:
    """Fit by maximum likelihood, emcee and quadrature, and compare the last two."""
    mass = config.credible_mass
    chains = run(model, config.sampler, config.seed)
    ordered = {name: np.sort(chains.draws[name], axis=None) for name in model.reported}
    sampled = {name: Interval.of(draws, mass) for name, draws in ordered.items()}
    outline = {name: draws[(OUTLINE * len(draws)).astype(int)] for name, draws in ordered.items()}
    estimates = {"mle": mle} if (mle := model.maximum_likelihood(mass)) else {}
    estimates["emcee"] = sampled
    log_evidence, gap, agrees = chains.log_evidence, np.nan, True
    if exact := model.exact():
        estimates["exact"] = {name: exact.interval(name, mass) for name in model.reported}
        log_evidence = exact.log_evidence
        gap = _gap(sampled, exact, mass)
        agrees = gap <= _largest_gap(mass, model.wanted_ess(config.sampler))  # which NaN is not
    chains = replace(chains, converged=chains.converged and agrees)
    fit = Fit(
        model=model.name,
        n=model.packs,
        estimates=estimates,
        outline=outline,
        diagnostics=chains.diagnostics,
        converged=chains.converged,
        log_evidence=log_evidence if model.prior.proper else np.nan,
        gap=gap,
        agrees=agrees,
    )
    return Posterior(model, fit, chains)


def _gap(sampled: dict[str, Interval], exact: Exact, mass: float) -> float:
    """Return the largest error in the probability beyond an end of emcee's intervals."""
    below = [[exact.cdf(name, end) for end in ends] for name, (_, *ends) in sampled.items()]
    return float(np.abs(np.subtract(below, tails(mass))).max())


def _largest_gap(mass: float, ess: int) -> float:
    """Return the largest gap that sampling noise can explain."""
    lower, upper = tails(mass)
    return max(LARGEST_GAP, MOST_ERRORS * (lower * upper / ess) ** 0.5)
