"""Packs summed up by lot and group, which is all that the models of groups need of them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from chocobayes.arrays import Array, Floats

MOST_CELLS = 500_000  # beyond this, neighbouring lots are taken as one
BORROWED_FREEDOM = 4  # weight of the guess that a group scatters as the others do


@dataclass(frozen=True)
class Cells:
    """A cell holds one group's packs in one lot. Lots are rows, in order of time."""

    counts: Floats  # (lot, group)
    means: Floats  # (lot, group), measured from `origin`; 0 in an empty cell
    squares: Floats  # (lot, group): the sum of squares about the cell's mean
    eras: Array  # for each lot, the number of changes before it
    origin: float
    in_time: bool  # whether dates put the lots in order

    @classmethod
    def of(cls, values: Floats, groups: Array, lots: Array, eras: Array, dates: Array) -> Self:
        """Each argument has an entry for each pack. Every group up to the last must have packs."""
        width = int(groups.max()) + 1
        eras = _renumbered(eras)
        rows, in_time = _rows(lots, eras, dates, MOST_CELLS // width)
        cell, height = rows * width + groups, int(rows.max()) + 1

        def totals(of: Floats | None) -> Floats:
            return np.bincount(cell, of, height * width).reshape(height, width).astype(float)

        origin = float(values.mean())
        counts = totals(None)
        means = totals(values - origin) / counts.clip(1)
        squares = totals((values - origin - means.ravel()[cell]) ** 2)
        era_of_row = np.empty(height, int)
        era_of_row[rows] = eras
        return cls(counts, means, squares, era_of_row, origin, in_time)

    @cached_property
    def scatter(self) -> Floats:
        """Each group's variance over that of all groups, and at least 1.

        A group with a freak pack or a freak lot is that much less sure of its own mean. Without
        this, the long tails of real packs would pass for differences between groups.
        """
        within_cells = _against_all(self.squares.sum(0), (self.counts - 1).clip(0).sum(0))
        return np.maximum(within_cells, _against_all(*self._between_cells())).clip(1)

    @property
    def variance_within_groups(self) -> float:
        squares, _ = self._between_cells()
        return float((self.squares.sum() + squares.sum()) / self.counts.sum())

    def _between_cells(self) -> tuple[Floats, Floats]:
        """Each group's sum of squares about its mean in each era, and its degrees of freedom."""
        by_era = np.eye(self.eras.max() + 1)[self.eras].T
        centres = by_era @ (self.counts * self.means) / (by_era @ self.counts).clip(1)
        squares = self.counts * (self.means - centres[self.eras]) ** 2
        return squares.sum(0), (by_era @ (self.counts > 0) - 1).clip(0).sum(0)

    def thinned(self, most: int) -> Self:
        """Some of the lots, in runs so that neighbours stay neighbours."""
        lots, run = len(self.counts), 10
        if lots <= most:
            return self
        starts = np.linspace(0, lots - run, most // run).astype(int)
        rows = (starts[:, None] + np.arange(run)).ravel()
        return replace(
            self,
            counts=self.counts[rows],
            means=self.means[rows],
            squares=self.squares[rows],
            eras=_renumbered(self.eras[rows]),
        )


def _renumbered(codes: Array) -> Array:
    """From 0, with no gaps, in the same order."""
    return (np.cumsum(np.bincount(codes) > 0) - 1)[codes]


def _rows(lots: Array, eras: Array, dates: Array, most: int) -> tuple[Array, bool]:
    """Each pack's row, and whether the rows are in order of time. A change splits a lot in two."""
    lots = _renumbered(lots)
    first = np.full(lots.max() + 1, np.iinfo(np.int64).max)
    np.minimum.at(first, lots, dates.view(np.int64))
    in_time = not np.isnat(dates).any() and len(np.unique(first)) > len(first) / 2
    place = np.argsort(np.argsort(first, kind="stable")) // -(-len(first) // most)
    return _renumbered(eras * (place.max() + 1) + place[lots]), in_time


def _against_all(squares: Floats, freedom: Floats) -> Floats:
    if squares.sum() < 1e-18:  # all alike, but for float noise
        return np.ones(len(squares))
    pooled = squares.sum() / freedom.sum()
    return (squares / pooled + BORROWED_FREEDOM) / (freedom + BORROWED_FREEDOM)
