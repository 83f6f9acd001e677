"""Collect what was read, what was skipped and what is wrong, so that the user hears it at once."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from itertools import groupby, islice
from typing import Any, NamedTuple

from chocobayes.errors import InputError, Problem
from chocobayes.text import natural_order

MOST_KEPT = 1000  # problems in one file
MOST_SHOWN = 200  # messages in all
MOST_ALIKE = 3  # more problems of one kind in a file become one message
MOST_RUNS = 20  # of lines, listed in such a message
_PARTICULARS = re.compile(r"(?<!\w)'.*?'(?!\w)|[-+]?\d[\d.,]*(e[-+]\d+)?", re.DOTALL)


class Place(NamedTuple):
    """A file, or one sheet of a workbook."""

    file: str
    sheet: str = ""

    def __str__(self) -> str:
        return f"{self.file}, sheet '{self.sheet}'" if self.sheet else self.file


class Skip(NamedTuple):
    file: str
    line: int | None
    reason: str  # fixed English, marked for translation
    sheet: str = ""


class ColumnUse(NamedTuple):
    header: str
    meaning: str  # fixed English, marked for translation
    units: list[str]  # the symbols of those that its amounts were taken to be in
    filled_down: bool  # whether blank cells were given the value above them


class FileReading(NamedTuple):
    """How a file, or one sheet of a workbook, was read."""

    file: str
    sheet: str
    header_line: int
    packs: int
    used: list[ColumnUse]
    unused: list[str]


class Unreadable(Exception):
    """Arguments: the line, and the cause."""


@dataclass
class Findings:
    folder: str = ""  # as messages name it
    readings: list[FileReading] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    _problems: dict[Place, list[Problem]] = field(default_factory=dict)

    def skip(self, place: Place, line: int | None, reason: str) -> None:
        self.skip_each(place, [line], reason)

    def skip_each(self, place: Place, lines: Iterable[int | None], reason: str) -> None:
        self.skipped += [Skip(place.file, line, reason, place.sheet) for line in lines]

    def refuse(self, place: Place, line: int | None, cause: str) -> None:
        self.refuse_each(place, [line], [cause])

    def refuse_each(self, place: Place, lines: Collection[Any], causes: Iterable[str]) -> None:
        """Given a generator, only those causes are worded that can be shown."""
        if len(lines):
            kept = self._problems.setdefault(place, [])
            for line, cause in islice(zip(lines, causes, strict=False), MOST_KEPT - len(kept)):
                kept.append(Problem(self.where(place), line and int(line), cause))

    def where(self, place: Place) -> str:
        return f"{self.folder}/{place}" if self.folder else str(place)

    def raise_if_any(self) -> None:
        listed: list[Problem | str] = []
        for place in sorted(self._problems, key=lambda place: natural_order(str(place))):
            listed += _each_cure_once(self._problems[place])
            if len(self._problems[place]) == MOST_KEPT:
                listed.append(Problem(self.where(place), None, "and more problems further down."))
        if len(listed) > MOST_SHOWN:
            listed[MOST_SHOWN:] = [f"And {len(listed) - MOST_SHOWN:,} more problems."]
        if listed:
            raise InputError(*listed)


def _each_cure_once(problems: list[Problem]) -> list[Problem]:
    """Problems are of one kind when they differ only in the cells and numbers that they quote."""
    kinds: dict[str, list[Problem]] = {}
    for problem in sorted(problems, key=lambda problem: problem.line or 0):
        kinds.setdefault(_PARTICULARS.sub("", problem.cause), []).append(problem)
    shown = []
    for first, *rest in kinds.values():
        if len(rest) < MOST_ALIKE:
            shown += [first, *rest]
        else:
            lines = _as_runs(sorted({problem.line or 0 for problem in rest}))
            shown.append(Problem(first.file, first.line, f"{first.cause} Likewise lines {lines}."))
    return sorted(shown, key=lambda problem: problem.line or 0)


def _as_runs(lines: list[int]) -> str:
    """Such as `3 to 7, 12`."""
    runs = []
    for _, pairs in groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (line for _, line in pairs)
        runs.append(f"{first} to {rest[-1]}" if rest else str(first))
    return ", ".join(runs[:MOST_RUNS]) + (" and more" if len(runs) > MOST_RUNS else "")
