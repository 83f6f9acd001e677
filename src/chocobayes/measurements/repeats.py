"""Tell a copy or a re-export of earlier rows from readings that are equal by chance.

Each row's surprise is minus the log of the chance that another pack of its product reads the same.
Rows count as repeated when the surprise of the match is too great for the number of comparisons.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import rel_entr

from chocobayes.arrays import Array, Floats
from chocobayes.measurements.naming import groups

WEAK, STRONG = 3.0, 10.0  # surprise beyond the number of comparisons: 1 in 20, and 1 in 22,000
NEW_DATE = 1.5  # the surprise in two files moving on to the same date
LONGEST_END = 30  # rows compared at the start and end of each file
_BASE = 0x9E3779B97F4A7C15  # of the rolling hash; odd, so that it has an inverse


class Repeat(NamedTuple):
    """Positions among all packs."""

    row: int
    original: int


@dataclass(frozen=True)
class _Rows:
    """All packs, in the order of their files."""

    source: Array
    keys: Array  # a hash of product, weight and date
    occasion: Array  # a hash of product and date
    chance: Floats  # that another pack of the product reads the same
    total: Floats  # of surprise before each row, and after the last
    others: list[Array]  # further columns


def find_repeats(
    source: Array, product: Array, weight: Floats, step: Floats, date: Array, others: list[Array]
) -> list[Repeat]:
    """The first repeated row of each file. `source` numbers the files, and never falls."""
    if not len(source) or source[0] == source[-1]:
        return []
    occasion = pd.util.hash_array(pd.util.hash_array(date.view("i8")) + product.astype("u8"))
    keys = pd.util.hash_array(occasion + pd.util.hash_array(weight))
    chance = np.empty(len(source))
    for rows in groups(product):
        _, which, counts = np.unique(weight[rows], return_inverse=True, return_counts=True)
        by_spread = step[rows] / (3 * weight[rows].std() + step[rows])
        chance[rows] = np.maximum(by_spread, (counts[which] - 2) / len(rows))
    starts = np.r_[True, np.diff(source) != 0]
    # A row equal to the one above adds nothing: the sheet may be sorted.
    surprise = -np.log(chance) * (starts | (keys != np.roll(keys, 1)))
    surprise += NEW_DATE * (~np.isnat(date) & (starts | (date != np.roll(date, 1))))
    packs = _Rows(source, keys, occasion, chance, np.r_[0, surprise.cumsum()], others)
    first: dict[int, Repeat] = {}
    for repeat in (*_matching_ends(packs), *_matching_runs(packs), *_matching_sets(packs)):
        first.setdefault(source[repeat.row], repeat)
    return sorted(first.values())


def _matching_ends(packs: _Rows) -> Iterator[Repeat]:
    """A whole file equal to another, or to its start or end; or one's end equal to another's start."""
    files = groups(packs.source)
    needed = WEAK + np.log(len(files) * (len(files) - 1) / 2)
    seen: dict[tuple[str, bytes], list[int]] = {}
    partners = {
        "whole": ("whole", "head", "tail"),
        "head": ("whole", "tail"),
        "tail": ("whole", "head"),
    }
    for rows in files:
        start, stop = int(rows[0]), int(rows[-1]) + 1
        pieces = [("whole", start, stop)]
        for size in range(2, min(len(rows), LONGEST_END)):
            pieces += [("head", start, start + size), ("tail", stop - size, stop)]
        for kind, first, last in pieces:
            content = packs.keys[first:last].tobytes()
            surprising = packs.total[last] - packs.total[first] >= needed and last - first > 1
            for partner in partners[kind] if surprising else ["whole"] * (kind == "whole"):
                for other in seen.get((partner, content), [])[-20:]:
                    if other < start and not _told_apart(packs, first, other, last - first):
                        yield Repeat(first, other)
            if surprising or kind == "whole":
                seen.setdefault((kind, content), []).append(first)


def _told_apart(packs: _Rows, first: int, second: int, size: int) -> bool:
    """Whether some further column, such as a pack's number, differs in every row."""
    for column in packs.others:
        one, other = column[first : first + size], column[second : second + size]
        if ((one != other) & pd.notna(one) & pd.notna(other) & (one != "") & (other != "")).all():
            return True
    return False


def _matching_runs(packs: _Rows) -> Iterator[Repeat]:
    """A long run of rows that stands in two files, anywhere."""
    n = len(packs.keys)
    stops = np.searchsorted(packs.total, packs.total[:-1] + STRONG + 2 * np.log(n))
    starts = np.flatnonzero((stops <= n) & (packs.source == packs.source[np.minimum(stops, n) - 1]))
    powers, inverses = (np.full(n, b, "u8").cumprod() for b in (_BASE, pow(_BASE, -1, 2**64)))
    sums = np.r_[np.zeros(1, "u8"), (packs.keys * powers).cumsum()]
    originals = starts[_first_with((sums[stops[starts]] - sums[starts]) * inverses[starts])]
    elsewhere = np.flatnonzero(packs.source[originals] != packs.source[starts])
    for i in elsewhere[np.unique(packs.source[starts[elsewhere]], return_index=True)[1]]:
        yield Repeat(int(starts[i]), int(originals[i]))


def _matching_sets(packs: _Rows) -> Iterator[Repeat]:
    """More rows that stand in earlier files than chance allows, in any order."""
    files = groups(packs.source)
    originals = _first_with(packs.keys)
    matched = packs.source[originals] != packs.source
    rivals = pd.DataFrame({"occasion": packs.occasion, "source": packs.source})
    before = rivals.groupby("occasion").cumcount() - rivals.groupby(list(rivals)).cumcount()
    expected = 1 - (1 - packs.chance) ** before.to_numpy()
    # Equal rows within a file match or fail together, so only the first of them is evidence.
    evidence = (before > 0).to_numpy() & ~pd.Series(
        packs.keys + packs.source.astype("u8")
    ).duplicated()
    contents: dict[bytes, int] = {}
    for rows in files:
        ordered = np.sort(packs.keys[rows])
        twin = contents.setdefault(ordered.tobytes(), int(rows[0]))
        if twin != rows[0] and len(np.unique(ordered)) >= 8 and len(rows) >= 15:
            yield Repeat(int(rows[0]), twin)
        if matched[rows := rows[np.asarray(evidence)[rows]]].any():
            share, usual = matched[rows].mean(), expected[rows].mean()
            # Chernoff's bound, and a wide margin because the chances are rough.
            surprise = len(rows) * (rel_entr(share, usual) + rel_entr(1 - share, 1 - usual))
            if share > 2 * usual and surprise > STRONG + np.log(len(files)):
                row = int(rows[matched[rows].argmax()])
                yield Repeat(row, int(originals[row]))


def _first_with(values: Array) -> Array:
    """For each value, the position where it first stands."""
    _, first, which = np.unique(values, return_index=True, return_inverse=True)
    return first[which]
