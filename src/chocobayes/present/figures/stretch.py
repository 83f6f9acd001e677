"""Axes on which one interval can be a thousand times as wide as another, and both be seen."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from matplotlib.axis import Axis

from chocobayes.arrays import Floats
from chocobayes.inference.interval import Interval
from chocobayes.present import wording


@dataclass(frozen=True)
class Stretch:
    """Maps grams to positions along an axis."""

    position: Callable[[Floats], Floats]
    candidates: list[float]  # for ticks, the most wanted first

    @classmethod
    def of(cls, parameter: str, final: Interval) -> Self:
        """Magnified around the final mean; logarithmic for the sd."""
        if parameter == "sd":
            ticks = [m * 10.0**k for m in (1, 3, 2, 5, 1.5, 7, 4, 2.5) for k in range(-9, 12)]
            rounded = round(final.estimate, wording.places(final.width) - 1)
            return cls(lambda grams: np.log(np.maximum(grams, 1e-300)), [*ticks, rounded])
        decimals = wording.places(final.width) - 1
        centre = final.estimate
        ticks = [round(centre, decimals)]
        for k in range(-decimals, 12):
            for reach in (10.0**k, 3 * 10.0**k):
                ticks += [round(centre + side * reach, min(-k, decimals)) for side in (-1, 1)]
        return cls(lambda grams: np.arcsinh((grams - centre) / (1.5 * final.width)), ticks)

    def limits(self, grams: Floats) -> tuple[float, float]:
        lower, upper = self.position(np.array([np.nanmin(grams), np.nanmax(grams)]))
        return lower - 0.04 * (upper - lower), upper + 0.04 * (upper - lower)

    def mark(self, axis: Axis, limits: tuple[float, float], most: float) -> None:
        """Ticks in grams, no closer than the axis's length over `most`."""
        ticks: dict[float, str] = {}
        positions = self.position(np.array(self.candidates))
        for grams, position in zip(self.candidates, positions, strict=True):
            text = wording.plain(grams)
            room = (limits[1] - limits[0]) / most
            if axis.axis_name == "x":  # type: ignore[attr-defined]
                room *= max(1, max(map(len, [text, *ticks.values()])) / 4)
            if limits[0] < position < limits[1] and all(abs(position - t) > room for t in ticks):
                ticks[position] = text
        axis.set_ticks(list(ticks), list(ticks.values()))
