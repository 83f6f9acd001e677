"""The size, mean, spread and lean of each lot's packs."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from chocobayes.arrays import Array, Floats


@dataclass(frozen=True)
class LotMoments:
    """Each array has a value for each lot."""

    n: Array
    mean: Array
    squares: Array  # of the packs' distances from that mean
    cubes: Array

    @classmethod
    def of(cls, weights: Floats, lots: Array) -> Self:
        """`lots` numbers each pack's lot from 0, and skips no number."""
        n = np.bincount(lots)
        mean = np.bincount(lots, weights) / n
        offsets = weights - mean[lots]
        squares = offsets * offsets
        return cls(n, mean, np.bincount(lots, squares), np.bincount(lots, squares * offsets))

    def take(self, lots: Array) -> "LotMoments":
        return LotMoments(self.n[lots], self.mean[lots], self.squares[lots], self.cubes[lots])

    def pack_variance(self, among: Array) -> float:
        """Pooled over the lots in the mask `among`, or 0 if none of them has two packs."""
        return float(self.squares[among].sum() / max((self.n[among] - 1).sum(), 1))
