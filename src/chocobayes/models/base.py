"""What sampling, checks, answers and figures need of a model."""

from abc import ABC, abstractmethod
from typing import ClassVar

import numpy as np
from scipy.special import log_ndtr

from chocobayes.arrays import Floats, Parameters
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings

LOG_ROOT_TWO_PI = 0.5 * np.log(2 * np.pi)


class Model(ABC):
    """A pack's weight as a rising function of a standard normal score, with a prior.

    Samplers work on unbounded coordinates, held in the last axis of an array.
    """

    name: ClassVar[str]
    walkers: ClassVar[int]  # in each ensemble
    refits: ClassVar[int]  # of the proposal during warm-up
    steps: ClassVar[int]  # kept at the first try; usually enough for the default ESS

    def __init__(self, readings: Readings, prior: Prior) -> None:
        self.readings = readings
        self.prior = prior

    @staticmethod
    @abstractmethod
    def score(weight: Floats, parameters: Parameters) -> tuple[Floats, Floats]:
        """The normal score of a weight, and the log of its slope against the weight."""

    @abstractmethod
    def parameters(self, coordinates: Floats) -> Parameters:
        """Named parameters, among them `mean` and `sd` in grams."""

    @abstractmethod
    def log_posterior(self, coordinates: Floats) -> Floats:
        """Log of prior times likelihood in these coordinates. Its integral is the evidence."""

    @abstractmethod
    def start(self) -> tuple[Floats, Floats]:
        """A rough centre and covariance of the posterior, to scatter the walkers."""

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
