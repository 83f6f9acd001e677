"""The steps of a Kalman filter, for many histories at once, which are on the last axis.

Covariances are in units of the total variance, so the gains do not depend on it.
"""

from typing import NamedTuple, Self

import numpy as np

from chocobayes.arrays import Floats
from chocobayes.models.level.dynamics import LEVEL, SLOPE, Shock

SEEN = np.array([1.0, 0.0, 1.0, 1.0])  # a weight shows all of the state but the slope
DIFFUSE = 1e7  # the variance of the first level, which stands for a flat prior


class State(NamedTuple):
    """The normal distribution of the state. Its methods change the arrays in place."""

    mean: Floats
    covariance: Floats

    @classmethod
    def unknown(cls, histories: int) -> Self:
        """Return the state before any pack was weighed."""
        covariance = np.zeros((4, 4, histories))
        covariance[LEVEL, LEVEL] = DIFFUSE
        return cls(np.zeros((4, histories)), covariance)

    def disturb(self, shock: Shock) -> None:
        """Apply a shock."""
        mean, covariance = self
        mean *= shock.kept
        covariance *= shock.kept * shock.kept[:, None]
        covariance[range(4), range(4)] += shock.variance

    def advance(self, gap: float) -> None:
        """Follow the slope over a gap."""
        mean, covariance = self
        mean[LEVEL] += gap * mean[SLOPE]
        covariance[LEVEL] += gap * covariance[SLOPE]
        covariance[:, LEVEL] += gap * covariance[:, SLOPE]

    def forecasts(self, shocks: Shock, gap: float) -> tuple[Floats, Floats]:
        """Return the mean and variance of what would be seen after each shock and the gap."""
        ahead = SEEN + gap * np.eye(4)[SLOPE]
        rows = shocks.kept.T * ahead
        pairs = (rows[:, :, None] * rows[:, None]).reshape(len(rows), -1)
        variances = pairs @ self.covariance.reshape(16, -1) + (ahead**2 @ shocks.variance)[:, None]
        return rows @ self.mean, variances

    def update(self, observed: Floats, noise: Floats) -> tuple[Floats, Floats]:
        """Take in an occasion's mean. Return the gain, and the error over its variance."""
        mean, covariance = self
        shared = SEEN @ covariance
        variance, error = SEEN @ shared + noise, observed - SEEN @ mean
        gain = shared / variance
        mean += gain * error
        covariance -= gain * shared[:, None]
        return gain, error / variance
