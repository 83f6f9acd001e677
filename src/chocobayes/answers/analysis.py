"""Everything that is worked out for one product."""

from dataclasses import dataclass

import numpy as np

from chocobayes.answers.answer import Answer, answer
from chocobayes.answers.article import Article, follow_article
from chocobayes.answers.changes import History, find_history
from chocobayes.answers.fits import fit_models
from chocobayes.answers.occasions import Occasions
from chocobayes.answers.queries import Queries, find_queries
from chocobayes.arrays import Floats
from chocobayes.config import AnalysisConfig
from chocobayes.inference.interval import Interval
from chocobayes.inference.sampler import Chains
from chocobayes.models.readings import Readings
from chocobayes.packs.product import Product
from chocobayes.units import Unit


@dataclass(frozen=True)
class Analysis:
    """Its size does not grow with the number of packs."""

    name: str
    family: str
    note: str
    label: float | None
    label_text: str
    unit: Unit
    mass: float
    n: int
    sample_mean: float
    sample_sd: float
    article: Article
    history: History
    dates: dict[int, np.datetime64]  # of the packs where a level or a batch starts
    answer: Answer
    queries: Queries
    occasions: Occasions | None  # to find changes of label by; None if they are not looked for
    pieces: tuple[Floats, Floats]  # piece counts, and how often each was seen

    @property
    def margins(self) -> tuple[Interval, Interval] | None:
        """The mean over the label, in grams and in per cent."""
        if not (label := self.label):
            return None
        return self.answer.mean.against(label), self.answer.mean.against(label, label / 100)


def analyse(product: Product, config: AnalysisConfig) -> tuple[Analysis, Chains, Chains]:
    """The analysis, the article's draws on all packs, and the ones behind the answers."""
    readings = Readings(product.weights, product.steps)
    article, posteriors = follow_article(product, config)
    of_article = posteriors[0].chains
    history = find_history(product.weights, float(np.median(product.steps)), config.find_changes)
    if history.since:
        posteriors = fit_models(readings[history.since :], article.prior, config)
    result = answer(posteriors, product.label, config)
    values, counts = np.unique(product.pieces[~np.isnan(product.pieces)], return_counts=True)
    analysis = Analysis(
        name=product.name,
        family=product.family,
        note=product.note,
        label=product.label,
        label_text=product.label_text,
        unit=product.unit,
        mass=config.credible_mass,
        n=readings.n,
        sample_mean=readings.mean,
        sample_sd=readings.sd * (readings.n / (readings.n - 1)) ** 0.5
        if readings.n > 1
        else np.nan,
        article=article,
        history=history,
        dates={span.start: product.dates[span.start] for span in history.levels + history.batches},
        answer=result,
        queries=find_queries(product),
        occasions=Occasions.of(product) if config.find_changes else None,
        pieces=(values, counts.astype(float)),
    )
    chosen = next(p for p in posteriors if p.model.name == result.choice.model)
    return analysis, of_article, chosen.chains
