"""How packs scatter about their own lot's mean, out to the light tail that a packer must mind.

The shape is normal unless the packs show otherwise. Then it is fitted by the method of moments: a
lognormal for their skewness, with a heavier tail if their light side reaches further still.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import ndtri

from chocobayes.arrays import Array, Floats, midpoints
from chocobayes.models.skewed import NO_TAIL, lognormal_skew, standard_quantile

FEWEST_PACKS = 30  # to show any shape
COARSEST_STEP = 2.0  # in sds of the packs; a coarser scale shows no shape
# How many standard errors from the normal's a moment must lie, to count. The first is low, since a
# skew that a few hundred packs barely show still moves the lightest pack in 10,000 a long way.
SHOWS_SKEW, SHOWS_TAIL = 1.1, 2.0
SCORES = ndtri(midpoints(2000))


class Scatter(NamedTuple):
    """Draws of the packs' sd, and of the `skew` and `tail` of their shape."""

    sd: Floats
    skew: Floats
    tail: Floats

    @classmethod
    def normal(cls, sd: Floats) -> Self:
        """Return the scatter of normal packs."""
        return cls(sd, np.zeros_like(sd), np.full_like(sd, NO_TAIL))

    @property
    def has_light_tail(self) -> bool:
        """Whether the packs showed a longer tail of light ones than the normal has."""
        return bool(
            np.median(standard_quantile(SCORES[0], self.skew, self.tail)) < 1.01 * SCORES[0]
        )

    def resized(self, draws: int) -> "Scatter":
        """Return so many draws, by repeating these or leaving some out."""
        return Scatter(*(np.resize(values, draws) for values in self))

    def offset(self, score: Floats | float) -> Floats:
        """Return how far over its lot's mean the pack with this normal score is, in each draw."""
        return self.sd * standard_quantile(score, self.skew, self.tail)


def fit_scatter(residuals: Floats, own_part: Floats, n: Array, step: float, sd: Floats) -> Scatter:
    """Fit a shape to the packs' residuals from their lots' estimated means, for draws of the `sd`.

    Each of a lot's `n` packs has `own_part` of its noise in that estimate. So the residuals look
    more normal than the packs are, by a factor that is known for each cumulant.
    """
    if len(residuals) < FEWEST_PACKS or step >= COARSEST_STEP * residuals.std():
        return Scatter.normal(sd)
    left, rng = 1 - own_part, np.random.default_rng(0)
    kept_third = np.mean((left**3 - (n - 1) * own_part**3) / left**1.5)
    kept_fourth = np.mean((left**4 + (n - 1) * own_part**4) / left**2)
    scores = residuals / np.sqrt(left)
    scores = (scores - scores.mean()) / scores.std()
    root_n = np.sqrt(len(scores))
    skew, tail = Scatter.normal(sd)[1:]

    skewness = float(np.mean(scores * scores * scores))
    # Lots of two that differ greatly keep no sign of skew.
    if abs(skewness) > SHOWS_SKEW * 6**0.5 / root_n and kept_third > 0.25:
        # This is the standard error of the skewness of so many gamma-distributed packs.
        error = np.sqrt(6 + 9 * skewness**2 + 15 / 8 * skewness**4) / root_n
        skew = lognormal_skew(rng.normal(skewness, error, len(sd)) / kept_third)

    lognormal = standard_quantile(SCORES, lognormal_skew(np.array(min(skewness, 0))))
    excess = _light_kurtosis(scores) - max(_light_kurtosis(lognormal), 3)
    if excess > SHOWS_TAIL * 24**0.5 / root_n:
        # A symmetric Johnson SU has an excess kurtosis of (w² + 2w − 3) / 2, with w = exp(2 tail²).
        tail = np.full(len(sd), np.sqrt(np.log(np.sqrt(4 + 2 * excess / kept_fourth) - 1) / 2))
        skew = np.minimum(skew, 0)
    return Scatter(sd, skew, tail)


def _light_kurtosis(scores: Floats) -> float:
    """Return the kurtosis that standard scores would have if both sides were like the light one."""
    return 2 * float(np.mean(np.square(np.square(np.minimum(scores, 0)))))
