"""Check how well a shape describes the packs, by the share of them under each weight."""

from dataclasses import dataclass

import numpy as np
from scipy.special import bdtrik

from chocobayes.arrays import Array, Floats
from chocobayes.models.predictive import Predictive
from chocobayes.models.readings import Readings

KOLMOGOROV = 1.36  # over the root of n: the gap in shares that chance exceeds one time in 20
TOLERATED_MISFIT = 0.05  # in share of packs, however many there are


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
