"""A stretch of a product's packs, with no more order than their dates give them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.ingest.product import Product

MOST_LOTS = 20_000  # beyond this, neighbouring lots are taken together
FEWEST_FOR_A_MEDIAN = 3
# Four packs in five lie within this many sds of the packs around them.
USUAL_SHARE, USUAL_REACH = 0.8, 1.2
TAMED_REACH = 3.5  # sds


@dataclass(frozen=True)
class Stretch:
    """Each array has a value for each pack."""

    positions: Array  # in the product's arrays
    weights: Floats
    moments: Array  # the same for packs of one date and time, or undated in one file
    codes: Array  # of the product's lots
    step: float

    @classmethod
    def of(cls, product: Product) -> Self:
        dates, files = product.dates, product.files.codes
        undated = np.isnat(dates[1:]) & np.isnat(dates[:-1])
        later = np.where(undated, files[1:] != files[:-1], dates[1:] != dates[:-1])
        moments, step = np.r_[0, later.cumsum()], float(np.median(product.steps))
        return cls(np.arange(len(dates)), product.weights, moments, product.lots.codes, step)

    def take(self, packs: Array | slice) -> Self:
        arrays = self.positions, self.weights, self.moments, self.codes
        positions, weights, moments, codes = (values[packs] for values in arrays)
        return type(self)(positions, weights, moments, codes, self.step)

    def numbered(self, codes: Array) -> Self:
        """The same packs, in the lots that `codes` give."""
        return replace(self, codes=codes)

    @property
    def rounding_variance(self) -> float:
        return self.step**2 / 12

    @cached_property
    def lots(self) -> Array:
        """Each pack's lot, numbered from 0 in the order in which they began, then by name."""
        _, first, lots = np.unique(self.codes, return_index=True, return_inverse=True)
        ranks = np.argsort(np.argsort(self.moments[first], kind="stable"))
        return ranks[lots] // -(-len(first) // MOST_LOTS)

    @cached_property
    def counts(self) -> Array:
        return np.bincount(self.lots)

    @cached_property
    def starts(self) -> Array:
        """The moment at which each lot began."""
        starts = np.full(len(self.counts), self.moments[-1])
        np.minimum.at(starts, self.lots, self.moments)
        return starts

    def first_position(self, lot: int) -> int:
        """Of the first pack weighed when or after this lot began."""
        return int(self.positions[np.searchsorted(self.moments, self.starts[lot])])

    @cached_property
    def neighbours(self) -> Floats:
        """What the packs around each pack weigh, which no lone pack can move.

        That is its lot's median, or for a smaller lot the nearest that it has to the median of
        three lots in a row. Two packs that agree are thus never both far from it.
        """
        ordered, counts = self.weights[np.lexsort((self.weights, self.lots))], self.counts
        first = counts.cumsum() - counts
        lower, upper = ordered[first + (counts - 1) // 2], ordered[first + counts // 2]
        medians = (lower + upper) / 2
        around = running_median(medians) if len(counts) > 2 else np.median(self.weights)
        small = np.where(counts == 1, around, np.clip(around, lower, upper))
        return np.where(counts >= FEWEST_FOR_A_MEDIAN, medians, small)[self.lots]


def running_median(values: Floats) -> Floats:
    """Of three values in a row. It keeps a step, and drops a lone value."""
    if len(values) < FEWEST_FOR_A_MEDIAN:
        return values
    before, own, after = values[:-2], values[1:-1], values[2:]
    return np.pad(own.clip(np.minimum(before, after), np.maximum(before, after)), 1, mode="edge")


def usual_sd(offsets: Floats) -> float:
    """Of packs about their neighbours, whatever a few of them weigh."""
    return float(np.quantile(np.abs(offsets), USUAL_SHARE, method="lower")) / USUAL_REACH


def tamed(weights: Floats, neighbours: Floats, step: float) -> Floats:
    """With lone packs drawn in, so that a heavy one or two do not pass for a shift."""
    reach = max(TAMED_REACH * usual_sd(weights - neighbours), step)
    return weights.clip(neighbours - reach, neighbours + reach)
