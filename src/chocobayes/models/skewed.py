"""Net weights as Johnson's SU distribution, which has skew and heavy tails.

With z standard normal and t² = skew² + tail²,

    weight = median + scale · (sinh(t z) + skew / t · (cosh(t z) − 1)) / t.

Skew and tail at zero give the normal, and tail alone at zero the lognormal. Johnson's own γ and δ
form a funnel near either; these parameters do not.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property

import numpy as np
from scipy.optimize import minimize
from scipy.special import betaln, expit, log_expit, stdtrit

from chocobayes.arrays import Floats, Parameters
from chocobayes.config import SamplerConfig
from chocobayes.inference.interval import Interval, tails
from chocobayes.models.base import Model

# The sd grows like exp(t²) at a given scale. Bounding t keeps it, and the mean, stable.
MOST_T = 1.4
SKEW_BETA, TAIL_BETA = 4, 3  # the priors' Beta(4, 4) and Beta(1, 3)
SHAPE_BOUND = 12.0  # on the logits, where a likelihood peaks at the edge of the family


class Skewed(Model):
    """Coordinates: the median and log scale, both standardised, and logits of skew and tail².

    Priors: the mean and sd as in the normal model, (1 + skew / MOST_T) / 2 ~ Beta(4, 4), and
    tail² / (MOST_T² − skew²) ~ Beta(1, 3).
    """

    name = "skewed"
    walkers = 96
    refits = 4
    steps = 56
    fewest_packs = 10
    fewest_distinct = 4

    def ess_target(self, config: SamplerConfig) -> int:
        return config.ess_skewed

    @staticmethod
    def score(weight: Floats, parameters: Parameters) -> tuple[Floats, Floats]:
        skew, tail, scale = parameters["skew"], parameters["tail"], parameters["scale"]
        t = np.hypot(skew, tail)
        slope = t * t / (scale * tail)
        sinh = (weight - parameters["median"]) * slope + skew / tail
        cosh = np.sqrt(sinh * sinh + 1)
        # np.arcsinh takes several times as long as this, which reuses the root.
        arcsinh = np.copysign(np.log(np.abs(sinh) + cosh), sinh)
        return (arcsinh - np.arcsinh(skew / tail)) / t, np.log((slope / t) / cosh)

    def parameters(self, coordinates: Floats) -> Parameters:
        centre, spread = self._standard
        a, b = coordinates[..., 2], coordinates[..., 3]
        median, scale = centre + spread * coordinates[..., 0], spread * np.exp(coordinates[..., 1])
        skew, tail = MOST_T * np.tanh(a / 2), MOST_T * np.sqrt(expit(b)) / np.cosh(a / 2)
        t2 = skew**2 + tail**2
        lean = skew**2 / t2
        variance = np.expm1(t2) * (np.exp(t2) * (1 + lean) + 1 - lean) / (2 * t2)
        return {
            "mean": median + scale * skew * np.expm1(t2 / 2) / t2,
            "sd": scale * np.sqrt(variance),
            "median": median,
            "scale": scale,
            "skew": skew,
            "tail": tail,
        }

    def log_posterior(self, coordinates: Floats) -> Floats:
        parameters = self.parameters(coordinates)
        mean, sd = parameters["mean"], parameters["sd"]
        a, b = coordinates[..., 2], coordinates[..., 3]
        of_skew, of_tail = (1 + (x - 1) / self.prior.shape_width for x in (SKEW_BETA, TAIL_BETA))
        return (
            self.log_likelihood(parameters)
            + self.prior.log_density(mean, sd)
            + np.log(self._standard[1] * sd)
            + of_skew * (log_expit(a) + log_expit(-a))
            + log_expit(b)
            + of_tail * log_expit(-b)
            - betaln(of_skew, of_skew)
            - betaln(1, of_tail)
        )

    def start(self) -> tuple[Floats, Floats]:
        # The sd's bound is a cliff that would stop the search, so step back from it afterwards.
        point, covariance = self.peak(
            Skewed(self.readings, replace(self.prior, sd_max=1e30)).log_posterior
        )
        point[1] -= np.log(np.maximum(self.parameters(point)["sd"] / (0.9 * self.prior.sd_max), 1))
        return point, covariance

    def maximum_likelihood(self, mass: float) -> dict[str, Interval]:
        """Wald intervals by the delta method, for the mean and for log sd."""
        point, covariance = self.likeliest
        shift = 1e-3
        near = self.parameters(point + shift * np.vstack([np.zeros(4), np.eye(4)]))
        multiple = stdtrit(self.readings.n - 4, tails(mass)[1])
        intervals = {}
        for name, values in (("mean", near["mean"]), ("sd", np.log(near["sd"]))):
            gradient = (values[1:] - values[0]) / shift
            reach = multiple * np.sqrt(gradient @ covariance @ gradient)
            ends = values[0] + np.array([0, -reach, reach])
            intervals[name] = Interval(*map(float, ends if name == "mean" else np.exp(ends)))
        return intervals

    @cached_property
    def likeliest(self) -> tuple[Floats, Floats]:
        """The coordinates where the likelihood is highest, and their covariance."""
        return self.peak(lambda at: self.log_likelihood(self.parameters(at)))

    def peak(self, log_density: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
        """Where a function of the coordinates is highest, and its inverse curvature there."""
        shifts = 1e-4 * np.vstack([np.zeros(4), np.eye(4), -np.eye(4)])

        first = np.array([0.0, 0.0, 0.0, -1.0])
        baseline = log_density(first)  # so that the unit of weight does not bear on when to stop

        def downhill(point: Floats) -> tuple[float, Floats]:
            values = np.minimum((baseline - log_density(point + shifts)) / self.readings.n, 1e12)
            return values[0], (values[1:5] - values[5:]) / 2e-4

        bounds = [(None, None), (-15, 5)] + 2 * [(-SHAPE_BOUND, SHAPE_BOUND)]
        options = {"ftol": 1e-5 / self.readings.n, "gtol": 1e-4 / self.readings.n}
        point = minimize(
            downhill, first, jac=True, method="L-BFGS-B", bounds=bounds, options=options
        ).x
        rows = [downhill(point + 10 * shift)[1] for shift in shifts[1:]]
        curvature = self.readings.n * (np.array(rows[:4]) - np.array(rows[4:])) / 2e-3
        values, vectors = np.linalg.eigh((curvature + curvature.T) / 2)
        return point, (vectors / np.maximum(np.abs(values), 1e-3)) @ vectors.T

    @cached_property
    def _standard(self) -> tuple[float, float]:
        low, middle, high = np.quantile(self.readings.weights, [0.25, 0.5, 0.75])
        return float(middle), float(max((high - low) / 1.349, self.readings.sd / 4))
