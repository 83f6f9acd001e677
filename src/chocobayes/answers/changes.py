"""Split a product's history into lasting levels, and batches that came and went."""

from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from chocobayes.answers.breaks import find_cuts, rank_difference, sharpen
from chocobayes.arrays import Floats

SMALLEST_STEP = 0.3  # in sds of single packs; every filling line wanders by less
LONGEST_BATCH = 10  # packs; a longer excursion is a batch only if it is within one sd
DEEPEST_SEARCH = 7


class Span(NamedTuple):
    """Packs start to stop (from 0, exclusive) with their weights' average and sd."""

    start: int
    stop: int
    mean: float
    sd: float


@dataclass(frozen=True)
class History:
    levels: list[Span]
    batches: list[Span] = field(default_factory=list)
    untested: str = ""  # why changes were not looked for

    @property
    def since(self) -> int:
        """The first pack of today's level, from 0."""
        return self.levels[-1].start

    @property
    def changes(self) -> list[tuple[Span, Span]]:
        return list(pairwise(self.levels))

    def level_of(self, batch: Span) -> Span:
        return next(level for level in self.levels if batch.start < level.stop)


class _Part(NamedTuple):
    weights: Floats
    mean: float
    variance: float


def find_history(weights: Floats, step: float, wanted: bool = True) -> History:
    @cache
    def part(start: int, stop: int) -> _Part:
        packs = weights[start:stop]
        return _Part(packs, float(packs.mean()), float(packs.var()) + step**2 / 12)

    def span(start: int, stop: int) -> Span:
        return Span(start, stop, part(start, stop).mean, part(start, stop).variance ** 0.5)

    n, moves = len(weights), np.diff(weights)
    if not wanted:
        return History([span(0, n)], untested="find_changes is off in config.yaml")
    if np.count_nonzero(moves) >= 7 and (moves.min() >= 0 or moves.max() <= 0):
        return History([span(0, n)], untested="the packs seem to be sorted by weight")
    edges = [0, *_search(weights, step, 0, n, 0), n]
    for i in range(1, len(edges) - 1):  # an early cut was placed with other levels in view
        first, cut, last = edges[i - 1 : i + 2]
        edges[i] = first + sharpen(weights[first:last], cut - first, last - first)[0]
    batches = []
    while len(edges) > 2:
        parts = [part(start, stop) for start, stop in pairwise(edges)]
        if away := _excursion(parts):
            batches += [span(edges[i], edges[i + 1]) for i in away]
            del edges[away.start : away.stop + 1]
            continue
        sizes = [_step_size(*pair) for pair in pairwise(parts)]
        weakest = int(np.argmin(sizes))
        if sizes[weakest] >= SMALLEST_STEP and (
            len(edges) == 3 or find_cuts(weights[edges[weakest] : edges[weakest + 2]], step)
        ):
            break
        del edges[weakest + 1]
    return History([span(*pair) for pair in pairwise(edges)], sorted(batches))


def _search(weights: Floats, step: float, start: int, stop: int, depth: int) -> list[int]:
    """Binary segmentation. The latest packs are always searched, since the answer rests on them."""
    if depth >= (DEEPEST_SEARCH if stop < len(weights) else 4 * DEEPEST_SEARCH):
        return []
    found = find_cuts(weights[start:stop], step, strictness=5 if depth else 1)
    if not found:
        return []
    cuts = [start + cut for cut in found]
    for first, last in pairwise([start, *cuts, stop]):
        cuts += _search(weights, step, first, last, depth + 1)
    return sorted(cuts)


def _step_size(before: _Part, after: _Part) -> float:
    """The difference in means, in pooled sds."""
    sizes = len(before.weights), len(after.weights)
    variance = (sizes[0] * before.variance + sizes[1] * after.variance) / sum(sizes)
    return abs(after.mean - before.mean) / variance**0.5


def _excursion(parts: list[_Part]) -> range | None:
    """The briefest parts after which the weight is back where it was, none both long and deep."""
    options = [range(i, i + count) for count in (1, 2, 3) for i in range(1, len(parts) - count)]
    for away in sorted(options, key=lambda away: sum(len(parts[i].weights) for i in away)):
        before, after = parts[away.start - 1], parts[away.stop]
        middle = parts[away.start : away.stop]
        if any(len(m.weights) > LONGEST_BATCH and _step_size(before, m) > 1 for m in middle):
            continue
        depth = max(min(abs(m.mean - side.mean) for side in (before, after)) for m in middle)
        size = _step_size(before, after)
        if abs(after.mean - before.mean) < depth and (
            size < SMALLEST_STEP
            or (size < 3 and rank_difference(before.weights, after.weights) < 3)
        ):
            return away
    return None
