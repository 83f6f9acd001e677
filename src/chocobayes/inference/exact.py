"""The posterior of a mean and an sd by quadrature, with no sampling.

The joint posterior is cut into slices, one for each log sd on an even grid. Each slice gives the
mean's distribution at that sd, and Simpson's rule integrates across the slices.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.integrate import cumulative_simpson, simpson
from scipy.optimize import brentq
from scipy.special import ndtr

from chocobayes.arrays import Floats
from chocobayes.inference.interval import Interval, tails

MOST_SDS = 8.0  # sds of the mean, beyond which a slice has no mass

NODES = 17
NEGLIGIBLE = 20.0  # in log density, below the peak
MOST_ZOOMS = 20
_PLACES = np.linspace(0, 1, NODES)


@dataclass(frozen=True)
class NormalSlices:
    """Slices of a posterior in which the mean is normal given the sd."""

    log_sd: Floats
    log_mass: Floats  # the density of log sd, with the mean integrated out
    centres: Floats
    scales: Floats

    def cdfs(self, mean: float) -> Floats:
        """Return the probability in each slice that the mean is under this value."""
        return ndtr((mean - self.centres) / self.scales)


@dataclass(frozen=True)
class Slices:
    """Slices of any posterior, each a row of evenly spaced means with the joint density there."""

    log_sd: Floats
    means: Floats
    log_density: Floats

    @cached_property
    def log_mass(self) -> Floats:
        """Each row's integral, as a density in log sd."""
        # The highest node's share of its row tells how much the whole row holds.
        log_sums = self.log_density.max(axis=-1) - np.log(self.shares.max(axis=-1))
        return log_sums + np.log(self._spacings) + self.log_sd

    @cached_property
    def shares(self) -> Floats:
        """The distribution of the mean along each row."""
        density = np.exp(self.log_density - self.log_density.max(axis=-1, keepdims=True))
        return density / density.sum(axis=-1, keepdims=True)

    @cached_property
    def centres(self) -> Floats:
        """The expected value of the mean in each row."""
        return (self.shares * self.means).sum(axis=-1)

    @cached_property
    def scales(self) -> Floats:
        """The standard deviation of the mean in each row."""
        variances = (self.shares * (self.means - self.centres[:, None]) ** 2).sum(axis=-1)
        return np.maximum(np.sqrt(variances), np.spacing(np.abs(self.centres)))

    def moments_at(self, sd: Floats) -> tuple[Floats, Floats]:
        """Return the mean's centre and scale at any sd, interpolated between the rows."""
        log_sd = np.log(sd)
        centre = np.interp(log_sd, self.log_sd, self.centres)
        return centre, np.interp(log_sd, self.log_sd, self.scales)

    def cdfs(self, mean: float) -> Floats:
        """Return the probability in each slice that the mean is under this value."""
        places = (mean - self.means[:, 0]) / self._spacings
        return _between_nodes(self._running_shares, self.shares, places)

    @cached_property
    def _spacings(self) -> Floats:
        return (self.means[:, -1] - self.means[:, 0]) / (self.means.shape[-1] - 1)

    @cached_property
    def _running_shares(self) -> Floats:
        """The trapezoid rule with its end correction (Euler-Maclaurin), along each row."""
        shares = self.shares
        return shares.cumsum(axis=-1) - shares / 2 - np.gradient(shares, axis=-1) / 12


class Exact:
    """The marginal posteriors of `mean` and `sd`, and the log evidence."""

    def __init__(self, slices: Slices | NormalSlices) -> None:
        self._slices = slices
        self._spacing = slices.log_sd[1] - slices.log_sd[0]
        highest = slices.log_mass.max()
        heights = np.exp(slices.log_mass - highest)
        integrals = cumulative_simpson(heights, initial=0)
        total = integrals[-1]
        self.log_evidence = float(highest + np.log(total * self._spacing))
        self._heights, self._integrals = heights / total, integrals / total

    def interval(self, parameter: str, mass: float) -> Interval:
        """Return the posterior mean, with the equal-tailed interval that holds `mass`."""
        values = self._slices.centres if parameter == "mean" else np.exp(self._slices.log_sd)
        lower, upper = (self.quantile(parameter, tail) for tail in tails(mass))
        return Interval(self._average(values), lower, upper)

    def cdf(self, parameter: str, value: float) -> float:
        """Return the probability that the parameter is under this value."""
        if parameter == "mean":
            return self._average(self._slices.cdfs(value))
        place = (np.log([value]) - self._slices.log_sd[0]) / self._spacing
        return float(_between_nodes(self._integrals[None], self._heights[None], place)[0])

    def quantile(self, parameter: str, probability: float) -> float:
        """Return the value that the parameter is under with this probability."""
        lower, upper = self._bracket(parameter, probability)
        return float(brentq(lambda x: self.cdf(parameter, x) - probability, lower, upper))

    def _average(self, values: Floats) -> float:
        """Return the posterior mean of something that has a value for each slice."""
        return float(simpson(self._heights * values))

    def _bracket(self, parameter: str, probability: float) -> Floats:
        slices = self._slices
        if parameter == "sd":
            node = np.searchsorted(self._integrals, probability)
            return np.exp(slices.log_sd[node] + self._spacing * np.array([-2, 1]))
        half_width = MOST_SDS * slices.scales.max()
        return np.array([slices.centres.min() - half_width, slices.centres.max() + half_width])


def zoom(
    log_density: Callable[[Floats], Floats], lower: Floats, upper: Floats
) -> tuple[Floats, Floats]:
    """Narrow each of the brackets [lower, upper] to where its density is not negligible.

    `log_density` is given an array with a row of points for each bracket.
    """
    rows = np.arange(len(lower))
    for _ in range(MOST_ZOOMS):
        points = lower[:, None] + (upper - lower)[:, None] * _PLACES
        values = log_density(points)
        inside = values >= values.max(axis=-1, keepdims=True) - NEGLIGIBLE
        first = np.maximum(inside.argmax(axis=-1) - 1, 0)
        last = np.minimum(NODES - inside[:, ::-1].argmax(axis=-1), NODES - 1)
        lower, upper = points[rows, first], points[rows, last]
        if (last - first >= NODES // 2).all():
            break
    return lower, upper


def _between_nodes(integrals: Floats, heights: Floats, places: Floats) -> Floats:
    """Interpolate each row's running integral at its own place, counted in nodes from the first.

    This is cubic Hermite interpolation, with the heights as slopes. scipy's would evaluate every
    row at every place.
    """
    rows, nodes = np.arange(len(places)), heights.shape[-1]
    before = np.minimum(np.maximum(places, 0), nodes - 2).astype(int)
    past = np.minimum(np.maximum(places - before, 0), 1)
    start, rise = integrals[rows, before], integrals[rows, before + 1] - integrals[rows, before]
    bend = (1 - past) * (heights[rows, before] - rise) - past * (heights[rows, before + 1] - rise)
    return start + past * (rise + (1 - past) * bend)
