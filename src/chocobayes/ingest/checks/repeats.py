"""Tell a copy or a re-export of earlier rows from readings that are equal by chance.

A row's surprise is minus the log of the chance that another pack of its product reads the same.
Rows count as repeated when their surprise is too great for the number of comparisons made. A
surprise of 3 is a chance of 1 in 20, 6 is 1 in 400, and 10 is 1 in 22,000.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain

import numpy as np
import pandas as pd
from scipy.special import rel_entr

from chocobayes.arrays import Array, positions_of_each
from chocobayes.ingest.checks.surprise import Rows
from chocobayes.ingest.findings import Findings
from chocobayes.ingest.listing import as_composed
from chocobayes.ingest.packs.packs import Packs
from chocobayes.text import setting

WHOLE, HEAD, TAIL = range(3)  # a file, its first rows and its last rows
# The surprise needed of two equal parts, beyond the number of comparisons. The more ordinary the
# way that people come to repeat rows, the less is needed.
NEEDED = {
    frozenset([WHOLE]): -np.inf,  # a copy
    frozenset([WHOLE, HEAD]): 3.0,  # a longer export
    frozenset([WHOLE, TAIL]): 3.0,  # the same, newest first
    frozenset([HEAD, TAIL]): 6.0,  # exports that overlap
}
NEEDED_ANYWHERE = 10.0  # for rows in the middle of a file, or in another order
LONGEST_OVERLAP = 60  # rows; a longer one is found as a run
MOST_RIVALS = 20  # earlier equal parts tried, since many files of ids may hold the same weights
# Files with the same rows in another order are copies from this size. Shorter or coarser ones, such
# as 29, 30, 29 and 30, 29, 29, are ordinary.
RESORTED_ROWS, RESORTED_VALUES = 15, 8
TIMES_USUAL = 2.0  # a wide margin on the share of rows that match, because the chances are rough


Repeat = tuple[int, int]  # the positions of a repeated row and of its original, among all packs


def refuse_repeats(packs: Packs, findings: Findings) -> None:
    """Refuse the first row of each file that repeats an earlier file. Packs are in file order."""
    distinct = list(map(as_composed, findings.config.distinct_files))
    compared = np.array([file.file not in distinct for file in packs.files])[packs.source]
    if len(packs.files) < 2 or len(np.unique(packs.source[compared])) < 2:
        return
    packs = packs if compared.all() else packs.take(np.flatnonzero(compared))
    others = [packs.label, packs.gross, packs.tare, packs.pieces]
    others += [np.array(cells.names, object)[cells.codes] for cells in packs.carried.values()]
    rows, files = Rows(packs), positions_of_each(packs.source)
    first: dict[int, Repeat] = {}
    in_order = chain(_matching_ends(rows, files, others), _matching_runs(rows))
    for repeat in chain(in_order, _resorted_files(rows, files), _too_many_matches(rows, files)):
        first.setdefault(rows.source[repeat[0]], repeat)
    for row, original in first.values():
        cure = setting("distinct_files", [*distinct, packs.place(row).file])
        findings.refuse(
            packs.place(row),
            packs.line[row],
            f"rows from here repeat {packs.place(original)} from line {packs.line[original]}, "
            "and would be counted twice. Remove the copy or the repeated rows. If they really are "
            f"other packs, add {cure} to config.yaml.",
        )


def _matching_ends(rows: Rows, files: list[Array], others: list[Array]) -> Iterator[Repeat]:
    """Find files that equal another, or its start or end, or that start as another ends."""
    kinds, starts, stops = _ends(files)
    digests = rows.digest(starts, stops)
    pairs_of_files = len(files) * (len(files) - 1) / 2
    surprises = rows.surprise_before[stops] - rows.surprise_before[starts] - np.log(pairs_of_files)
    earlier: dict[tuple[int, int], list[int]] = defaultdict(list)  # starts, by kind and digest
    for i in np.flatnonzero(pd.Series(digests).duplicated(keep=False)):
        start, size = int(starts[i]), stops[i] - starts[i]
        for partner in (WHOLE, HEAD, TAIL):
            if surprises[i] < NEEDED.get(frozenset((kinds[i], partner)), np.inf):
                continue
            for original in earlier[partner, digests[i]][-MOST_RIVALS:]:
                is_elsewhere = rows.source[original] != rows.source[start]
                if is_elsewhere and not _told_apart(others, start, original, size):
                    yield start, original
        earlier[kinds[i], digests[i]].append(start)


def _ends(files: list[Array]) -> tuple[Array, Array, Array]:
    """Return the kind, start and stop of each file, and of the heads and tails to compare."""
    sizes = np.unique([*range(2, LONGEST_OVERLAP), *map(len, files)])
    kinds, starts, stops = [], [], []
    for file in files:
        start, stop = int(file[0]), int(file[-1]) + 1
        shorter = sizes[(sizes > 1) & (sizes < len(file))]
        kinds.append(np.repeat([WHOLE, HEAD, TAIL], [1, len(shorter), len(shorter)]))
        starts += [np.array([start]), np.full_like(shorter, start), stop - shorter]
        stops += [np.array([stop]), start + shorter, np.full_like(shorter, stop)]
    return np.concatenate(kinds), np.concatenate(starts), np.concatenate(stops)


def _told_apart(others: list[Array], first: int, second: int, size: int) -> bool:
    """Tell whether some further column, such as a pack's number, differs in every row."""
    for column in others:
        one, other = column[first : first + size], column[second : second + size]
        if ((one != other) & pd.notna(one) & pd.notna(other) & (one != "") & (other != "")).all():
            return True
    return False


def _matching_runs(rows: Rows) -> Iterator[Repeat]:
    """Find long runs of rows that stand in two files, anywhere."""
    count = len(rows.keys)
    needed = NEEDED_ANYWHERE + np.log(count**2)  # any row's run may meet any other's
    # From each row, the shortest run that is surprising enough, if its file goes on for that long.
    stops = np.searchsorted(rows.surprise_before, rows.surprise_before[:-1] + needed)
    in_one_file = rows.source == rows.source[np.minimum(stops, count) - 1]
    starts = np.flatnonzero((stops <= count) & in_one_file)
    originals = starts[_first_with(rows.digest(starts, stops[starts]))]
    repeated = np.flatnonzero(rows.source[originals] != rows.source[starts])
    _, first_in_file = np.unique(rows.source[starts[repeated]], return_index=True)
    for i in repeated[first_in_file]:
        yield int(starts[i]), int(originals[i])


def _resorted_files(rows: Rows, files: list[Array]) -> Iterator[Repeat]:
    seen: dict[bytes, int] = {}
    for file in files:
        keys = np.sort(rows.keys[file])
        original = seen.setdefault(keys.tobytes(), int(file[0]))
        if original != file[0] and len(keys) >= RESORTED_ROWS and len(set(keys)) >= RESORTED_VALUES:
            yield int(file[0]), original


def _too_many_matches(rows: Rows, files: list[Array]) -> Iterator[Repeat]:
    """Find files that share more rows with earlier ones than chance allows, in any order."""
    originals = _first_with(rows.keys)
    matched = rows.source[originals] != rows.source
    if not matched.any():
        return
    rivals = _rivals(rows)
    chance_to_match = 1 - (1 - rows.chance) ** rivals
    # Equal rows within a file match or fail together, so only the first of them is evidence.
    is_first = ~pd.Series(rows.keys + rows.source.astype("u8")).duplicated().to_numpy()
    for file in files:
        evidence = file[(rivals[file] > 0) & is_first[file]]
        if not matched[evidence].any():
            continue
        share, usual = matched[evidence].mean(), chance_to_match[evidence].mean()
        # By Chernoff's bound, this is the least surprise in seeing so large a share.
        surprise = len(evidence) * (rel_entr(share, usual) + rel_entr(1 - share, 1 - usual))
        if share > TIMES_USUAL * usual and surprise > NEEDED_ANYWHERE + np.log(len(files)):
            row = int(evidence[matched[evidence].argmax()])
            yield row, int(originals[row])


def _rivals(rows: Rows) -> Array:
    """Count, for each row, the rows of earlier files that have its product and date."""
    frame = pd.DataFrame({"occasion": rows.occasion, "source": rows.source})
    in_all_files = frame.groupby("occasion").cumcount()
    in_own_file = frame.groupby(["occasion", "source"]).cumcount()
    return (in_all_files - in_own_file).to_numpy()


def _first_with(values: Array) -> Array:
    """Return, for each value, the position where it first stands."""
    _, first, which = np.unique(values, return_index=True, return_inverse=True)
    return first[which]
