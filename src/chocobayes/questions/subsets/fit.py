"""Fit the independent-packs models to growing subsets of a product's packs."""

from dataclasses import dataclass, field
from functools import partial

from chocobayes.arrays import Parameters
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.sampler import TRACED_WALKERS, Chains
from chocobayes.ingest.product import Product
from chocobayes.models.predictive import Predictive
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.present.netcdf import netcdf_bytes
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.subsets.fits import Fit, Posterior, fit_models

PREDICTIVE_DRAWS = 1000  # enough to draw a curve


@dataclass(frozen=True)
class Subsets:
    """The fits of each subset by each model that suits it, and a few draws for the figures.

    `predictive`, `warm_up` and `trace` are from the normal model on all packs.
    """

    prior: Prior
    fits: list[Fit]
    predictive: Predictive
    warm_up: Parameters
    trace: Parameters
    # Each model's posterior on all packs, for later questions to reuse. These are not stored.
    posteriors: list[Posterior] = field(default_factory=list, init=False, compare=False)

    @property
    def normal_fits(self) -> list[Fit]:
        """The fits of the normal model, one for each subset."""
        return [fit for fit in self.fits if fit.model == self.predictive.model]


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> Subsets:
    """Fit each subset, and save the normal model's draws on all packs."""
    readings = Readings(product.weights, product.steps)
    prior = Prior.of(product.weights, product.label, config.priors, product.prior)
    fits = []
    for n in config.sizes_up_to(readings.n):
        posteriors = fit_models(readings[:n], prior, config)
        fits += [posterior.fit for posterior in posteriors]
    normal = posteriors[0]
    analysis.draws["posterior"] = partial(_draws_file, normal.chains)
    subsets = Subsets(
        prior=prior,
        fits=fits,
        predictive=Predictive(normal.model.name, normal.chains.draws).thinned(PREDICTIVE_DRAWS),
        warm_up=normal.chains.warm_up,
        trace={name: draws[:, :TRACED_WALKERS] for name, draws in normal.chains.draws.items()},
    )
    subsets.posteriors.extend(posteriors)
    return subsets


def _draws_file(chains: Chains) -> bytes:
    """Return posterior.nc, in which a chain is an ensemble with its walkers end to end."""
    ensembles, walkers, _draws = chains.draws["mean"].shape
    posterior = {
        name: (("chain", "draw"), draws.reshape(ensembles, -1))
        for name, draws in chains.draws.items()
    }
    return netcdf_bytes(
        {"posterior": posterior},
        inference_library="emcee",
        model=chains.model,
        packs=chains.packs,
        walkers=walkers,
        converged=int(chains.converged),
    )
