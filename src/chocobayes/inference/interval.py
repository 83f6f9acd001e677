"""An estimate with its equal-tailed interval."""

from typing import NamedTuple, Self

import numpy as np

from chocobayes.arrays import Floats


def tails(mass: float) -> tuple[float, float]:
    """Return the probabilities below the two ends of an equal-tailed interval."""
    return (1 - mass) / 2, (1 + mass) / 2


class Interval(NamedTuple):
    """An estimate, and the ends of an interval around it, which are NaN where there is none."""

    estimate: float
    lower: float = np.nan
    upper: float = np.nan

    @classmethod
    def of(cls, draws: Floats, mass: float) -> Self:
        """Return the mean of the draws, with the interval that holds `mass` of them."""
        lower, upper = np.quantile(draws, tails(mass))
        return cls(float(draws.mean()), float(lower), float(upper))

    @classmethod
    def about_median(cls, draws: Floats, mass: float) -> Self:
        """Return the median of the draws, with the interval that holds `mass` of them."""
        return cls(*np.quantile(draws, [0.5, *tails(mass)]).tolist())

    @property
    def width(self) -> float:
        """The distance from the lower end to the upper."""
        return self.upper - self.lower

    @property
    def unsigned(self) -> "Interval":
        """The size of a change, for a sentence whose verb says which way it went."""
        return Interval(-self.estimate, -self.upper, -self.lower) if self.estimate < 0 else self

    def against(self, origin: float, unit: float = 1.0) -> "Interval":
        """Return the same interval measured from `origin`, in multiples of `unit`."""
        return Interval(*((value - origin) / unit for value in self))
