"""Everything that is worked out for one product."""

from dataclasses import dataclass

import numpy as np

from chocobayes.answers.answer import Answer, answer
from chocobayes.answers.changes import History, find_history
from chocobayes.answers.predictive import Predictive
from chocobayes.arrays import Floats, Parameters
from chocobayes.config import AnalysisConfig
from chocobayes.inference.fits import Fit, Posterior, fit_models, subset_sizes
from chocobayes.inference.interval import Interval
from chocobayes.inference.sampler import REPORTED, TRACED_WALKERS
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.packs.product import Product


@dataclass(frozen=True)
class Analysis:
    """Its size does not grow with the number of packs."""

    name: str
    note: str
    label: float | None
    mass: float
    n: int
    sample_mean: float
    sample_sd: float
    prior: Prior
    fits: list[Fit]  # of both models, on each subset
    history: History
    dates: dict[int, np.datetime64]  # of the packs where a level or a batch starts
    answer: Answer
    pieces: tuple[Floats, Floats]  # piece counts, and how often each was seen
    # The normal model on all packs:
    predictive: Predictive
    warm_up: Parameters
    trace: Parameters

    @property
    def margins(self) -> tuple[Interval, Interval] | None:
        """The mean over the label, in grams and in per cent."""
        if not (label := self.label):
            return None
        return self.answer.mean.against(label), self.answer.mean.against(label, label / 100)

    @property
    def normal_fits(self) -> list[Fit]:
        return [fit for fit in self.fits if fit.model == "normal"]


def analyse(product: Product, config: AnalysisConfig) -> tuple[Analysis, Posterior, Posterior]:
    """The analysis, the normal model's posterior on all packs, and the one behind the answers."""
    readings = Readings(product.weights, product.steps)
    prior = Prior.of(product.weights, product.label, config.priors)
    fits = []
    for n in subset_sizes(config.subset_sizes, readings.n):
        posteriors = fit_models(readings[:n], prior, config)
        fits += [posterior.fit for posterior in posteriors]
    normal = posteriors[0]
    history = find_history(product.weights, float(np.median(product.steps)), config.find_changes)
    if history.since:
        posteriors = fit_models(readings[history.since :], prior, config)
    result = answer(posteriors, product.label, config)
    values, counts = np.unique(product.pieces[~np.isnan(product.pieces)], return_counts=True)
    analysis = Analysis(
        name=product.name,
        note=product.note,
        label=product.label,
        mass=config.credible_mass,
        n=readings.n,
        sample_mean=readings.mean,
        sample_sd=readings.sd * (readings.n / (readings.n - 1)) ** 0.5
        if readings.n > 1
        else np.nan,
        prior=prior,
        fits=fits,
        history=history,
        dates={span.start: product.dates[span.start] for span in history.levels + history.batches},
        answer=result,
        pieces=(values, counts.astype(float)),
        predictive=Predictive.of(normal).thinned(1000),
        warm_up={name: normal.chains.warm_up[name] for name in REPORTED},
        trace={name: normal.chains.draws[name][:, :TRACED_WALKERS] for name in REPORTED},
    )
    return analysis, normal, next(p for p in posteriors if p.model.name == result.choice.model)
