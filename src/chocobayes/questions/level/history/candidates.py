"""The changes and odd batches that a series of lots may have, each with its prior odds."""

from itertools import combinations
from typing import Literal, NamedTuple

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.questions.level.history.splits import best_splits
from chocobayes.questions.level.history.stretch import Stretch

# A long series is only cut at its latest lots, at evenly spaced ones, and where it looks best.
LATEST_EDGES, EVEN_EDGES, FITTED_EDGES = 10, 40, 14

FEWEST_PACKS = 2  # one pack is neither a level nor a batch
# Each has prior odds for each lot, up to a total, and some sizes in total sds.
CHANGE_ODDS, MOST_CHANGE_ODDS, CHANGE_SIZES = 0.03, 0.7, (1.5, 6.0, 25.0)
BATCH_ODDS, MOST_BATCH_ODDS, BATCH_SIZES = 0.02, 0.5, (3.0, 10.0)
# A batch is a few lots, or more while they hold few packs. Anything longer is two changes.
BATCH_LOTS, SMALL_BATCH_LOTS, SMALL_BATCH_PACKS = 3, 6, 10
LONGER_BATCH_ODDS = 0.6  # for each further lot

Kind = Literal["change", "batch", "excursion"]


class Candidate(NamedTuple):
    """The lots between two edges lie apart from the rest, by Normal(0, size) total sds.

    A change starts at edge 0. An excursion is two changes, the second of which undoes the first.
    """

    start: int  # an index into the edges
    stop: int
    size: float
    kind: Kind
    odds: float


def find_candidates(packs: Stretch, weights: Floats) -> tuple[Array, list[Candidate]]:
    """The lots at which the series may be cut, with 0 and their number; and the shifts there."""
    counts, lots = packs.counts, len(packs.counts)
    later = np.r_[False, np.diff(packs.starts) > 0]
    fitted = best_splits(np.bincount(packs.lots, weights) / counts, counts, later, FITTED_EDGES)
    places = _places(np.flatnonzero(later), fitted)
    edges = [0, *places, lots]
    before = np.r_[0, counts.cumsum()][edges].tolist()
    stands_for = [1, *places.values()]
    change_odds = min(CHANGE_ODDS, MOST_CHANGE_ODDS / lots)
    batch_odds = min(BATCH_ODDS, MOST_BATCH_ODDS / lots) * (1 - LONGER_BATCH_ODDS)

    found: list[Candidate] = []

    def add(start: int, stop: int, kind: Kind, odds: float) -> None:
        sizes = BATCH_SIZES if kind == "batch" else CHANGE_SIZES
        found.extend(Candidate(start, stop, size, kind, odds / len(sizes)) for size in sizes)

    for start, stop in combinations(range(len(edges)), 2):
        length, held = edges[stop] - edges[start], before[stop] - before[start]
        if held < FEWEST_PACKS or length == lots:
            continue
        after = before[-1] - before[stop]
        if start == 0 and after >= FEWEST_PACKS:
            add(start, stop, "change", change_odds * stands_for[stop])
        brief = length <= (SMALL_BATCH_LOTS if held <= SMALL_BATCH_PACKS else BATCH_LOTS)
        if start == 0 or edges[stop] == lots:
            # Several lots at an end have not been seen to come and go, but one lot may be odd.
            if length == 1 and lots > 2:
                add(start, stop, "batch", batch_odds / (1 - LONGER_BATCH_ODDS))
        elif brief and 2 * length <= lots:
            add(start, stop, "batch", batch_odds * LONGER_BATCH_ODDS ** (length - 1))
        elif {edges[start], edges[stop]} <= {*fitted} and min(before[start], after) >= FEWEST_PACKS:
            add(start, stop, "excursion", change_odds**2)
    return np.array(edges), found


def _places(possible: Array, fitted: list[int]) -> dict[int, float]:
    """Some of the possible edges, in order, each with the number of them that it stands for."""
    if len(possible) <= LATEST_EDGES + EVEN_EDGES + FITTED_EDGES:
        return dict.fromkeys(possible.tolist(), 1.0)
    parts = np.array_split(possible[:-LATEST_EDGES], EVEN_EDGES)
    even = {int(part[len(part) // 2]): float(len(part)) for part in parts}
    exact = dict.fromkeys([*fitted, *possible[-LATEST_EDGES:].tolist()], 1.0)
    return dict(sorted((exact | even).items()))
