"""Net weights as Normal(mean, sd)."""

from functools import cached_property

import numpy as np
from scipy.special import chdtri, logit, softmax, stdtrit

from chocobayes.arrays import Floats, Parameters
from chocobayes.inference.exact import Exact, NormalSlices, Slices
from chocobayes.inference.interval import Interval, tails
from chocobayes.inference.quadrature import zoom
from chocobayes.models.base import LOG_ROOT_TWO_PI, Model


class Normal(Model):
    """Coordinates: the mean standardised given the sd, and the logit of sd / sd_max.

    Standardising removes the funnel that the posterior has with three packs or fewer.
    """

    name = "normal"

    @staticmethod
    def score(weight: Floats, parameters: Parameters) -> tuple[Floats, Floats]:
        return (weight - parameters["mean"]) / parameters["sd"], -np.log(parameters["sd"])

    def log_likelihood(self, parameters: Parameters) -> Floats:
        readings = self.readings
        if readings.coarse:
            return super().log_likelihood(parameters)
        mean, sd = parameters["mean"], parameters["sd"]
        squares = (readings.sd**2 + (readings.mean - mean) ** 2) / (sd * sd)
        return -readings.n * (0.5 * squares + np.log(sd) + LOG_ROOT_TWO_PI)

    def maximum_likelihood(self, mass: float) -> dict[str, Interval]:
        """The textbook t and chi-square intervals, on the readings as they stand.

        They are empty where the readings show no spread.
        """
        n, mean, sd = self.readings.n, self.readings.mean, self.readings.sd
        if sd == 0:
            return {"mean": Interval(mean), "sd": Interval(sd)}
        reach = stdtrit(n - 1, tails(mass)[1]) * sd / (n - 1) ** 0.5
        lower, upper = sd * np.sqrt(n / chdtri(n - 1, tails(mass)))
        return {
            "mean": Interval(mean, mean - reach, mean + reach),
            "sd": Interval(sd, lower, upper),
        }

    def exact(self) -> Exact:
        return Exact(self.profile)

    def log_joint(self, mean: Floats, sd: Floats) -> Floats:
        return self.prior.log_density(mean, sd) + self.log_likelihood({"mean": mean, "sd": sd})

    def parameters(self, coordinates: Floats) -> Parameters:
        return self._transform(coordinates)[0]

    def log_posterior(self, coordinates: Floats) -> Floats:
        parameters, scale = self._transform(coordinates)
        share = parameters["sd"] / self.prior.sd_max
        log_jacobian = np.log(scale * parameters["sd"] * share) - coordinates[..., 1]
        return self.log_joint(**parameters) + log_jacobian

    def start(self) -> tuple[Floats, Floats]:
        # Packs far from their label leave two peaks: a large sd, or a mean that defies its prior.
        # Walkers scattered by the readings' own sd would find only the second.
        log_sd, log_mass = self.profile.log_sd, self.profile.log_mass
        mass = softmax(log_mass)
        position = logit(np.minimum(np.exp(log_sd) / self.prior.sd_max, 0.99))
        centre = mass @ position
        return np.array([0.0, centre]), np.diag([1.0, mass @ (position - centre) ** 2 + 1e-12])

    def conjugate(self, sd: Floats) -> tuple[Floats, Floats]:
        """Centre and sd of the mean given `sd`, where it is normal: for fine readings."""
        of_prior = self.prior.mean_sd**-2
        variance = 1 / (of_prior + self.readings.n / (sd * sd))
        pull = (self.prior.centre - self.readings.mean) * of_prior
        return self.readings.mean + pull * variance, np.sqrt(variance)

    @cached_property
    def profile(self) -> Slices | NormalSlices:
        """A grid of log sd, with the posterior's mass and the mean's distribution at each."""
        if self.readings.coarse:
            return self.slices

        def log_mass(log_sd: Floats) -> Floats:  # a normal's peak times its width
            centre, scale = self.conjugate(sd := np.exp(log_sd))
            return self.log_joint(centre, sd) + np.log(scale) + LOG_ROOT_TWO_PI + log_sd

        lower, upper = zoom(log_mass, *self._log_sd_range())
        grid = np.linspace(lower[0], upper[0], 513)
        return NormalSlices(grid, log_mass(grid), *self.conjugate(np.exp(grid)))

    def _log_sd_range(self) -> tuple[Floats, Floats]:
        """A bracket that surely holds the posterior of log sd."""
        top = np.log(self.prior.sd_max) - 1e-12
        spread = (self.readings.sd**2 + self.readings.rounding_variance) ** 0.5
        may_be_tiny = self.readings.hides_spread or self.readings.n == 1
        return np.array([min(np.log(spread), top) - (14 if may_be_tiny else 8)]), np.array([top])

    @cached_property
    def slices(self) -> Slices:
        """The posterior on a grid that follows it: for coarse readings."""
        lower, upper = zoom(
            lambda log_sd: self._cut(log_sd[0], 17).log_mass[None], *self._log_sd_range()
        )
        wide = self.readings.hides_spread or self.readings.n < 10
        return self._cut(np.linspace(lower[0], upper[0], 257 if wide else 97), 97 if wide else 49)

    def _cut(self, log_sd: Floats, nodes: int) -> Slices:
        sd = np.exp(log_sd)
        centre, scale = self.conjugate(sd)
        reach = 8 * scale + self.readings.steps.max()
        lower, upper = zoom(
            lambda means: self.log_joint(means, sd[:, None]), centre - reach, centre + reach
        )
        # Far from the peak a bracket may shrink below the spacing of floats.
        upper = np.maximum(upper, lower + 4 * np.spacing(np.abs(lower)))
        means = np.linspace(lower, upper, nodes, axis=-1)
        return Slices(log_sd, means, self.log_joint(means, sd[:, None]))

    def _transform(self, coordinates: Floats) -> tuple[Parameters, Floats]:
        sd = self.prior.sd_max / (1 + np.exp(-coordinates[..., 1]))
        if self.readings.coarse:
            grid, centres, scales = (
                np.exp(self.slices.log_sd),
                self.slices.centres,
                self.slices.scales,
            )
            centre, scale = np.interp(sd, grid, centres), np.interp(sd, grid, scales)
        else:
            centre, scale = self.conjugate(sd)
        return {"mean": centre + scale * coordinates[..., 0], "sd": sd}, scale
