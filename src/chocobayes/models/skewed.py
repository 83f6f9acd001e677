"""Net weights as Johnson's SU distribution, which has skew and heavy tails.

With z standard normal and t² = skew² + tail²,

    weight = median + scale · (sinh(t z) + skew / t · (cosh(t z) − 1)) / t.

Skew and tail at zero give the normal, and tail alone at zero the lognormal. Johnson's own γ and δ
form a funnel near either; these parameters do not.
"""

from functools import cached_property

import numpy as np
from scipy.special import betaln, stdtrit

from chocobayes.arrays import Floats, Parameters
from chocobayes.config.keys import SamplerConfig
from chocobayes.inference.interval import Interval, tails
from chocobayes.inference.peak import find_peak
from chocobayes.models.base import Model

# The sd grows like exp(t²) at a given scale. Bounding t keeps it, and the mean, stable.
MOST_T = 1.4
SKEW_BETA, TAIL_BETA = 4, 3  # the priors' Beta(4, 4) and Beta(1, 3)

# The search for a peak starts from the readings' own median and spread, with a slight tail.
FIRST_GUESS = np.array([0.0, 0.0, 0.0, -1.0])
GUESSES = 17  # between the readings' mean and the prior's
# A likelihood often peaks at the family's edge, where a logit is infinite.
BOUNDS = [(None, None), (-20.0, 20.0), (-12.0, 12.0), (-12.0, 12.0)]
ROUGHLY = 1e-3  # in log density: near enough to the peak to scatter walkers about it
NUDGE = 1e-3  # of a coordinate, to see how the mean and sd follow it
IQR_OF_NORMAL = 1.349


class Skewed(Model):
    """Coordinates: the median in units of the scale, the log scale, and logits of skew and tail².

    Priors: the mean and sd as in the normal model, (1 + skew / MOST_T) / 2 ~ Beta(4, 4), and
    tail² / (MOST_T² − skew²) ~ Beta(1, 3).
    """

    name = "skewed"
    walkers = 192
    refits = 2
    steps = 28
    fewest_packs = 10
    fewest_distinct = 4

    def ess_target(self, config: SamplerConfig) -> int:
        return config.ess_skewed

    @staticmethod
    def score(weight: Floats, parameters: Parameters) -> tuple[Floats, Floats]:
        skew, tail, scale = parameters["skew"], parameters["tail"], parameters["scale"]
        t = np.sqrt(skew * skew + tail * tail)
        # The weight's formula is a shifted sinh(t z + asinh(skew / tail)). This undoes it.
        slope = t * t / (scale * tail)
        sinh = (weight - parameters["median"]) * slope + skew / tail
        cosh = np.sqrt(sinh * sinh + 1)
        # On most processors np.arcsinh takes several times as long as this, which reuses the root.
        arcsinh = np.copysign(np.log(np.abs(sinh) + cosh), sinh)
        return (arcsinh - np.arcsinh(skew / tail)) / t, np.log((slope / t) / cosh)

    def parameters(self, coordinates: Floats) -> Parameters:
        return self._transform(coordinates, self.prior.sd_max)[0]

    def log_posterior(self, coordinates: Floats) -> Floats:
        parameters, log_jacobian = self._transform(coordinates, self.prior.sd_max)
        return (
            self.log_likelihood(parameters)
            + self.prior.log_density(parameters["mean"], parameters["sd"])
            + log_jacobian
            + _log_beta_of_logit(coordinates[..., 2], SKEW_BETA, SKEW_BETA)
            + _log_beta_of_logit(coordinates[..., 3], 1, TAIL_BETA)
        )

    def start(self) -> tuple[Floats, Floats]:
        guesses = np.vstack([FIRST_GUESS, self._guesses_towards_prior()])
        best = guesses[self.log_posterior(guesses).argmax()]
        return find_peak(self.log_posterior, best, BOUNDS, self.packs, ROUGHLY)

    def maximum_likelihood(self, mass: float) -> dict[str, Interval]:
        """Wald intervals by the delta method, for the mean and for log sd."""

        def log_likelihood(coordinates: Floats) -> Floats:
            return self.log_likelihood(self._unbounded(coordinates))

        point, covariance = find_peak(log_likelihood, FIRST_GUESS, BOUNDS, self.packs)
        best, nudged = self._unbounded(point), self._unbounded(point + NUDGE * np.eye(len(point)))
        multiple = stdtrit(self.packs - len(point), tails(mass)[1])

        def wald(estimate: Floats, moved: Floats) -> Floats:
            slopes = (moved - estimate) / NUDGE
            reach = multiple * np.sqrt(slopes @ covariance @ slopes)
            return estimate + np.array([0, -reach, reach])

        mean = wald(best["mean"], nudged["mean"])
        sd = np.exp(wald(np.log(best["sd"]), np.log(nudged["sd"])))
        return {"mean": Interval(*mean.tolist()), "sd": Interval(*sd.tolist())}

    def _guesses_towards_prior(self) -> Floats:
        """Packs far from their label leave a second peak: a mean nearer to it, and a large sd."""
        centre, spread = self._standard
        means = np.linspace(self.readings.mean, self.prior.centre, GUESSES)
        sds = np.hypot(means - self.readings.mean, self.readings.sd)
        guesses = np.tile(FIRST_GUESS, (GUESSES, 1))
        guesses[:, 1] = np.log(sds / spread)
        guesses[:, 0] = (means - centre) / self.parameters(guesses)["scale"]
        return guesses

    def _unbounded(self, coordinates: Floats) -> Parameters:
        """The parameters for the likelihood alone, on which the prior's bound has no bearing."""
        return self._transform(coordinates, np.inf)[0]

    def _transform(self, coordinates: Floats, sd_max: float) -> tuple[Parameters, Floats]:
        """The parameters, and the log Jacobian from the first two coordinates to mean and sd."""
        skew = MOST_T * np.tanh(coordinates[..., 2] / 2)
        room = MOST_T / np.cosh(coordinates[..., 2] / 2)  # the root of MOST_T² − skew²
        tail = room / np.sqrt(1 + np.exp(-coordinates[..., 3]))
        unit_mean, unit_sd = mean_and_sd(skew, tail)
        centre, spread = self._standard
        free_scale = spread * np.exp(coordinates[..., 1])
        # Far under sd_max this is 1. Near it, it turns the bound from a cliff into a slope.
        squeeze = 1 / (1 + free_scale * unit_sd / sd_max)
        scale = free_scale * squeeze
        median, sd = centre + scale * coordinates[..., 0], scale * unit_sd
        parameters = {
            "mean": median + scale * unit_mean,
            "sd": sd,
            "median": median,
            "scale": scale,
            "skew": skew,
            "tail": tail,
        }
        return parameters, np.log(scale * sd * squeeze)

    @cached_property
    def _standard(self) -> tuple[float, float]:
        """A centre and spread of the readings, which a few wild ones do not move."""
        low, middle, high = np.quantile(self.readings.weights, [0.25, 0.5, 0.75])
        # The quartiles coincide where most packs read the same.
        return float(middle), float(max((high - low) / IQR_OF_NORMAL, self.readings.sd / 4))


def mean_and_sd(skew: Floats, tail: Floats) -> tuple[Floats, Floats]:
    """Of the weight's formula at a median of 0 and a scale of 1, from E exp(t z) = exp(t² / 2)."""
    t2 = skew * skew + tail * tail
    lean = skew * skew / t2
    variance = np.expm1(t2) * (np.exp(t2) * (1 + lean) + 1 - lean) / (2 * t2)
    return skew * np.expm1(t2 / 2) / t2, np.sqrt(variance)


def _log_beta_of_logit(logit: Floats, alpha: float, beta: float) -> Floats:
    """The log density of the logit of a Beta(alpha, beta) variable."""
    return alpha * logit - (alpha + beta) * np.log1p(np.exp(logit)) - betaln(alpha, beta)
