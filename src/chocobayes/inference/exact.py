"""A posterior of a mean and an sd without sampling: on a grid of log sd, the mean given each."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.integrate import cumulative_simpson
from scipy.interpolate import CubicHermiteSpline
from scipy.optimize import brentq
from scipy.special import logsumexp, ndtr

from chocobayes.arrays import Floats
from chocobayes.inference.interval import Interval, tails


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
        spacing = np.ptp(self.means, axis=-1) / (self.means.shape[-1] - 1)
        return logsumexp(self.log_density, axis=-1) + np.log(spacing) + self.log_sd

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

    def cdfs(self, mean: float) -> Floats:
        along = np.clip((mean - self.means[:, 0]) / np.ptp(self.means, axis=-1), 0, 1)
        return self._row_cdfs(along).diagonal()

    @cached_property
    def _row_cdfs(self) -> CubicHermiteSpline:
        shares, nodes = self.shares, self.means.shape[1]
        # The trapezoid rule with its end correction (Euler-Maclaurin), along each row.
        cdfs = shares.cumsum(axis=-1) - shares / 2 - np.gradient(shares, axis=-1) / 12
        return CubicHermiteSpline(np.linspace(0, 1, nodes), cdfs.T, shares.T * (nodes - 1))


class Exact:
    """Marginal posteriors of `mean` and `sd`, and the log evidence."""

    def __init__(self, slices: Slices | NormalSlices) -> None:
        self._slices = slices
        log_sd, log_mass = slices.log_sd, slices.log_mass
        reach = 8 * slices.scales.max()
        self._mean_range = slices.centres.min() - reach, slices.centres.max() + reach
        density = np.exp(log_mass - log_mass.max())
        cumulative = cumulative_simpson(density, dx=log_sd[1] - log_sd[0], initial=0)
        total = cumulative[-1]
        self.log_evidence = float(log_mass.max() + np.log(total))
        self._log_sd = log_sd
        self._log_sd_cdf = CubicHermiteSpline(log_sd, cumulative / total, density / total)
        self._shares = density * np.r_[1, np.tile([4, 2], len(density) // 2)[:-1], 1]  # Simpson
        self._shares /= self._shares.sum()

    def interval(self, parameter: str, mass: float) -> Interval:
        values = self._slices.centres if parameter == "mean" else np.exp(self._log_sd)
        lower, upper = (self.quantile(parameter, tail) for tail in tails(mass))
        return Interval(float(self._shares @ values), lower, upper)

    def cdf(self, parameter: str, value: float) -> float:
        if parameter == "sd":
            return float(self._log_sd_cdf(np.clip(np.log(value), *self._log_sd[[0, -1]])))
        return float(self._shares @ self._slices.cdfs(value))

    def quantile(self, parameter: str, probability: float) -> float:
        if parameter == "sd":
            ends = self._log_sd[[0, -1]]
            return float(np.exp(brentq(lambda x: self._log_sd_cdf(x) - probability, *ends)))
        return float(brentq(lambda x: self.cdf("mean", x) - probability, *self._mean_range))
