"""How packs scatter about their own lot's mean, out to the tail that a packer must mind.

The shape is the normal or the skewed model's, each as often as the evidence says. It is fitted to
the packs' distances from their lot's estimated mean. That estimate holds a part of every pack in
the lot, so the distances look more normal than the packs are, and the fit allows for it.
"""

from typing import NamedTuple, Self

import numpy as np
from scipy.special import expit, logit

from chocobayes.arrays import Array, Floats, Parameters, thinned
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.sampler import run
from chocobayes.models.normal import Normal
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.models.skewed import Skewed, mean_and_sd

# Low, since a skew too slight for a few hundred packs to show still moves the far tail a long way.
PRIOR_NORMAL = 0.1
NO_TAIL = 1e-6  # the normal, as near as the skewed model's formulas can come
PRIOR = Prior(centre=0.0, mean_sd=10.0, sd_max=10.0)  # for distances in units of their own sd
COARSEST_STEP = 2.0  # in those units; a coarser scale shows no shape
FINE_STEP = 0.1  # a finer one has no bearing on it, and exact readings are quicker to fit


class Scatter(NamedTuple):
    """Draws of the packs' sd, and of the skewed model's `skew` and `tail`."""

    sd: Floats
    skew: Floats
    tail: Floats

    @classmethod
    def normal(cls, sd: Floats) -> Self:
        return cls(sd, np.zeros_like(sd), np.full_like(sd, NO_TAIL))

    def without_tail(self) -> "Scatter":
        return self._replace(tail=np.full_like(self.tail, NO_TAIL))

    def resized(self, draws: int) -> "Scatter":
        return Scatter(*(np.resize(values, draws) for values in self))

    def offset(self, score: Floats | float) -> Floats:
        """How far over its lot's mean the pack with this normal score is, for each draw."""
        t = np.hypot(self.skew, self.tail)
        mean, sd = mean_and_sd(self.skew, self.tail)
        over_median = (np.sinh(t * score) + self.skew / t * (np.cosh(t * score) - 1)) / t
        return self.sd * (over_median - mean) / sd


def fit_scatter(
    distances: Floats, own_part: Floats, n: Array, step: float, sd: Floats, config: AnalysisConfig
) -> tuple[Scatter, bool]:
    """The scatter, with the draws `sd` from the model with lots, and whether the fit converged.

    Each pack has `own_part` of its noise in the estimate that its distance is from, and so has
    each other of the `n` packs in its lot.
    """
    second = 1 - own_part
    third, fourth = ((1 - own_part) ** k + (n - 1) * (-own_part) ** k for k in (3, 4))
    evened = distances / np.sqrt(second)
    spread = float(evened.std())
    if step >= COARSEST_STEP * spread:
        return Scatter.normal(sd), True
    readings = Readings(evened / spread, step / spread if step > FINE_STEP * spread else 0.0)
    if Skewed.objection(readings):
        return Scatter.normal(sd), True

    blurred = _Blurred(readings, np.mean(third / second**1.5), np.mean(fourth / second**2))
    chains = run(blurred, config.sampler, config.seed)
    log_factor = chains.log_evidence - Normal(readings, PRIOR).exact().log_evidence
    chance = expit(log_factor - logit(PRIOR_NORMAL))
    draws = thinned(chains.draws, len(sd))
    # A heavier tail goes with a larger sd, which the model with lots does not know.
    stretch = draws["sd"] / np.sqrt(1 - readings.coarse * readings.rounding_variance)
    skewed = np.arange(len(sd)) < chance * len(sd)
    either = np.where(skewed, [sd * stretch, draws["skew"], draws["tail"]], Scatter.normal(sd))
    return Scatter(*either), chains.converged


class _Blurred(Skewed):
    """Readings that keep only these shares of the packs' skewness and excess kurtosis."""

    def __init__(self, readings: Readings, of_skewness: float, of_kurtosis: float) -> None:
        super().__init__(readings, PRIOR)
        self._of_skewness, self._of_kurtosis = of_skewness, of_kurtosis

    def log_likelihood(self, parameters: Parameters) -> Floats:
        # To first order the skewness is 3 skew, and the excess kurtosis 16 skew² + 4 tail².
        skew = self._of_skewness * parameters["skew"]
        kurtosis = self._of_kurtosis * (16 * parameters["skew"] ** 2 + 4 * parameters["tail"] ** 2)
        tail = np.sqrt(np.maximum(kurtosis / 4 - 4 * skew**2, NO_TAIL**2))
        mean, sd = mean_and_sd(skew, tail)
        scale = parameters["sd"] / sd
        median = parameters["mean"] - scale * mean
        blurred = {"median": median, "scale": scale, "skew": skew, "tail": tail}
        return super().log_likelihood(blurred)
