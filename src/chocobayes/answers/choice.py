"""Which model answers, and how well it describes the packs."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.stats import binom

from chocobayes.answers.predictive import Predictive
from chocobayes.arrays import Floats
from chocobayes.inference.fits import Posterior
from chocobayes.models.readings import Readings
from chocobayes.models.skewed import FEWEST_PACKS

STRONG_EVIDENCE = 20.0  # a Bayes factor (Kass and Raftery 1995)
TOLERATED_MISFIT = 0.05  # in share of packs, however many there are

Reason = Literal["few packs", "coarse scale", "not converged", "weak evidence", "strong evidence"]


@dataclass(frozen=True)
class Choice:
    model: str
    reason: Reason
    log_bayes_factor: float = np.nan  # skewed over normal


@dataclass(frozen=True)
class Check:
    """The share of packs under each of some weights: as observed, and as each model predicts."""

    n: int
    weights: Floats
    observed: Floats
    predicted: dict[str, Floats]

    def band(self, model: str, tails: tuple[float, float]) -> tuple[Floats, Floats]:
        """Where the observed shares would fall in a fresh sample of this size."""
        lower, upper = (binom.ppf(p, self.n, self.predicted[model]) / self.n for p in tails)
        return lower, upper

    def misfit(self, model: str) -> float:
        return float(np.abs(self.observed - self.predicted[model]).max())

    def passes(self, model: str) -> bool:
        """Within Kolmogorov's 5% bound, or too near to matter."""
        return self.misfit(model) <= max(1.36 / self.n**0.5, TOLERATED_MISFIT)


def choose(normal: Posterior, skewed: Posterior | None = None) -> Choice:
    if skewed is None:
        return Choice("normal", "few packs" if normal.fit.n < FEWEST_PACKS else "coarse scale")
    if not skewed.fit.converged:
        return Choice("normal", "not converged")
    # The models share their prior on the mean, so the ratio stands even where that is flat.
    log_factor = skewed.chains.log_evidence - normal.chains.log_evidence
    if log_factor < np.log(STRONG_EVIDENCE):
        return Choice("normal", "weak evidence", log_factor)
    return Choice("skewed", "strong evidence", log_factor)


def check(readings: Readings, predictives: list[Predictive]) -> Check:
    ordered, step = np.sort(readings.weights), float(np.median(readings.steps))
    shares = (1 + np.tanh(np.linspace(-1, 1, 60) * np.log(readings.n + 1) / 2)) / 2
    # Compare at the edges between scale steps, where rounding does not move any pack across.
    edges = np.unique(ordered[(shares * readings.n).astype(int)]) + step / 2
    edges = np.r_[ordered[0] - step / 2, edges]
    predicted = {p.kind.name: p.thinned(1000).cdf(edges) for p in predictives}
    return Check(readings.n, edges, np.searchsorted(ordered, edges) / readings.n, predicted)
