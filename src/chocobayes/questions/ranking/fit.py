"""Where each product stands against its label, and which stand first and last."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from chocobayes.arrays import Array
from chocobayes.questions.analysis import Analysis

Standing = Literal["over", "under", "unclear", "queried", "no label"]

ROUNDS = 4000  # of drawing a margin for every product, to see which comes first
MOST_CONTENDERS = 3


@dataclass(frozen=True)
class Ranking:
    ranked: list[Analysis]  # largest margin first
    queried: list[Analysis]  # their labels look mistyped, so they have no rank
    unlabelled: list[Analysis]  # largest first
    # The few products of which one is credibly first, or last. Empty where the data cannot say.
    first: list[Analysis]
    last: list[Analysis]

    @property
    def in_order(self) -> list[Analysis]:
        return self.ranked + self.queried + self.unlabelled


def standing(analysis: Analysis) -> Standing:
    below = analysis.answer.chance_mean_below_label
    if below is None:
        return "no label"
    if analysis.answer.queries.label:
        return "queried"
    if abs(below - 0.5) <= analysis.mass / 2:
        return "unclear"
    return "under" if below > 0.5 else "over"


def rank(analyses: list[Analysis]) -> Ranking:
    largest_first = sorted(analyses, key=lambda a: -a.answer.mean.estimate / (a.label or 1))
    ranked = [a for a in largest_first if standing(a) in ("over", "under", "unclear")]
    first, last = [], []
    if len(ranked) > 1:
        ratios = np.array([a.answer.mean_quantiles / a.label for a in ranked if a.label])
        # The posteriors are independent, so each product's quantiles are drawn on their own.
        picks = np.random.default_rng(0).integers(ratios.shape[1], size=(len(ranked), ROUNDS))
        rounds = np.take_along_axis(ratios, picks, axis=1)
        first = _contenders(ranked, rounds.argmax(axis=0))
        last = _contenders(ranked, rounds.argmin(axis=0))
    return Ranking(
        ranked=ranked,
        queried=[a for a in analyses if standing(a) == "queried"],
        unlabelled=[a for a in largest_first if standing(a) == "no label"],
        first=first,
        last=last,
    )


def _contenders(ranked: list[Analysis], winners: Array) -> list[Analysis]:
    """The fewest products that between them win credibly often, if they are a select few."""
    shares = np.bincount(winners, minlength=len(ranked)) / len(winners)
    order = np.argsort(-shares, kind="stable")
    # As for a label, the interval must exclude the alternative: 95% for a 90% interval.
    needed = int(np.searchsorted(np.cumsum(shares[order]), (1 + ranked[0].mass) / 2)) + 1
    contenders = [ranked[i] for i in order[:needed]]
    select = needed <= min(MOST_CONTENDERS, max(len(ranked) // 3, 1))
    return contenders if select and all(a.answer.converged for a in contenders) else []
