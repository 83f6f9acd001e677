"""How each file was read, in words."""

from collections import defaultdict
from typing import NamedTuple

from chocobayes.ingest.findings import ColumnUse, FileReading, Skip
from chocobayes.present import wording as w
from chocobayes.present.language import _

MOST_NAMED = 50  # files, or unused columns


class Way(NamedTuple):
    files: str
    used: list[tuple[str, str]]  # each header, with what it was read as
    unused: str


def ways_of_reading(readings: list[FileReading]) -> list[Way]:
    """Files that were read alike are told together, so that one that differs stands out."""
    alike = defaultdict(list)
    for reading in readings:
        used = tuple((w.name(use.header), _use(use)) for use in reading.used)
        alike[used, w.listed(reading.unused, MOST_NAMED)].append(_file(reading))
    return [
        Way(w.listed(files, MOST_NAMED), list(used), unused)
        for (used, unused), files in alike.items()
    ]


def place(file: str, sheet: str) -> str:
    if not sheet:
        return w.name(file)
    return _("{file}, sheet {sheet}", file=w.name(file), sheet=w.name(sheet))


def reason(skip: Skip) -> str:
    return _(skip.reason)


def _file(reading: FileReading) -> str:
    file, packs = place(reading.file, reading.sheet), w.packs(reading.packs)
    if reading.header_line <= 1:
        return w.bracketed(file, packs)
    text = _("{file} ({packs}, under the header on line {line})")
    return text.format(file=file, packs=packs, line=reading.header_line)


def _use(use: ColumnUse) -> str:
    text = _(use.meaning)
    if use.units:
        text = _("{meaning}, in {units}", meaning=text, units=w.listed(use.units))
    if use.filled_down:
        text = _("{meaning}; a blank cell takes the value above it", meaning=text)
    return text
