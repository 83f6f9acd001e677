"""A product's lots in order, with the places where its level may have shifted."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.models.lot_sums import Ratios, Sums, lot_sums


@dataclass(frozen=True)
class LotSeries:
    """The columns of `sums` are, for each edge, the lots before it; and last the lots' means.

    The first edge is 0 and the last is the number of lots, whose column is the level's. A change
    is a shift of all the lots before an edge, so the level that is left over is today's.
    """

    counts: Array
    edges: Array
    ratios: Ratios
    sums: Sums
    origin: float  # taken off the means, to keep the sums' digits
    within: float  # the sum of squares of packs about their lot's mean

    @classmethod
    def of(cls, weights: Floats, lots: Array, edges: Array, more_within: float) -> Self:
        """`lots` numbers each pack's lot from 0, in order."""
        counts, origin = np.bincount(lots), float(weights.mean())
        means = np.bincount(lots, weights - origin) / counts
        within = float(np.square(weights - origin - means[lots]).sum()) + more_within
        before = np.arange(len(counts))[:, None] < edges
        ratios = Ratios(len(counts), int(counts.max()))
        sums = lot_sums(counts, np.c_[before, means], ratios)
        return cls(counts, edges, ratios, sums, origin, within)

    @property
    def packs(self) -> int:
        return int(self.counts.sum())

    @property
    def level(self) -> int:
        """The level's column."""
        return len(self.edges) - 1

    def variances(self, sizes: Floats | float) -> Floats:
        """Of shifts of these sizes, in units of the packs' variance, at each node."""
        return np.multiply.outer(np.square(sizes), 1 + self.ratios.ratios(self.ratios.nodes))

    def log_between(self, squares: Floats) -> Floats:
        """The log of a sum of squares between lots, which float error may have left at zero."""
        return np.log(np.maximum(squares, 0) + 1e-9 * self.within)
