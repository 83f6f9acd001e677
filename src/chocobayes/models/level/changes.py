"""What the drawn paths have in common: jumps, a drift, excursions, and a direction."""

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.models.level.dynamics import JUMPS, SLOPES, is_among
from chocobayes.models.level.result import Change, Trend
from chocobayes.models.level.smoothing import Paths

NOTABLE = 0.4  # total sds; a smaller movement does not count as a change
CLEAR = 0.75  # the probability from which a direction is given
ONE_WAY = 0.7  # a drift's net movement is at least this much of its ups and downs, and of the range
LEAST_LISTED = 0.1  # the probability under which an event is left out


def p_changed(paths: Paths) -> float:
    """Return the probability that the lasting level was ever notably different."""
    return float(np.mean(np.ptp(paths.level, axis=0) > NOTABLE * paths.sd))


def find_trend(paths: Paths) -> Trend:
    """Say whether today's level is clearly below or above the first."""
    shift = (paths.level[-1] - paths.level[0]) / paths.sd
    if np.mean(shift < -NOTABLE) > CLEAR:
        return "falling"
    return "rising" if np.mean(shift > NOTABLE) > CLEAR else "none"


def find_jumps(paths: Paths) -> list[Change]:
    """List the jumps. Paths agree on one if they jump the same way at about the same time."""
    moves = np.diff(paths.level, axis=0, prepend=paths.level[:1])
    jumped, window = is_among(paths.events, JUMPS), max(len(moves) // 8, 2)
    found = []
    for sign in (-1, 1):
        left = jumped & (sign * moves > NOTABLE * paths.sd)
        while (counts := left.sum(axis=1)).max() > LEAST_LISTED * len(paths.sd) / window:
            peak = int(counts.argmax())
            near = np.arange(max(peak - window, 1), min(peak + window + 1, len(moves)))
            near = near[np.argsort(np.abs(near - peak), kind="stable")]
            draws = np.flatnonzero(left[near].any(axis=0))
            at = near[left[near][:, draws].argmax(axis=0)]
            left[at, draws] = False
            before, after = paths.level[at - 1, draws], paths.level[at, draws]
            found.append(_change(peak, peak + 1, len(draws) / len(paths.sd), before, after))
    return sorted(jump for jump in found if jump.probability > LEAST_LISTED)


def find_drift(paths: Paths) -> Change | None:
    """Return the gradual movement that has led one way up to today, if one is likelier than not.

    Its `before` is today's level less that movement, so it leaves out any jumps on the way.
    """
    count = len(paths.level)
    moves = np.diff(paths.level, axis=0, append=paths.level[-1:])
    moves[:-1] *= ~is_among(paths.events[1:], JUMPS)
    backward = moves.mean(axis=1)[::-1]
    net, travelled = np.abs(backward.cumsum())[::-1], np.abs(backward).cumsum()[::-1]
    # It starts where the net movement is largest, though not before the last new slope. One that
    # came in the first tenth of the occasions cannot be told from a slope that was always there.
    turns = is_among(paths.events, SLOPES) * (np.arange(count)[:, None] - 1)
    turn = int(np.median(turns.max(axis=0)))
    net[net < ONE_WAY * travelled] = net[: turn if turn > count / 10 else 0] = 0
    start = int(net.argmax())
    moved = moves[start:].sum(axis=0)
    agree = moved * np.sign(np.median(moved)) > NOTABLE * paths.sd
    # The last leg of a level that only goes up and down is no drift.
    if agree.mean() <= 0.5 or net[start] < ONE_WAY * np.ptp(backward.cumsum()):
        return None
    today = paths.level[-1, agree]
    return _change(start, count, agree.mean(), today - moved[agree], today)


def find_excursions(paths: Paths) -> list[Change]:
    """List the runs of occasions on which an excursion may have been under way."""
    chances, found = np.mean(paths.excursion != 0, axis=1), []
    while chances.max() > LEAST_LISTED:
        peak = int(chances.argmax())
        start, stop = _run_around(chances > chances[peak] / 2, peak)
        draws = paths.excursion[peak] != 0
        level = paths.level[start:stop, draws].mean(axis=0)
        inside = level + paths.excursion[peak, draws]
        found.append(_change(start, stop, chances[peak], level, inside))
        chances[max(start - 1, 0) : stop + 1] = 0
    return sorted(found)


def _run_around(marked: Array, place: int) -> tuple[int, int]:
    others = np.r_[-1, np.flatnonzero(~marked), len(marked)]
    return int(others[others < place].max() + 1), int(others[others > place].min())


def _change(start: int, stop: int, chance: float, before: Floats, after: Floats) -> Change:
    return Change(start, stop, float(chance), float(np.median(before)), float(np.median(after)))
