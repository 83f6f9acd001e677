"""The order of a product's packs in time, which is no more than their dates and lots give them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.ingest.product import Product
from chocobayes.models.level.result import Order
from chocobayes.models.level.splits import best_splits, unmistakable_jumps

LONGEST_GAP = 20.0  # median gaps; a filler does not go on drifting all through a long pause
MOST_OCCASIONS = 160  # beyond this, older occasions are pooled
MOST_ADJUSTED = 40  # so many of the latest adjustments stay apart even then


@dataclass(frozen=True)
class Occasions:
    """Each pack's occasion and lot, and each occasion's place in time.

    An occasion is a lot, or all the lots that began together. Dates and adjustments split a lot
    into several occasions, unless another lot began before it ended.
    """

    order: Order
    of_pack: Array
    lot_of_pack: Array  # numbered in order of time
    days: Floats  # since the first occasion; none pass where packs are undated
    clock: Floats  # the same in median gaps, of which one passes wherever no time does
    adjusted: Array  # whether a jump is likely just before the occasion

    @classmethod
    def of(cls, product: Product, find_changes: bool) -> Self:
        """Put the packs on occasions. With `find_changes` off, they all share one."""
        lots, dates = ranks(product.lots.codes), product.dates
        if not find_changes:
            return cls("off", 0 * lots, lots, np.zeros(1), np.zeros(1), np.zeros(1, bool))
        later, marks = changes(dates.view(np.int64)), product.adjusted.copy()
        # A run of marked rows of one lot and date stands for one adjustment.
        marks[1:] &= ~marks[:-1] | (later | changes(lots))[1:]
        occasions, lots, ignored = _in_order(lots, later | marks, product.lots_in_order)
        if not (product.lots_in_order and lots.any()):
            ignored |= np.isnat(dates)
        if ignored.any():
            found = unmistakable_jumps(product.weights, float(product.steps.max()))
            cuts = [cut for cut in found if ignored[cut]]
            marks[cuts] = True
            if lots.any():  # lots may overlap, so each becomes a new one after a jump
                lots = ranks(lots, np.searchsorted(cuts, np.arange(len(lots)), side="right"))
            occasions, lots, _ = _in_order(lots, later | marks, product.lots_in_order)

        first = first_packs(occasions)
        gaps = np.nan_to_num(np.diff(dates[first]) / np.timedelta64(1, "D")).clip(0)
        usual = np.median(gaps[gaps > 0]) if gaps.any() else 1.0
        ticks = np.where(gaps > 0, np.minimum(gaps / usual, LONGEST_GAP), 1)
        order: Order = "dates" if gaps.any() else "lots" if product.lots_in_order else "rows"
        days, clock = np.r_[0, gaps.cumsum()], np.r_[0, ticks.cumsum()]
        adjusted = np.bincount(occasions, marks) > 0
        return cls(order if len(first) > 1 else "none", occasions, lots, days, clock, adjusted)

    def pooled(self, weights: Floats, step: float) -> Self:
        """Bound the filter's work by joining runs of occasions, the longer the older they are.

        A run ends wherever the weights clearly shift, and holds whole lots or a part of one lot.
        """
        count = len(self.clock)
        if count <= MOST_OCCASIONS:
            return self
        # Count back from the last occasion, in steps that grow, to the edges of the runs.
        back = np.arange(MOST_OCCASIONS + 1)
        back += np.rint((count - MOST_OCCASIONS) * (back / MOST_OCCASIONS) ** 4).astype(int)
        lots = self.lot_of_pack[first_packs(self.of_pack)]
        begins, ends = (np.searchsorted(lots, lots, side) for side in ("left", "right"))
        # An edge within a lot that is shorter than its run moves to the lot's beginning.
        edges, widths = count - back[1:], np.diff(back)
        edges = np.where((ends - begins)[edges] <= widths, begins[edges], edges)
        means = np.bincount(self.of_pack, weights) / np.bincount(self.of_pack)
        splits = best_splits(means, [*np.unique(edges), count], step)
        edges = np.array([*edges, *splits, *np.flatnonzero(self.adjusted)[-MOST_ADJUSTED:]])
        inside = edges[edges > begins[edges]]
        edges = np.unique(np.r_[edges, begins[inside], ends[inside]])
        runs = np.searchsorted(edges, np.arange(count), side="right") - 1
        sizes = np.bincount(runs)
        days, clock = (np.bincount(runs, times) / sizes for times in (self.days, self.clock))
        adjusted = self.adjusted[edges[edges < count]]
        return type(self)(self.order, runs[self.of_pack], self.lot_of_pack, days, clock, adjusted)


def _in_order(lots: Array, later: Array, numbered: bool) -> tuple[Array, Array, Array]:
    """Return each pack's occasion and lot, and whether the time at which it came was ignored.

    `later` marks the packs that came after the pack before them.
    """
    moments = later.cumsum()
    first, last = moments[first_packs(lots)], np.zeros(lots.max() + 1, int)
    np.maximum.at(last, lots, moments)
    in_time = ranks(first, np.arange(len(first)))
    turns = in_time if numbered else ranks(first)  # lots that have no order share a turn
    next_begins = np.r_[np.sort(first), moments[-1]][in_time + 1]
    alone = (np.bincount(turns)[turns] == 1) & (last <= next_begins)
    kept = np.where(alone[lots], moments, first[lots])
    return ranks(turns[lots], kept), in_time[lots], later & (kept < moments)


def changes(values: Array) -> Array:
    """Mark the values that differ from the one before."""
    return np.r_[False, values[1:] != values[:-1]]


def ranks(major: Array, minor: Array | None = None) -> Array:
    """Number the distinct values, or pairs of values, from 0 in rising order."""
    keys = major.astype(np.int64) if minor is None else major * (minor.max() + 1) + minor
    if (keys[1:] >= keys[:-1]).all():
        return changes(keys).cumsum()
    return np.unique(keys, return_inverse=True)[1]


def first_packs(codes: Array) -> Array:
    """Return the first position of each code from 0 up."""
    first = np.full(codes.max() + 1, len(codes) - 1)
    np.minimum.at(first, codes, np.arange(len(codes)))
    return first
