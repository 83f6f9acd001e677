"""Rank the products by their margin over the label, and say how settled the order is."""

from dataclasses import dataclass

import numpy as np

from chocobayes.inference.interval import tails
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study

ROUNDS = 4000  # of drawing a margin for every product, to see which comes first


@dataclass(frozen=True)
class Ranking:
    """The names of the products in order, leaving out any whose label has been replaced."""

    ranked: list[str]  # largest margin first
    queried: list[str]  # their labels look mistyped, so they have no rank
    unlabelled: list[str]  # largest first
    first_is_settled: bool
    last_is_settled: bool
    credibly_above: dict[str, list[str]]  # for each ranked product, those that it is above

    @property
    def current(self) -> list[str]:
        """All the products that are on sale, in the order in which the report tells them."""
        return self.ranked + self.queried + self.unlabelled

    def analyses(self, study: Study) -> list[list[Analysis]]:
        """Return the analyses of the ranked, the queried and the unlabelled products."""
        kinds = self.ranked, self.queried, self.unlabelled
        return [[study.named[name] for name in names] for names in kinds]


def fit_across(study: Study) -> Ranking:
    """Rank the products that are on sale."""
    replaced = {change.old for change in study.labels}
    current = [a for a in study.analyses if a.name not in replaced]
    return rank(current, study.config.credible_mass)


def rank(analyses: list[Analysis], mass: float) -> Ranking:
    """Rank these products.

    A place or a difference is credible where its probability is what it takes for an interval of
    this mass to clear a label: 95% for a 90% interval.
    """
    ordered = sorted(analyses, key=lambda a: -a.answer.mean.estimate / (a.label or 1))
    ranked = [a for a in ordered if a.label and not a.answer.queries.label]
    ratios = np.array([a.answer.mean_quantiles / a.label for a in ranked if a.label])
    sure, first, last = tails(mass)[1], False, False
    if len(ranked) > 1:
        # The posteriors are independent, so each product's quantiles are drawn on their own.
        picks = np.random.default_rng(0).integers(ratios.shape[1], size=(len(ranked), ROUNDS))
        rounds = np.take_along_axis(ratios, picks, axis=1)
        first = bool(np.mean(rounds.argmax(axis=0) == 0) >= sure)
        last = bool(np.mean(rounds.argmin(axis=0) == len(ranked) - 1) >= sure)
    above = {}
    for analysis, own in zip(ranked, ratios, strict=True):
        chances = 1 - np.searchsorted(own, ratios).mean(axis=1) / len(own)
        above[analysis.name] = [ranked[i].name for i in np.flatnonzero(chances > sure)]
    return Ranking(
        ranked=[a.name for a in ranked],
        queried=[a.name for a in ordered if a.label and a.answer.queries.label],
        unlabelled=[a.name for a in ordered if not a.label],
        first_is_settled=first,
        last_is_settled=last,
        credibly_above=above,
    )
