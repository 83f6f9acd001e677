"""Choose the shape of single packs, normal or skewed, and check how well it describes them."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from scipy.special import bdtrik

from chocobayes.arrays import Array, Floats
from chocobayes.models.readings import Readings
from chocobayes.models.registry import MODELS
from chocobayes.questions.subsets.fits import Posterior
from chocobayes.questions.subsets.predictive import Predictive

STRONG_EVIDENCE = 20.0  # a Bayes factor (Kass and Raftery 1995)
KOLMOGOROV = 1.36  # over the root of n: the gap in shares that chance exceeds one time in 20
TOLERATED_MISFIT = 0.05  # in share of packs, however many there are

Reason = Literal["few packs", "coarse scale", "not converged", "weak evidence", "strong evidence"]


@dataclass(frozen=True)
class Choice:
    """The shape that is used for single packs, and why."""

    model: str
    reason: Reason
    log_bayes_factor: float = np.nan  # of the best other model over the normal one


@dataclass(frozen=True)
class Check:
    """The share of packs under each of some weights: as observed, and as each model predicts."""

    n: int
    effective_n: int  # packs of one lot are alike, so they tell less than independent ones
    weights: Floats
    observed: Floats
    predicted: dict[str, Floats]

    def band(self, model: str, tails: tuple[float, float]) -> tuple[Floats, Floats]:
        """Return where the observed shares would fall in a fresh sample."""
        shares = self.predicted[model].clip(1e-12, 1 - 1e-12)
        # The binomial's quantiles: its distribution, made smooth, is inverted and rounded up.
        lower, upper = (np.ceil(np.nan_to_num(bdtrik(p, self.effective_n, shares))) for p in tails)
        return lower / self.effective_n, upper / self.effective_n

    def misfit(self, model: str) -> float:
        """Return the largest gap between an observed share and the model's."""
        return float(np.abs(self.observed - self.predicted[model]).max())

    def passes(self, model: str) -> bool:
        """Say whether the misfit is within Kolmogorov's 5% bound, or too small to matter."""
        return self.misfit(model) <= max(KOLMOGOROV / self.effective_n**0.5, TOLERATED_MISFIT)


def choose(first: Posterior, *others: Posterior) -> Choice:
    """Choose the first, normal model, unless the evidence for another is strong."""
    name = first.model.name
    if not others:
        return Choice(name, MODELS[-1].objection(first.model.readings) or "weak evidence")
    if not (converged := [other.chains for other in others if other.fit.converged]):
        return Choice(name, "not converged")
    best = max(converged, key=lambda chains: chains.log_evidence)
    # The models share their prior on the mean, so the ratio stands even where that is flat.
    log_factor = best.log_evidence - first.chains.log_evidence
    if log_factor >= np.log(STRONG_EVIDENCE):  # which NaN is not
        return Choice(best.model, "strong evidence", log_factor)
    return Choice(name, "weak evidence", log_factor)


def check(
    readings: Readings, lot_sizes: Array, lot_share: float, predictives: list[Predictive]
) -> Check:
    """Compare readings with each predictive. `lot_share` is the lots' part of the variance."""
    mates = float(lot_sizes @ (lot_sizes - 1.0)) / readings.n  # in a pack's lot, on average
    effective_n = max(round(readings.n / (1 + mates * lot_share)), 1)
    ordered, step = np.sort(readings.weights), float(np.median(readings.steps))
    shares = (1 + np.tanh(np.linspace(-1, 1, 60) * np.log(readings.n + 1) / 2)) / 2
    # Compare at the edges between scale steps, where rounding does not move any pack across.
    edges = np.unique(ordered[(shares * readings.n).astype(int)]) + step / 2
    edges = np.r_[ordered[0] - step / 2, edges]
    predicted = {p.model: p.thinned(1000).cdf(edges) for p in predictives}
    observed = np.searchsorted(ordered, edges) / readings.n
    return Check(readings.n, effective_n, edges, observed, predicted)
