"""The base class of the models that take packs as independent draws from one distribution."""

from abc import abstractmethod
from typing import ClassVar

import numpy as np
from scipy.special import log_ndtr, ndtr

from chocobayes.arrays import Floats, Parameters
from chocobayes.inference.exact import Exact
from chocobayes.inference.interval import Interval
from chocobayes.inference.posterior import LogPosterior
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings

LOG_ROOT_TWO_PI = 0.5 * np.log(2 * np.pi)
BLOCK = 16_384  # numbers in an array that stays in the processor's cache
TINY = 1e-300  # near the smallest float
NARROW = 1e-5  # a cell this wide in normal scores has one density throughout


class Model(LogPosterior):
    """A model in which a pack's weight is a rising function of a standard normal score.

    Its parameters include `mean` and `sd`, in grams.
    """

    fewest_packs: ClassVar[int] = 1
    fewest_distinct: ClassVar[int] = 1  # readings

    def __init__(self, readings: Readings, prior: Prior) -> None:
        self.readings = readings
        self.prior = prior
        self.packs = readings.n

    @classmethod
    def suits(cls, readings: Readings) -> bool:
        """Say whether there are enough packs, and enough different readings, for this model."""
        is_varied = cls.fewest_distinct == 1 or len(readings.cells.values) >= cls.fewest_distinct
        return readings.n >= cls.fewest_packs and is_varied

    def maximum_likelihood(self, mass: float) -> dict[str, Interval] | None:
        """Return the mean and sd with confidence intervals, if the model has them."""
        return None

    def exact(self) -> Exact | None:
        """Return the posterior by quadrature, if the model has a way to it."""
        return None

    @staticmethod
    @abstractmethod
    def score(weight: Floats, parameters: Parameters) -> tuple[Floats, Floats]:
        """Return the normal score of a weight, and the log of its slope against the weight."""

    @classmethod
    def log_density(cls, weight: Floats, parameters: Parameters) -> Floats:
        """Return the log density of a weight that is known exactly."""
        score, log_slope = cls.score(weight, parameters)
        return log_slope - 0.5 * score * score - LOG_ROOT_TWO_PI

    @classmethod
    def log_cell_density(cls, weight: Floats, step: Floats, parameters: Parameters) -> Floats:
        """Return the log of the mean density across the interval that a reading stands for."""
        lower, _ = cls.score(weight - step / 2, parameters)
        upper, _ = cls.score(weight + step / 2, parameters)
        # Mirror each interval into the lower tail, where the normal's log cdf keeps its digits.
        near, far = np.minimum(upper, -lower), np.minimum(lower, -upper)
        log_near = log_ndtr(near)
        remainder = np.maximum(-np.expm1(np.minimum(log_ndtr(far) - log_near, 0)), TINY)
        density = log_near + np.log(remainder / step)
        if (narrow := upper - lower < NARROW).any():
            density = np.where(narrow, cls.log_density(weight, parameters), density)
        return density

    def log_likelihood(self, parameters: Parameters) -> Floats:
        """Return the log likelihood of all the readings, at each of the parameters' values."""
        arrays = np.broadcast_arrays(*parameters.values())
        points = {name: array.ravel() for name, array in zip(parameters, arrays, strict=True)}
        cells = self.readings.cells
        total = np.empty(arrays[0].size)
        width = BLOCK // len(cells.values) + 1
        for start in range(0, len(total), width):
            block = {name: values[start : start + width] for name, values in points.items()}
            total[start : start + width] = cells.counts @ self._log_densities(block)
        return total.reshape(arrays[0].shape)

    def _log_densities(self, points: Parameters) -> Floats:
        """Return the log density of each distinct reading at each point, shaped (cell, point)."""
        values, steps, _ = (column[:, None] for column in self.readings.cells)
        if not self.readings.coarse:
            return self.log_density(values, points)
        # `log_cell_density` gives the same, in four times as long: it takes each edge twice, and in
        # logs. It is kept for the cells where a plain difference would have too few digits.
        weights, lower, upper = self.readings.edges
        scores, _ = self.score(weights[:, None], points)
        tails, above = ndtr(-np.abs(scores)), scores > 0
        signed = np.where(above, -tails, tails)  # the cdf, less 1 above the middle
        chances = signed[upper] - signed[lower] + (above[upper] & ~above[lower])
        densities = np.log(np.maximum(chances, TINY) / steps)
        cell, point = np.nonzero(chances < NARROW * tails[lower] + TINY)
        if len(cell):
            there = {name: array[point] for name, array in points.items()}
            densities[cell, point] = self.log_cell_density(values[cell, 0], steps[cell, 0], there)
        return densities
