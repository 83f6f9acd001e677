"""How much more weighing would settle the verdict, or reach a chosen precision.

This is a preposterior analysis (Raiffa and Schlaifer 1961), in which today's interval is taken to
narrow as Student's interval does. The counts are best guesses.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, stdtrit

from chocobayes.arrays import Array, Floats
from chocobayes.inference.interval import Interval, tails

COUNTS = np.unique(np.geomspace(1, 1e9, 3000).round())  # that are tried, in steps of under 1%


class More(NamedTuple):
    """So many more packs, from so many new lots. `lots` is None for packs of the one lot seen."""

    packs: int
    lots: int | None


@dataclass(frozen=True)
class Outlook:
    """What is known of the level now, and how further weighing would narrow its interval."""

    mean: Interval
    mass: float
    so_far: int  # the lots that the interval rests on or, where there is one lot, its packs
    packs_a_lot: float | None  # None where there is one lot
    fixed_half_width: float = 0.0  # what no number of packs takes off, such as a shared tare's

    def to_reach(self, precision: float) -> More | None:
        """Return what brings the interval's half-width down to `precision`, if anything does."""
        if self.mean.width / 2 <= precision:
            return self._more(0)
        return self._first(self._half_widths() <= precision)

    def to_settle(self, label: float, scale_error: float) -> More | None:
        """Return what gives an even chance of a verdict, if anything does.

        The estimate will move as packs come in, so even one that lies on the label has a count.
        """
        if not self._error:
            return None
        margin = abs(self.mean.estimate - label)
        to_clear = np.maximum(self._half_widths(), scale_error)
        movement = self._error * np.sqrt(COUNTS / (self.so_far + COUNTS))
        chances = ndtr((margin - to_clear) / movement) + ndtr((-margin - to_clear) / movement)
        return self._first(chances >= 0.5)

    @property
    def _error(self) -> float:
        """The part of today's standard error that more weighing lessens."""
        half_width = math.sqrt(max((self.mean.width / 2) ** 2 - self.fixed_half_width**2, 0))
        return half_width / float(self._student(self.so_far))

    def _student(self, count: int | Floats) -> Floats:
        return stdtrit(count, tails(self.mass)[1])

    def _half_widths(self) -> Floats:
        """Return the interval's half-width after each of COUNTS more lots, or packs."""
        totals = self.so_far + COUNTS
        later = self._student(totals) * self._error * np.sqrt(self.so_far / totals)
        return np.hypot(later, self.fixed_half_width)

    def _first(self, enough: Array) -> More | None:
        return self._more(int(COUNTS[enough.argmax()])) if enough.any() else None

    def _more(self, count: int) -> More:
        if self.packs_a_lot is None:
            return More(count, None)
        return More(math.ceil(count * self.packs_a_lot), count)
