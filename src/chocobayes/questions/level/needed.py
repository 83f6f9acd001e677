"""How much more weighing would settle the verdict, or reach a chosen precision.

This is a preposterior analysis (Raiffa and Schlaifer 1961) in its normal approximation: each
further lot adds its own precision to that of today's level. The counts are best guesses.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, ndtri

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
    lot_sd: float | None  # None where there is one lot, and further packs come from it
    pack_sd: float
    packs_a_lot: float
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
        half_widths, margin = self._half_widths(), abs(self.mean.estimate - label)
        to_clear = np.maximum(half_widths, scale_error)
        variance = np.maximum((self.mean.width / 2) ** 2 - half_widths**2, np.finfo(float).tiny)
        movement = np.sqrt(variance) / self._z
        chances = ndtr((margin - to_clear) / movement) + ndtr((-margin - to_clear) / movement)
        return self._first(chances >= 0.5)

    @property
    def _z(self) -> float:
        return float(ndtri(tails(self.mass)[1]))

    def _half_widths(self) -> Floats:
        """Return the interval's half-width after each of COUNTS more lots, or packs."""
        variance = self.pack_sd**2
        if self.lot_sd is not None:
            variance = self.lot_sd**2 + variance / self.packs_a_lot
        now = max((self.mean.width / 2) ** 2 - self.fixed_half_width**2, 0)
        later = now / (1 + COUNTS * now / (self._z**2 * variance))
        return np.sqrt(later + self.fixed_half_width**2)

    def _first(self, enough: Array) -> More | None:
        return self._more(int(COUNTS[enough.argmax()])) if enough.any() else None

    def _more(self, count: int) -> More:
        if self.lot_sd is None:
            return More(count, None)
        return More(math.ceil(count * self.packs_a_lot), count)
