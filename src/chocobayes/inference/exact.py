"""A posterior of a mean and an sd without sampling: on a grid of log sd, the mean given each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtr

from chocobayes.arrays import Floats
from chocobayes.inference.interval import Interval, tails
from chocobayes.inference.quadrature import between_nodes, running_simpson, simpson_weights

REACH = 8.0  # sds of the mean, beyond which a slice has no mass


@dataclass(frozen=True)
class NormalSlices:
    """A posterior in which the mean is normal given the sd."""

    log_sd: Floats
    log_mass: Floats  # the density of log sd, with the mean integrated out
    centres: Floats
    scales: Floats

    def cdfs(self, mean: float) -> Floats:
        return ndtr((mean - self.centres) / self.scales)


@dataclass(frozen=True)
class Slices:
    """The joint density of the mean and sd cut at several sds: a row of means for each."""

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
        return (self.shares * self.means).sum(axis=-1)

    @cached_property
    def scales(self) -> Floats:
        variances = (self.shares * (self.means - self.centres[:, None]) ** 2).sum(axis=-1)
        return np.maximum(np.sqrt(variances), np.spacing(np.abs(self.centres)))

    def moments_at(self, sd: Floats) -> tuple[Floats, Floats]:
        """The mean's centre and scale at any sd, by straight lines between the rows."""
        # np.interp would search for each sd, in several times as long. The rows are evenly spaced.
        last = len(self.log_sd) - 1
        places = (np.log(sd) - self.log_sd[0]) * (last / (self.log_sd[-1] - self.log_sd[0]))
        rows = places.clip(0, last - 1).astype(int)
        past = (places - rows).clip(0, 1)
        centre, scale = (v[rows] + past * np.diff(v)[rows] for v in (self.centres, self.scales))
        return centre, scale

    def cdfs(self, mean: float) -> Floats:
        places = (mean - self.means[:, 0]) / self._spacings
        return between_nodes(self._running_shares, self.shares, places)

    @cached_property
    def _spacings(self) -> Floats:
        return (self.means[:, -1] - self.means[:, 0]) / (self.means.shape[-1] - 1)

    @cached_property
    def _running_shares(self) -> Floats:
        """The trapezoid rule with its end correction (Euler-Maclaurin), along each row."""
        shares = self.shares
        return shares.cumsum(axis=-1) - shares / 2 - np.gradient(shares, axis=-1) / 12


class Exact:
    """Marginal posteriors of `mean` and `sd`, and the log evidence."""

    def __init__(self, slices: Slices | NormalSlices) -> None:
        self._slices = slices
        self._spacing = slices.log_sd[1] - slices.log_sd[0]
        highest = slices.log_mass.max()
        heights = np.exp(slices.log_mass - highest)
        integrals = running_simpson(heights)
        total = integrals[-1]
        self.log_evidence = float(highest + np.log(total * self._spacing))
        self._heights, self._integrals = heights / total, integrals / total
        self._shares = self._heights * simpson_weights(len(heights))  # of the slices

    def interval(self, parameter: str, mass: float) -> Interval:
        values = self._slices.centres if parameter == "mean" else np.exp(self._slices.log_sd)
        lower, upper = (self.quantile(parameter, tail) for tail in tails(mass))
        return Interval(float(self._shares @ values), lower, upper)

    def cdf(self, parameter: str, value: float) -> float:
        if parameter == "mean":
            return float(self._shares @ self._slices.cdfs(value))
        place = (np.log([value]) - self._slices.log_sd[0]) / self._spacing
        return float(between_nodes(self._integrals[None], self._heights[None], place)[0])

    def quantile(self, parameter: str, probability: float) -> float:
        lower, upper = self._bracket(parameter, probability)
        return float(brentq(lambda x: self.cdf(parameter, x) - probability, lower, upper))

    def _bracket(self, parameter: str, probability: float) -> Floats:
        slices = self._slices
        if parameter == "sd":
            node = np.searchsorted(self._integrals, probability)
            return np.exp(slices.log_sd[node] + self._spacing * np.array([-2, 1]))
        reach = REACH * slices.scales.max()
        return np.array([slices.centres.min() - reach, slices.centres.max() + reach])
