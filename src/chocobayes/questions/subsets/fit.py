"""The article's analysis: independent packs, its priors, and growing subsets of the packs."""

from dataclasses import dataclass, field
from functools import partial

from chocobayes.arrays import Parameters
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.sampler import TRACED_WALKERS
from chocobayes.ingest.product import Product
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.present.netcdf import netcdf
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.subsets.fits import Fit, Posterior, fit_models, subset_sizes
from chocobayes.questions.subsets.predictive import Predictive

PREDICTIVE_DRAWS = 1000  # enough to draw a curve


@dataclass(frozen=True)
class Article:
    """Its size does not grow with the number of packs."""

    prior: Prior
    fits: list[Fit]  # on each subset, by each model that suits it
    # The article's own model on all packs:
    predictive: Predictive
    warm_up: Parameters
    trace: Parameters
    # Each model's posterior on all packs, for later questions to reuse. These are not stored.
    posteriors: list[Posterior] = field(default_factory=list, init=False, compare=False)

    @property
    def normal_fits(self) -> list[Fit]:
        """The fits of the article's own model, one for each subset."""
        return [fit for fit in self.fits if fit.model == self.predictive.model]


def follow_article(product: Product, config: AnalysisConfig) -> tuple[Article, list[Posterior]]:
    """The analysis, and each model's posterior on all packs, with the article's own first."""
    readings = Readings(product.weights, product.steps)
    prior = Prior.of(product.weights, product.label, config.priors, product.prior)
    fits = []
    for n in subset_sizes(config.subset_sizes, readings.n):
        posteriors = fit_models(readings[:n], prior, config)
        fits += [posterior.fit for posterior in posteriors]
    own = posteriors[0]
    article = Article(
        prior=prior,
        fits=fits,
        predictive=Predictive.of(own).thinned(PREDICTIVE_DRAWS),
        warm_up={name: own.chains.warm_up[name] for name in own.model.reported},
        trace={name: own.chains.draws[name][:, :TRACED_WALKERS] for name in own.model.reported},
    )
    return article, posteriors


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> Article:
    """Fit the independent-packs models to each subset, and save the draws on all packs."""
    article, posteriors = follow_article(product, config)
    article.posteriors.extend(posteriors)
    analysis.draws["posterior"] = partial(netcdf, posteriors[0].chains)
    return article
