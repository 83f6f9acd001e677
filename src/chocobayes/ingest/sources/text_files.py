"""Turn a delimited text file into a grid."""

import codecs
import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import accumulate, islice
from pathlib import Path

from chocobayes.config.units import UNITS
from chocobayes.errors import InputError, Problem
from chocobayes.ingest import limits
from chocobayes.ingest.findings import Place, Unreadable, WrongEncoding
from chocobayes.ingest.sources.grid import BLOCK, Block, Grid

# A table of one column splits alike on all of these, and then the first keeps 29,3 in one piece.
SEPARATORS = ";\t,|"
# Columns may also be set apart by several spaces, or by one. A sign and a unit stay with a number.
_NO_UNIT_NEXT = rf"(?![ (\[]*(?:{'|'.join(unit.symbol for unit in UNITS)})[)\]]?(?: |$))"
SPACES = {gap: re.compile(rf"(?<![-+ ]){gap}(?: *+){_NO_UNIT_NEXT}") for gap in ("  ", " ")}
ENCODING_ADVICE = (
    "Save the file as 'CSV UTF-8', or set 'encoding' in config.yaml to the one it has: "
    "cp1252 from Western Excel, or cp932 from Japanese Excel."
)
UTF_16_ADVICE = "It is marked as UTF-16, so add 'encoding: utf-16' to config.yaml."
_ENDLESS = (
    f"this line is longer than the limit of {limits.LINE_BYTES:,} bytes or {limits.LINE_CELLS:,} "
    "cells. Put each pack on a line of its own."
)
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")


def measure(path: Path) -> dict[str, int]:
    """Count lines and cells in little memory, so that a limit is checked before it can hurt."""
    lines = cells = 0
    with path.open("rb") as file:
        while block := file.read(limits.LINE_BYTES):
            ends, separators = _commonest(block, "\n\r"), _commonest(block, SEPARATORS)
            is_endless = len(block) == limits.LINE_BYTES and not ends
            if is_endless or separators > limits.LINE_CELLS * (ends + 1):
                longest = max(block.split(b"\n"), key=len)
                line = lines + 1 + block.count(b"\n", 0, block.find(longest))
                raise InputError(Problem(path.as_posix(), line, _ENDLESS))
            lines, cells = lines + ends, cells + ends + separators
    return {"lines": lines, "bytes": path.stat().st_size, "cells": cells}


def _commonest(block: bytes, characters: str) -> int:
    return max(block.count(byte) if byte in block else 0 for byte in characters.encode())


def text_grid(path: Path, place: Place, encoding: str) -> Grid:
    """Offer a file's rows under each separator, or under the one that a `sep=` line gives."""
    if codecs.lookup(encoding).name == "utf-8":
        encoding = "utf-8-sig"
    with path.open("rb") as file:
        start = file.read(40)
    if start.startswith(codecs.BOM_UTF8) and "sig" not in encoding:
        cause = f"this is UTF-8, but 'encoding' in config.yaml is {encoding}. {ENCODING_ADVICE}"
        raise WrongEncoding(1, cause)
    hint = _SEPARATOR_LINE.match(start.decode(encoding, "replace"))
    separators = hint[1] if hint else [*SEPARATORS, *SPACES]
    return Grid(place, {mark: partial(_blocks, path, encoding, mark) for mark in separators})


def _blocks(path: Path, encoding: str, separator: str) -> Iterator[Block]:
    with path.open(encoding=encoding, newline="") as file:
        spaces = SPACES.get(separator)
        lines = (spaces.sub("\t", line.strip()) for line in file) if spaces else file
        delimiter = "\t" if spaces else separator
        reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True)
        while True:
            first, broken = reader.line_num + 1, None
            rows: list[list[str]] = []
            try:
                rows.extend(islice(reader, BLOCK))  # keeps the rows before a broken one
            except csv.Error as error:
                broken = error
            except UnicodeError:
                raise _wrong_encoding(path, encoding) from None
            starts: range | list[int] = range(first, first + len(rows) + 1)
            if starts[-1] != reader.line_num + 1:  # a quoted cell holds a line break
                starts = list(accumulate(map(_lines_in, rows), initial=first))
            if rows:
                yield Block(starts[:-1], rows)
            if broken:
                advice = 'Look for a quotation mark (") that is not closed.'
                raise Unreadable(starts[-1], f"a cell is broken ({broken}). {advice}")
            if len(rows) < BLOCK:
                return


def _lines_in(row: list[str]) -> int:
    return 1 + len(_LINE_END.findall(" ".join(row)))


def _wrong_encoding(path: Path, encoding: str) -> WrongEncoding:
    line = 1
    # UTF-16 without its byte-order mark fails even so.
    with path.open(encoding=encoding, errors="replace") as file, suppress(UnicodeError):
        line = next((i for i, text in enumerate(file, 1) if "\ufffd" in text), 1)
    with path.open("rb") as raw:
        is_marked = raw.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    advice = UTF_16_ADVICE if is_marked and "16" not in encoding else ENCODING_ADVICE
    name = encoding.removesuffix("-sig")
    return WrongEncoding(line, f"these bytes are not {name} text. {advice}")
