"""The independent-packs model with normal weights: each is drawn from Normal(mean, sd).

With its default priors this is the model of Yoichi Tokita's article on the blog ChocoBall
Statistics (chocolate-ball.hatenablog.com).
"""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from scipy.special import chdtri, softmax, stdtrit

from chocobayes.arrays import Floats, Parameters
from chocobayes.inference.exact import MOST_SDS, NODES, Exact, NormalSlices, Slices, zoom
from chocobayes.inference.interval import Interval, tails
from chocobayes.models.base import LOG_ROOT_TWO_PI, Model

# Grids have an odd number of nodes, for Simpson's rule.
FINE_SDS = 513  # for fine readings, where a node costs next to nothing
BELL_GRID = 97, 49  # sds by means, for coarse readings
ODD_GRID = 257, 97  # the same, where the posterior has a funnel or a flat top
BELL_PACKS = 10  # with fewer there is a funnel
# How far under the readings' own spread the log sd may lie. Where they show none, the density of
# log sd falls only as the sd does, so that range leaves out a millionth of the mass.
DEPTH, DEPTH_WITHOUT_SPREAD = 8.0, 14.0
NEAR_BOUND = 1 - 1e-12  # of sd_max: the highest sd on a grid, which float error cannot push over


class Normal(Model):
    """The model in which packs are independent and normal.

    Its coordinates are the mean, standardised given the sd, and the logit of sd / sd_max.

    Standardising removes the funnel that the posterior has with three packs or fewer.
    """

    name = "normal"
    walkers = 256
    refits = 0  # it starts from the exact moments

    @staticmethod
    def score(weight: Floats, parameters: Parameters) -> tuple[Floats, Floats]:
        """Return the weight's z-score, and the log of its slope against the weight."""
        return (weight - parameters["mean"]) / parameters["sd"], -np.log(parameters["sd"])

    def log_likelihood(self, parameters: Parameters) -> Floats:
        """Return the log likelihood, from sufficient statistics unless rounding matters."""
        readings = self.readings
        if readings.coarse:
            return super().log_likelihood(parameters)
        mean, sd = parameters["mean"], parameters["sd"]
        squares = (readings.sd**2 + (readings.mean - mean) ** 2) / (sd * sd)
        return -readings.n * (0.5 * squares + np.log(sd) + LOG_ROOT_TWO_PI)

    def maximum_likelihood(self, mass: float) -> dict[str, Interval]:
        """Return the textbook t and chi-square intervals, on the readings as they stand.

        They are empty where the readings show no spread.
        """
        n, mean, sd = self.readings.n, self.readings.mean, self.readings.sd
        if sd == 0:
            return {"mean": Interval(mean), "sd": Interval(sd)}
        half_width = stdtrit(n - 1, tails(mass)[1]) * sd / (n - 1) ** 0.5
        lower, upper = sd * np.sqrt(n / chdtri(n - 1, tails(mass)))
        return {
            "mean": Interval(mean, mean - half_width, mean + half_width),
            "sd": Interval(sd, lower, upper),
        }

    def exact(self) -> Exact:
        """Return the posterior by quadrature."""
        return Exact(self.profile)

    def log_joint(self, mean: Floats, sd: Floats) -> Floats:
        """Return the log of prior times likelihood, as a density in the mean and the sd."""
        return self.prior.log_density(mean, sd) + self.log_likelihood({"mean": mean, "sd": sd})

    def parameters(self, coordinates: Floats) -> Parameters:
        """Convert coordinates to the mean and the sd."""
        return self._transform(coordinates)[0]

    def log_posterior(self, coordinates: Floats) -> Floats:
        """Return the log of prior times likelihood, as a density in the coordinates."""
        parameters, scale = self._transform(coordinates)
        share = parameters["sd"] / self.prior.sd_max
        log_jacobian = np.log(scale * parameters["sd"] * share) - coordinates[..., 1]
        return self.log_joint(**parameters) + log_jacobian

    def start(self) -> tuple[Floats, Floats]:
        """Return the posterior's centre and covariance in the coordinates, by quadrature."""
        # Packs far from their label leave two peaks: a large sd, or a mean that defies its prior.
        # Walkers scattered by the readings' own sd would find only the second.
        # The moments are taken between the nodes, since the last may be at sd_max, whose logit is
        # infinite.
        log_sd, mass = self.profile.log_sd, softmax(self.profile.log_mass)
        log_shares = (log_sd[1:] + log_sd[:-1]) / 2 - np.log(self.prior.sd_max)
        logits, weights = log_shares - np.log(-np.expm1(log_shares)), mass[1:] + mass[:-1]
        centre = np.average(logits, weights=weights)
        variance = np.average((logits - centre) ** 2, weights=weights)
        return np.array([0.0, centre]), np.diag([1.0, variance])

    def conjugate(self, sd: Floats) -> tuple[Floats, Floats]:
        """Return the mean's posterior centre and sd given `sd`, taking the readings as exact."""
        of_prior = self.prior.mean_sd**-2
        variance = 1 / (of_prior + self.readings.n / (sd * sd))
        pull = (self.prior.centre - self.readings.mean) * of_prior
        return self.readings.mean + pull * variance, np.sqrt(variance)

    @cached_property
    def profile(self) -> Slices | NormalSlices:
        """A grid of log sd, with the posterior's mass and the mean's distribution at each."""
        if self.readings.coarse:
            return self.slices
        log_sd = self._log_sd_grid(lambda at: self._conjugate_slices(at).log_mass, FINE_SDS)
        return self._conjugate_slices(log_sd)

    @cached_property
    def slices(self) -> Slices:
        """The posterior on a grid of means and sds, which coarse readings need."""
        is_bell = self.readings.n >= BELL_PACKS and not self.readings.hides_spread
        sds, means = BELL_GRID if is_bell else ODD_GRID
        log_sd = self._log_sd_grid(lambda at: self._slices_at(at, NODES).log_mass, sds)
        return self._slices_at(log_sd, means)

    def _log_sd_grid(self, log_mass: Callable[[Floats], Floats], nodes: int) -> Floats:
        """Return even steps across the log sds where `log_mass` is not negligible."""
        readings = self.readings
        top = np.log(self.prior.sd_max * NEAR_BOUND)
        log_spread = np.log(readings.sd**2 + readings.rounding_variance) / 2
        depth = DEPTH_WITHOUT_SPREAD if readings.hides_spread or readings.n == 1 else DEPTH
        bottom = min(log_spread, top) - depth
        [lower], [upper] = zoom(
            lambda at: log_mass(at[0])[None], np.array([bottom]), np.array([top])
        )
        return np.linspace(lower, upper, nodes)

    def _conjugate_slices(self, log_sd: Floats) -> NormalSlices:
        sd = np.exp(log_sd)
        centres, scales = self.conjugate(sd)
        # A normal curve's area is its peak times its width; and d(sd) = sd · d(log sd).
        log_area = self.log_joint(centres, sd) + np.log(scales) + LOG_ROOT_TWO_PI
        return NormalSlices(log_sd, log_area + log_sd, centres, scales)

    def _slices_at(self, log_sd: Floats, nodes: int) -> Slices:
        """Tabulate each log sd's slice at `nodes` means, where its density is not negligible."""
        sd = np.exp(log_sd)

        def log_density(means: Floats) -> Floats:
            return self.log_joint(means, sd[:, None])

        # Rounding moves the mean by less than a step from where fine readings would put it.
        centres, scales = self.conjugate(sd)
        half_width = MOST_SDS * scales + self.readings.cells.steps.max()
        lower, upper = zoom(log_density, centres - half_width, centres + half_width)
        # Far from the peak a bracket may shrink below the spacing of floats.
        upper = np.maximum(upper, lower + 4 * np.spacing(np.abs(lower)))
        means = np.linspace(lower, upper, nodes, axis=-1)
        return Slices(log_sd, means, log_density(means))

    def _transform(self, coordinates: Floats) -> tuple[Parameters, Floats]:
        """Return the parameters, and the scale by which the mean was standardised."""
        sd = self.prior.sd_max / (1 + np.exp(-coordinates[..., 1]))
        centre, scale = self.slices.moments_at(sd) if self.readings.coarse else self.conjugate(sd)
        return {"mean": centre + scale * coordinates[..., 0], "sd": sd}, scale
