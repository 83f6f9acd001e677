"""Packs summed up by lot and group, which is all that the models of groups need of them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from chocobayes.arrays import Array, Floats

MOST_ENTRIES = 200_000  # of the design matrix; beyond this, neighbouring lots are taken as one
BORROWED_FREEDOM = 4  # the weight of the guess that a group scatters as the others do


@dataclass(frozen=True)
class Cells:
    """A cell holds one group's packs in one lot. Arrays have a row for each cell, sorted by lot."""

    lot: Array  # numbered from 0, with no gaps
    group: Array
    counts: Floats
    means: Floats
    squares: Floats  # of the packs about their cell's mean
    covariates: Floats  # averaged over the cell's packs

    @classmethod
    def of(cls, values: Floats, groups: Array, lots: Array, covariates: list[Floats]) -> Self:
        """Add up the packs. Each array, and each covariate, has a value for each pack."""
        width = int(groups.max()) + 1
        keys, cell = np.unique(lots.astype(np.int64) * width + groups, return_inverse=True)
        while len(keys) * (width + len(covariates)) > MOST_ENTRIES:
            keys, merged = np.unique(keys // width // 2 * width + keys % width, return_inverse=True)
            cell = merged[cell]
        counts = np.bincount(cell).astype(float)
        means = np.array([averages(cell, column) for column in (values, *covariates)]).T
        squares = np.bincount(cell, (values - means[cell, 0]) ** 2).astype(float)
        lot = np.unique(keys // width, return_inverse=True)[1]
        return cls(lot, keys % width, counts, means[:, 0], squares, means[:, 1:])

    def by_group(self, values: Floats) -> Floats:
        """Add up a value of each cell within each group."""
        return np.bincount(self.group, values).astype(float)

    @cached_property
    def packs(self) -> Floats:
        """The number of packs in each group."""
        return self.by_group(self.counts)

    @cached_property
    def scatter(self) -> Floats:
        """Each group's variance over that of all groups, within lots or between them; at least 1.

        A group with a freak pack or a freak lot is that much less sure of its own mean. Without
        this, the long tails of real packs would pass for differences between groups.
        """
        lots = np.bincount(self.group)
        centres = self.by_group(self.counts * self.means) / self.packs
        between = self.by_group(self.counts * (self.means - centres[self.group]) ** 2)
        within = _variance_ratios(self.by_group(self.squares), self.packs - lots)
        return np.maximum(within, _variance_ratios(between, lots - 1)).clip(1)


def averages(codes: Array, values: Floats) -> Floats:
    """Return the plain average of the values that have each code."""
    return np.bincount(codes, values) / np.bincount(codes)


def _variance_ratios(squares: Floats, freedom: Array) -> Floats:
    if squares.sum() < 1e-18:  # all alike, but for float noise
        return np.ones(len(squares))
    pooled = squares.sum() / freedom.sum()
    return (squares / pooled + BORROWED_FREEDOM) / (freedom + BORROWED_FREEDOM)
