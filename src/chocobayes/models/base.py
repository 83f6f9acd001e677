"""What fits, checks, answers and figures need of a model of one pack."""

from abc import abstractmethod
from typing import ClassVar, Literal

import numpy as np
from scipy.special import log_ndtr

from chocobayes.arrays import Floats, Parameters
from chocobayes.inference.exact import Exact
from chocobayes.inference.interval import Interval
from chocobayes.inference.target import Target
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings

LOG_ROOT_TWO_PI = 0.5 * np.log(2 * np.pi)

Objection = Literal["few packs", "coarse scale"]


class Model(Target):
    """A pack's weight as a rising function of a standard normal score, with a prior.

    Its parameters include `mean` and `sd`, in grams.
    """

    fewest_packs: ClassVar[int] = 1
    fewest_distinct: ClassVar[int] = 1  # readings

    def __init__(self, readings: Readings, prior: Prior) -> None:
        self.readings = readings
        self.prior = prior
        self.packs = readings.n

    @classmethod
    def objection(cls, readings: Readings) -> Objection | None:
        """Why the model does not suit these readings, if it does not."""
        if readings.n < cls.fewest_packs:
            return "few packs"
        if cls.fewest_distinct > 1 and len(readings.cells.values) < cls.fewest_distinct:
            return "coarse scale"
        return None

    def maximum_likelihood(self, mass: float) -> dict[str, Interval] | None:
        """Estimates of the mean and sd with confidence intervals, if the model has them."""
        return None

    def exact(self) -> Exact | None:
        """The posterior without sampling, if the model has a way to it."""
        return None

    @staticmethod
    @abstractmethod
    def score(weight: Floats, parameters: Parameters) -> tuple[Floats, Floats]:
        """The normal score of a weight, and the log of its slope against the weight."""

    @classmethod
    def log_density(cls, weight: Floats, parameters: Parameters) -> Floats:
        score, log_slope = cls.score(weight, parameters)
        return log_slope - 0.5 * score * score - LOG_ROOT_TWO_PI

    @classmethod
    def log_cell_density(cls, weight: Floats, step: Floats, parameters: Parameters) -> Floats:
        """Log of the mean density across the interval that a reading stands for."""
        lower, _ = cls.score(weight - step / 2, parameters)
        upper, _ = cls.score(weight + step / 2, parameters)
        # Mirror each interval into the lower tail, where the normal's log cdf keeps its digits.
        near, far = np.minimum(upper, -lower), np.minimum(lower, -upper)
        log_near = log_ndtr(near)
        remainder = np.maximum(-np.expm1(np.minimum(log_ndtr(far) - log_near, 0)), 1e-300)
        density = log_near + np.log(remainder / step)
        if (narrow := upper - lower < 1e-5).any():
            density = np.where(narrow, cls.log_density(weight, parameters), density)
        return density

    def log_likelihood(self, parameters: Parameters) -> Floats:
        cells = self.readings.cells
        columns = {name: values[..., None] for name, values in parameters.items()}
        if self.readings.coarse:
            return self.log_cell_density(cells.values, cells.steps, columns) @ cells.counts
        return self.log_density(cells.values, columns) @ cells.counts
