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
from chocobayes.packs.packs import positions_of_each

WHOLE, HEAD, TAIL = range(3)  # a file, its first rows and its last rows
# The surprise needed beyond the number of comparisons: 3 is 1 in 20, and 10 is 1 in 22,000.
STRONG = 10.0
NEEDED = {
    frozenset([WHOLE]): -np.inf,
    frozenset([WHOLE, HEAD]): 3.0,
    frozenset([WHOLE, TAIL]): 3.0,
    frozenset([HEAD, TAIL]): 6.0,
}
NEW_DATE = 1.5  # the surprise in two files moving on to the same date
LONGEST_OVERLAP = 60  # rows; a longer one is found as a run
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

    def digest(self, starts: Array, stops: Array) -> Array:
        """A rolling hash of the keys in each stretch of rows."""
        bases = _BASE, pow(_BASE, -1, 2**64)
        powers, inverses = (np.full(len(self.keys), base, "u8").cumprod() for base in bases)
        sums = np.r_[np.zeros(1, "u8"), (self.keys * powers).cumsum()]
        return (sums[stops] - sums[starts]) * inverses[starts]


def find_repeats(
    source: Array, product: Array, weight: Floats, step: Floats, date: Array, others: list[Array]
) -> list[Repeat]:
    """The first repeated row of each file. `source` numbers the files, and never falls."""
    if not len(source) or source[0] == source[-1]:
        return []
    occasion = pd.util.hash_array(pd.util.hash_array(date.view("i8")) + product.astype("u8"))
    keys = pd.util.hash_array(occasion + pd.util.hash_array(weight))
    chance = np.empty(len(source))
    for rows in positions_of_each(product):
        _, which, counts = np.unique(weight[rows], return_inverse=True, return_counts=True)
        by_spread = step[rows] / (3 * weight[rows].std() + step[rows])
        chance[rows] = np.maximum(by_spread, (counts[which] - 2) / len(rows))
    starts = np.r_[True, np.diff(source) != 0]
    # A row equal to the one above is less surprising where that is common, as in a sorted sheet.
    again = ~starts & (weight == np.roll(weight, 1))
    habit = np.bincount(source, again) / np.maximum(np.bincount(source) - 1, 1)
    surprise = -np.log(np.where(again, np.maximum(chance, habit[source]), chance))
    surprise += NEW_DATE * (~np.isnat(date) & (starts | (date != np.roll(date, 1))))
    packs = _Rows(source, keys, occasion, chance, np.r_[0, surprise.cumsum()], others)
    first: dict[int, Repeat] = {}
    for repeat in (*_matching_ends(packs), *_matching_runs(packs), *_matching_sets(packs)):
        first.setdefault(source[repeat.row], repeat)
    return sorted(first.values())


def _matching_ends(packs: _Rows) -> Iterator[Repeat]:
    """A file equal to another or to its start or end, or one's end equal to another's start."""
    files = positions_of_each(packs.source)
    comparisons = np.log(len(files) * (len(files) - 1) / 2)
    sizes = np.unique([*range(2, LONGEST_OVERLAP), *map(len, files)])
    pieces = []
    for rows in files:
        start, stop, own = rows[0], rows[-1] + 1, sizes[(sizes > 1) & (sizes < len(rows))]
        kinds = np.repeat([WHOLE, HEAD, TAIL], [1, len(own), len(own)])
        pieces.append(
            (kinds, np.r_[start, start + 0 * own, stop - own], np.r_[len(rows), own, own])
        )
    kinds, starts, lengths = map(np.concatenate, zip(*pieces, strict=True))
    digests = packs.digest(starts, starts + lengths)
    surprises = packs.total[starts + lengths] - packs.total[starts] - comparisons
    seen: dict[tuple[int, int], list[int]] = {}
    for i in np.flatnonzero(pd.Series(digests).duplicated(keep=False)):
        kind, start = kinds[i], int(starts[i])
        for partner in (WHOLE, HEAD, TAIL):
            if surprises[i] >= NEEDED.get(frozenset((kind, partner)), np.inf):
                for other in seen.get((partner, digests[i]), [])[-20:]:
                    elsewhere = packs.source[other] != packs.source[start]
                    if elsewhere and not _told_apart(packs, start, other, lengths[i]):
                        yield Repeat(start, other)
        seen.setdefault((kind, digests[i]), []).append(start)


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
    originals = starts[_first_with(packs.digest(starts, stops[starts]))]
    elsewhere = np.flatnonzero(packs.source[originals] != packs.source[starts])
    for i in elsewhere[np.unique(packs.source[starts[elsewhere]], return_index=True)[1]]:
        yield Repeat(int(starts[i]), int(originals[i]))


def _matching_sets(packs: _Rows) -> Iterator[Repeat]:
    """More rows that stand in earlier files than chance allows, in any order."""
    files = positions_of_each(packs.source)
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
