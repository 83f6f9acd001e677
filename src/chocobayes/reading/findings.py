"""Collect what is wrong and what is skipped, so that the user hears of it all at once."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from chocobayes.errors import InputError, Problem
from chocobayes.text import natural_order

MOST_SHOWN = 50  # problems in one file


class Place(NamedTuple):
    """A file, or one sheet of a workbook."""

    file: str
    sheet: str = ""

    def __str__(self) -> str:
        return f"{self.file}, sheet '{self.sheet}'" if self.sheet else self.file


class Skip(NamedTuple):
    file: str
    line: int | None
    reason: str


@dataclass
class Findings:
    folder: Path
    skipped: list[Skip] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    _counts: Counter[Place] = field(default_factory=Counter)

    def skip(self, place: Place, line: int | None, reason: str) -> None:
        prefix = f"sheet '{place.sheet}': " if place.sheet else ""
        self.skipped.append(Skip(place.file, line, prefix + reason))

    def refuse(self, place: Place, line: int | None, cause: str) -> None:
        self._counts[place] += 1
        if self._counts[place] <= MOST_SHOWN:
            self.problems.append(Problem(self.where(place), line and int(line), cause))

    def where(self, place: Place) -> str:
        return f"{self.folder.as_posix()}/{place}"

    def raise_if_any(self) -> None:
        listed = sorted(self.problems, key=lambda p: (natural_order(p.file), p.line or 0))
        more = [
            Problem(self.where(place), None, f"and {count - MOST_SHOWN:,} more problems.")
            for place, count in self._counts.items()
            if count > MOST_SHOWN
        ]
        if listed:
            raise InputError(*listed, *more)
