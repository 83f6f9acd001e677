"""Collect what was read, what was skipped and what is wrong, so that the user hears it at once."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain, groupby, islice
from pathlib import Path
from typing import Any, NamedTuple

from chocobayes.config.file import Keys, problem_at
from chocobayes.config.keys import Config
from chocobayes.errors import InputError, Problem
from chocobayes.text import N_, natural_order

MOST_KEPT = 1000  # problems in one file
MOST_SHOWN = 200  # messages in all
MOST_ALIKE = 3  # more problems of one kind become one message
MOST_RUNS = 20  # of lines, or files, listed in such a message
_PARTICULARS = re.compile(r"(?<!\w)'.*?'(?!\w)|[-+]?\d[\d.,]*(e[-+]\d+)?", re.DOTALL)


class Place(NamedTuple):
    """A file, or one sheet of a workbook."""

    file: str  # as the results name it
    sheet: str = ""
    folder: str = "."  # what messages put before that name

    def __str__(self) -> str:
        return f"{self.file}, sheet '{self.sheet}'" if self.sheet else self.file

    @property
    def path(self) -> str:
        """The place as messages name it."""
        return f"{self.folder}/{self}" if self.folder != "." else str(self)


class Skip(NamedTuple):
    """A row that gave no pack. With no line, it is a whole sheet, file or folder."""

    file: str
    line: int | None
    reason: str  # fixed English, marked for translation
    sheet: str = ""


class ColumnUse(NamedTuple):
    """What a column was read as."""

    header: str
    role: str
    units: list[str]  # the symbols of those that its amounts were taken to be in
    guesses: list[str]  # fixed English, marked for translation


class FileReading(NamedTuple):
    """How a file, or one sheet of a workbook, was read."""

    file: str
    place: Place
    header_line: int
    packs: int
    used: list[ColumnUse]
    unused: list[str]

    def header_of(self, *roles: str) -> str:
        """Return the header of the first column with one of these roles, or else nothing."""
        return next((use.header for use in self.used if use.role in roles), "")


class Unreadable(Exception):
    """A file or a table cannot be read any further. The arguments are the line and the cause."""


class WrongEncoding(Unreadable):
    """A text file is not in the encoding that the config gives."""


@dataclass
class Findings:
    """The settings by which a project is read, and everything that is noted on the way."""

    config: Config
    config_path: Path | None = None  # for naming the line of a setting that the data show wrong
    checksums: dict[str, str] = field(default_factory=dict)  # by file
    readings: list[FileReading] = field(default_factory=list)
    skipped: list[Skip] = field(default_factory=list)
    # The next two hold fixed English, marked for translation. A notice has names to fill in.
    guesses: set[str] = field(default_factory=set)  # that change a number
    notices: dict[str, list[str]] = field(default_factory=dict)
    effective: set[str] = field(default_factory=set)  # settings, such as `skip_rows.status`
    # Why files that may be mere notes were skipped. It is told only if nothing else was read.
    held_back: list[Problem] = field(default_factory=list)
    problems: dict[str, list[Problem]] = field(default_factory=dict)

    def notice(self, sentence: str, names: list[str]) -> None:
        """Note a doubt that does not stop the run, but is shown with the answers."""
        self.notices[sentence] = list(dict.fromkeys([*self.notices.get(sentence, []), *names]))

    def notice_idle(self, settings: Iterable[str]) -> None:
        """Note settings that had no effect, such as `products.milk.tare`."""
        for name in settings:
            self.notice(N_("These settings had no effect: {names}."), [name])

    def refuse_setting(self, keys: Keys, cause: str) -> None:
        """Note a fault in the config that only the data could show."""
        self.problems.setdefault("", []).append(problem_at(self.config_path, keys, cause))

    def skip(self, place: Place, lines: Iterable[int | None], reason: str) -> None:
        """List lines as skipped. None stands for the whole place."""
        self.skipped += [Skip(place.file, line, reason, place.sheet) for line in lines]

    def refuse(self, place: Place, line: int | None, cause: str) -> None:
        """Note a problem that will stop the run."""
        self.refuse_each(place, [line], [cause])

    def refuse_each(self, place: Place, lines: Collection[Any], causes: Iterable[str]) -> None:
        """Note a problem on each line. Of a generator, only the causes that are kept are worded."""
        if len(lines):
            kept = self.problems.setdefault(place.path, [])
            for line, cause in islice(zip(lines, causes, strict=False), MOST_KEPT - len(kept)):
                kept.append(Problem(place.path, line and int(line), cause))

    def raise_if_any(self) -> None:
        """Raise InputError with the problems so far, telling those of one kind together.

        Problems are of one kind when they differ only in the cells and numbers that they quote.
        """
        kinds: dict[str, list[Problem]] = {}
        for problem in sorted(chain(*self.problems.values()), key=_position):
            kinds.setdefault(_PARTICULARS.sub("", problem.cause), []).append(problem)
        shown: list[Problem] = []
        for first, *rest in kinds.values():
            shown += [first, *rest] if len(rest) < MOST_ALIKE else [_together(first, rest)]
        shown.sort(key=_position)
        is_cut = len(shown) > MOST_SHOWN or MOST_KEPT in map(len, self.problems.values())
        if shown:
            raise InputError(*shown[:MOST_SHOWN], *["And there are more problems."] * is_cut)


def _position(problem: Problem) -> tuple[Any, int]:
    return natural_order(problem.file), problem.line or 0


def _together(first: Problem, rest: list[Problem]) -> Problem:
    """Add the others' places to the first, as in `Likewise lines 3 to 7, 12, b.csv`."""
    lines = sorted({problem.line or 0 for problem in rest if problem.file == first.file})
    places: list[str] = []
    for _, pairs in groupby(enumerate(lines), key=lambda pair: pair[1] - pair[0]):
        start, *run = (line for _, line in pairs)
        places.append(f"{start} to {run[-1]}" if run else str(start))
    places += dict.fromkeys(problem.file for problem in rest if problem.file != first.file)
    listed = ", ".join(places[:MOST_RUNS]) + " and more" * (len(places) > MOST_RUNS)
    return replace(first, cause=f"{first.cause} Likewise {'lines ' * bool(lines)}{listed}.")
