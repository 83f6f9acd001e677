"""Weights summarised for a likelihood, as sufficient statistics or as a tally of readings."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Array, Floats

MOST_CELLS = 256
NEGLIGIBLE_BIAS = 0.01  # in standard errors of the sd


class Cells(NamedTuple):
    """Distinct readings, the scale step of each, and how often each was seen."""

    values: Floats
    steps: Floats
    counts: Floats


class Edges(NamedTuple):
    """The weights at which a reading turns into the next, and which two bound each cell."""

    weights: Floats
    lower: Array
    upper: Array


class Readings:
    """Net weights in grams, each standing for an interval one scale step wide."""

    def __init__(self, weights: Floats, steps: Floats | float) -> None:
        self.weights = weights
        self.steps = np.broadcast_to(np.asarray(steps, float), weights.shape)
        self.n = len(weights)
        offsets = weights - weights[0]
        self.mean = float(weights[0] + offsets.mean())
        self.sd = float(offsets.std())  # divides by n
        self.rounding_variance = float(np.mean(self.steps**2) / 12)

    def __getitem__(self, packs: slice) -> "Readings":
        return Readings(self.weights[packs], self.steps[packs])

    @cached_property
    def coarse(self) -> bool:
        """Whether taking the readings for exact values would show in the result.

        Rounding adds step²/12 to the variance (Sheppard). One reading has no spread to inflate.
        """
        if self.n == 1:
            return self.rounding_variance > (0.002 * self.mean) ** 2
        return self.rounding_variance * (self.n / 2) ** 0.5 > NEGLIGIBLE_BIAS * self.sd**2

    @cached_property
    def hides_spread(self) -> bool:
        """Whether all readings fall on one step of the scale, or on two neighbouring ones."""
        return self.n > 1 and bool(np.ptp(self.weights) < 1.5 * np.median(self.steps))

    @cached_property
    def cells(self) -> Cells:
        """The tally of readings, condensed where there are very many different ones."""
        parts = []
        for step in np.unique(self.steps):
            values, counts = np.unique(self.weights[self.steps == step], return_counts=True)
            shares = counts.astype(float)
            if len(values) > MOST_CELLS:
                values, shares = _condense(values, shares)
            parts.append((values, np.full(len(values), step), shares))
        return Cells(*map(np.concatenate, zip(*parts, strict=True)))

    @cached_property
    def edges(self) -> Edges:
        """The ends of the cells, each given once though two neighbours share it."""
        values, steps, _ = self.cells
        ends = np.concatenate([values - steps / 2, values + steps / 2])
        # Neighbouring cells share an edge, though float error may hide that.
        alike = np.round((ends - ends[0]) / steps.min(), 9)
        _, distinct, places = np.unique(alike, return_index=True, return_inverse=True)
        return Edges(ends[distinct], *np.split(places, 2))


def _condense(values: Floats, counts: Floats) -> tuple[Floats, Floats]:
    """Replace the readings in each narrow bin by two that share their first three moments.

    This is Gauss quadrature, so sums of any smooth function of the readings barely change, while
    a likelihood costs the same for a million packs as for a few hundred.
    """
    low, middle, high = np.quantile(
        values, [0.25, 0.5, 0.75], weights=counts, method="inverted_cdf"
    )
    offsets = values - middle
    position = np.arcsinh(offsets / max((high - low) / 4, np.ptp(values) * 1e-4))
    number = MOST_CELLS // (4 if counts.sum() < 100_000 else 2)  # the error grows with the count
    bins = ((position - position[0]) / np.ptp(position) * (number - 1e-9)).astype(int)
    bins = np.unique(bins, return_inverse=True)[1]
    total = np.bincount(bins, counts)
    centre = np.bincount(bins, counts * offsets) / total
    second, third = (
        np.bincount(bins, counts * (offsets - centre[bins]) ** power) / total for power in (2, 3)
    )
    shift = np.divide(third, 2 * second, out=np.zeros_like(third), where=second > 0)
    half_gap = np.sqrt(second + shift**2)
    upper = (1 - np.divide(shift, half_gap, out=np.zeros_like(shift), where=half_gap > 0)) / 2
    nodes = middle + np.concatenate([centre + shift - half_gap, centre + shift + half_gap])
    return nodes, np.concatenate([total * (1 - upper), total * upper])
