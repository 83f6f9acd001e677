"""Find the rows of an ordered file whose year is mistyped, from the other rows alone.

Such rows lie a jump away from their neighbours, and fall into step once moved by whole years.
Dates are counts of days here, and a visit is a run of rows with the same date.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Array

YEAR = 365.25
JUMP = 183  # days between neighbouring rows, beyond which another year would put them closer
SLACK = 7  # days by which the rows of an ordered file may be out of order
ORDERED = 0.8  # the share of ordinary steps that must run one way
FEWEST_STEPS = 2  # ordinary ones, to show that a file is in order
PAUSE = 45  # days without weighing that are no surprise, as at New Year
SIDE_BY_SIDE = 100  # days that two parts of a file share, if they list two shops
DECADE = 9  # years: 2012 for 2021 is the nearest swap of digits
BEYOND_BELIEF = 30  # years between two weighings
STEADY_HABIT = 8  # visits, after which one more that is exactly a year late is no coincidence
SHORTEST_LIST = 20  # visits for each fresh start, in a file of several ordered lists
MOST_QUERIES = 20  # a file with more is not in order


class Segment(NamedTuple):
    """A run of visits that looks misdated."""

    start: int
    stop: int
    years: int  # by which it is too late


def wrong_years(days: Array, new_group: Array) -> list[tuple[Array, int]]:
    """Return the rows of each segment that looks misdated, and by how many years it is late.

    `new_group` marks the rows at which the dates may start afresh.
    """
    firsts = np.flatnonzero(np.r_[True, np.diff(days) != 0])
    steps = np.diff(days[firsts])
    ordinary = steps[np.abs(steps) <= JUMP]
    if not FEWEST_STEPS <= len(ordinary) < len(steps):
        return []
    direction = 1 if np.mean(ordinary > 0) >= 0.5 else -1
    if np.mean(direction * ordinary > 0) < ORDERED:
        return []
    rhythm = float(np.median(np.abs(ordinary)))

    # Visits are taken oldest first, and each segment that is found is left out of the next search.
    visit_of_row = np.repeat(np.arange(len(firsts)), np.diff(np.r_[firsts, len(days)]))
    visits = np.arange(len(firsts))[::direction]
    found: list[tuple[Array, int]] = []
    while len(found) <= MOST_QUERIES:
        dates = days[firsts[visits]]
        jumps = np.flatnonzero(np.abs(np.diff(dates)) > JUMP) + 1
        if len(jumps) > 2 * MOST_QUERIES:
            break
        afresh = new_group[firsts[np.maximum(visits[jumps], visits[jumps - 1])]]
        odd = _in_the_middle(dates, jumps) or _at_an_end(dates, jumps[~afresh], rhythm)
        if odd is None:
            in_order = np.count_nonzero(np.diff(dates) < -JUMP) * SHORTEST_LIST < len(dates)
            return sorted(found, key=lambda pair: pair[0][0]) if in_order else []
        rows = np.flatnonzero(np.isin(visit_of_row, visits[odd.start : odd.stop]))
        found.append((rows, odd.years))
        visits = np.delete(visits, slice(odd.start, odd.stop))
    return []


def _in_the_middle(dates: Array, jumps: Array) -> Segment | None:
    """Find a segment that is out of order with its two neighbours, trying the furthest first."""
    middle = np.median(dates)
    for start, stop in sorted(pairwise(jumps), key=lambda ends: -abs(dates[ends[0]] - middle)):
        before, first, last, after = dates[[start - 1, start, stop - 1, stop]]
        if before > after + SLACK or before < first < after:
            continue
        # The fewest years that bring it back to the nearer neighbour.
        years = _whole_years(first - before) if first < before else -_whole_years(after - last)
        fits = before - SLACK <= first - years * YEAR and last - years * YEAR <= after + SLACK
        if (fits and after - before < YEAR + last - first) or abs(years) >= DECADE:
            return Segment(start, stop, years)
    return None


def _at_an_end(dates: Array, jumps: Array, rhythm: float) -> Segment | None:
    """Find a jump that whole years would close, and return the visits on its doubtful side."""
    if np.count_nonzero(np.diff(dates) < -JUMP) > 2:  # a list of lists
        return None
    for jump in jumps:
        earlier, later = dates[:jump], dates[jump:]
        step = later[0] - earlier[-1]
        years = _whole_years(step)
        pause = step - years * YEAR  # what would be left of the jump
        in_step = pause <= max(PAUSE, 3 * rhythm)
        if abs(years) >= DECADE:
            odd = in_step or step < 0 or years >= BEYOND_BELIEF
        elif step < 0:
            shared = min(earlier.max(), later.max()) - max(earlier.min(), later.min())
            odd = in_step and shared <= SIDE_BY_SIDE
        else:
            # The order holds, so this is a real gap, unless one visit alone just misses a habit.
            alone = min(len(earlier), len(later)) == 1 and len(dates) > STEADY_HABIT
            odd = alone and years > 0 and -1 <= pause <= min(2 * rhythm + 1, 2 * SLACK)
        if not odd:
            continue
        # The commonest mistake of all is to go on writing last year's number in January.
        forgot_new_year = years == -1 and _year(earlier[-1]) == _year(later[0]) == _year(later[-1])
        if forgot_new_year or len(later) <= len(earlier):
            return Segment(jump, len(dates), years)
        return Segment(0, jump, -years)
    return None


def _whole_years(step: float) -> int:
    """Return the most years that can come off a step and leave it running forward."""
    return int((step + SLACK) // YEAR)


def _year(day: int) -> np.datetime64:
    return np.datetime64(int(day), "D").astype("M8[Y]")
