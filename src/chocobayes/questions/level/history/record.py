"""What a product's history is told as. Positions are those of the product's arrays."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from chocobayes.arrays import Array

SLIP = -1  # in place of a level

# too early: there are too few lots to tell, or real doubt. unordered: all packs have one date and
# time, or are undated in one file. off: find_changes is.
Verdict = Literal["changed", "steady", "too early", "unordered", "off"]


class Span(NamedTuple):
    """A level, from pack `start` to before `stop`."""

    start: int
    stop: int
    mean: float
    sd: float


class Change(NamedTuple):
    first_pack: int
    date: np.datetime64
    probability: float
    before: float
    after: float
    by_row_order: bool  # the packs are undated, and their order was taken as time


class Batch(NamedTuple):
    """Packs that lay apart from their `level` for a short while."""

    start: int
    stop: int
    date: np.datetime64
    mean: float
    level: float


@dataclass(frozen=True)
class History:
    verdict: Verdict
    p_changed: float | None  # None where no change could be looked for
    levels: list[Span]
    changes: list[Change]
    batches: list[Batch]
    level_of_pack: Array  # an index into `levels`, or SLIP

    @property
    def since(self) -> int:
        """The first pack of today's level."""
        return self.levels[-1].start

    @property
    def today(self) -> Array:
        """A mask of the packs at today's level."""
        return self.level_of_pack == len(self.levels) - 1
