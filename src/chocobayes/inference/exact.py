"""The normal model's posterior without sampling.

Given the sd, the mean is conjugate, which leaves one quadrature over log sd. With coarse readings
the mean is not conjugate, and a second quadrature takes the place of the closed form.
"""

import numpy as np
from scipy.integrate import cumulative_simpson
from scipy.interpolate import CubicHermiteSpline
from scipy.optimize import brentq
from scipy.special import ndtr

from chocobayes.inference.interval import Interval, tails
from chocobayes.models.normal import Normal


class Exact:
    """Marginal posteriors of `mean` and `sd`, and the log evidence."""

    def __init__(self, model: Normal) -> None:
        self._rows = model.slices if model.readings.coarse else None
        log_sd, log_mass = model.log_sd_profile
        if self._rows:
            shares, means = self._rows.shares, self._rows.means
            # The trapezoid rule with its end correction (Euler-Maclaurin), along each row.
            cdfs = shares.cumsum(axis=-1) - shares / 2 - np.gradient(shares, axis=-1) / 12
            self._row_cdfs = CubicHermiteSpline(
                np.linspace(0, 1, means.shape[1]), cdfs.T, shares.T * (means.shape[1] - 1)
            )
            self._centres = (shares * means).sum(axis=-1)
            self._mean_range = means.min(), means.max()
        else:
            self._centres, self._scales = model.conjugate(np.exp(log_sd))
            reach = 8 * self._scales.max()
            self._mean_range = self._centres.min() - reach, self._centres.max() + reach
        density = np.exp(log_mass - log_mass.max())
        cumulative = cumulative_simpson(density, dx=log_sd[1] - log_sd[0], initial=0)
        total = cumulative[-1]
        self.log_evidence = float(log_mass.max() + np.log(total))
        self._log_sd = log_sd
        self._log_sd_cdf = CubicHermiteSpline(log_sd, cumulative / total, density / total)
        self._shares = density * np.r_[1, np.tile([4, 2], len(density) // 2)[:-1], 1]  # Simpson
        self._shares /= self._shares.sum()

    def interval(self, parameter: str, mass: float) -> Interval:
        values = self._centres if parameter == "mean" else np.exp(self._log_sd)
        lower, upper = (self.quantile(parameter, tail) for tail in tails(mass))
        return Interval(float(self._shares @ values), lower, upper)

    def cdf(self, parameter: str, value: float) -> float:
        if parameter == "sd":
            return float(self._log_sd_cdf(np.clip(np.log(value), *self._log_sd[[0, -1]])))
        if self._rows is None:
            return float(self._shares @ ndtr((value - self._centres) / self._scales))
        means = self._rows.means
        along = np.clip((value - means[:, 0]) / np.ptp(means, axis=-1), 0, 1)
        return float(self._shares @ self._row_cdfs(along).diagonal())

    def quantile(self, parameter: str, probability: float) -> float:
        if parameter == "sd":
            ends = self._log_sd[[0, -1]]
            return float(np.exp(brentq(lambda x: self._log_sd_cdf(x) - probability, *ends)))
        return float(brentq(lambda x: self.cdf("mean", x) - probability, *self._mean_range))
