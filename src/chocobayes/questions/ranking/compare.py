"""Compare products by their margin over the label."""

from dataclasses import dataclass

import numpy as np

from chocobayes.inference.interval import Interval, tails
from chocobayes.questions.analysis import Analysis


@dataclass(frozen=True)
class Margin:
    name: str
    label: float
    packs: int
    per_cent: Interval
    credibly_above: list[str]


def compare(analyses: list[Analysis]) -> list[Margin]:
    """The products that have a label, largest margin first.

    One margin is credibly above another where the interval for their difference is above zero.
    """
    labelled = [(a, a.label) for a in analyses if a.label]
    labelled.sort(key=lambda pair: -pair[0].answer.mean.estimate / pair[1])
    quantiles = np.array([a.answer.mean_quantiles / label for a, label in labelled])
    margins = []
    for (analysis, label), own in zip(labelled, quantiles, strict=True):
        # The posteriors are independent, so the chance is the share of all pairs of quantiles.
        chances = 1 - np.searchsorted(own, quantiles).mean(axis=1) / len(own)
        below = [labelled[i][0].name for i in np.flatnonzero(chances > tails(analysis.mass)[1])]
        assert analysis.margins
        _, per_cent = analysis.margins
        margins.append(Margin(analysis.name, label, analysis.answer.packs, per_cent, below))
    return margins
