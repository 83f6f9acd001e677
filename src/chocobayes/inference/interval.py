"""An estimate with its equal-tailed interval."""

from typing import NamedTuple, Self

import numpy as np

from chocobayes.arrays import Floats


def tails(mass: float) -> tuple[float, float]:
    return (1 - mass) / 2, (1 + mass) / 2


class Interval(NamedTuple):
    estimate: float
    lower: float = np.nan
    upper: float = np.nan

    @classmethod
    def of(cls, draws: Floats, mass: float) -> Self:
        lower, upper = np.quantile(draws, tails(mass))
        return cls(float(draws.mean()), float(lower), float(upper))

    @classmethod
    def about_median(cls, draws: Floats, mass: float) -> Self:
        return cls(*np.quantile(draws, [0.5, *tails(mass)]).tolist())

    @classmethod
    def about_weighted_median(cls, draws: Floats, weights: Floats, mass: float) -> Self:
        ends = np.quantile(draws, [0.5, *tails(mass)], weights=weights, method="inverted_cdf")
        return cls(*ends.tolist())

    @property
    def width(self) -> float:
        return self.upper - self.lower

    def against(self, origin: float, unit: float = 1.0) -> "Interval":
        """The same interval measured from `origin`, in `unit`s."""
        return Interval(*((value - origin) / unit for value in self))
