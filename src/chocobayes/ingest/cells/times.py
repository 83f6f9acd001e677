"""Work out what a column of times says about the order of the packs."""

import re

import numpy as np

from chocobayes.arrays import Array, Categorical
from chocobayes.ingest.cells.dates import parse_time
from chocobayes.text import attempt

HOUR = np.timedelta64(1, "h")
DAY_STARTS = 7 * HOUR  # few weigh packs earlier, so 1:30 may as well be 13:30, or 90 seconds
ONE_WAY = 0.75  # the share of a log's steps that go its way; rows in no order have about half
_FIGURES = re.compile(r"\s*[\d:.,]+\s*")
_ON_A_DIAL = re.compile(r"\s*(?:[1-9]\d?[:.]\d\d(?::\d\d)?)?\s*")  # 1:30, but not 01:30 or 1:30 am


def are_times_of_day(cells: Categorical, days: Array) -> bool:
    """Tell times of day from durations such as 1:30 or 12.35, which keep no order."""
    if not (figures := cells.map(_FIGURES.fullmatch)).any():
        return True
    times = np.array([attempt(parse_time, cell) for cell in cells.names], "m8[us]")[cells.codes]
    off_the_clock = np.isnat(times[figures]).sum()
    has_colons = any(":" in cell for cell in cells.names)
    if has_colons and not off_the_clock and (times >= DAY_STARTS).any():
        return True
    may_be_a_typo = off_the_clock <= 1
    return bool(may_be_a_typo and _run_one_way(*_count_steps(times, days)))


def past_noon(times: Array, cells: list[str], days: Array) -> Array:
    """Move the last times of a log that runs 11:50, 12:30, 1:10 to the afternoon."""
    if (times >= 13 * HOUR).any() or not all(map(_ON_A_DIAL.fullmatch, cells)):
        return times
    later = np.where(times < DAY_STARTS, times + 12 * HOUR, times)
    return later if min(_count_steps(later, days)) < min(_count_steps(times, days)) else times


def at_times(dates: Array, times: Array) -> Array:
    """Add the times to the dates. A date that has a time of its own keeps it."""
    is_midnight = dates == dates.astype("M8[D]")
    return np.where(is_midnight & ~np.isnat(times), dates + times, dates)


def order_of_times(times: Array) -> Array:
    """Order undated rows by their times, as of one day unless the log runs past midnight."""
    rows = np.arange(len(times))
    forward, back = _count_steps(times, np.zeros(len(times)))
    if not back:
        return rows
    if not forward or not _run_one_way(forward, back):
        return np.argsort(times, kind="stable")
    return rows if forward > back else rows[::-1]


def _count_steps(times: Array, days: Array) -> tuple[int, int]:
    """Count the steps from row to row that go forward in time, and back, within a day."""
    known = ~np.isnat(times)
    steps = np.diff(times[known])[np.diff(days[known]) == 0].astype(int)
    return int((steps > 0).sum()), int((steps < 0).sum())


def _run_one_way(forward: int, back: int) -> bool:
    return max(forward, back) >= ONE_WAY * (forward + back)
