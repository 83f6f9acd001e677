"""A delimited text file as a grid."""

import codecs
import csv
import re
from collections.abc import Iterator
from functools import partial
from itertools import accumulate, islice
from pathlib import Path
from typing import NamedTuple

from chocobayes.ingest import limits
from chocobayes.ingest.findings import Place, Unreadable
from chocobayes.ingest.sources.grid import BLOCK, Block, Grid

# A table of one column splits alike on all of these, and then the first keeps 29,3 in one piece.
SEPARATORS = ";\t,|"
ENCODING_ADVICE = (
    "Save the file as 'CSV UTF-8', or set 'encoding' in config.yaml to the one it has, "
    "such as cp1252 (Western Excel), cp932 (Japanese Excel) or utf-16."
)
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\r\n]', re.IGNORECASE)
_LINE_END = re.compile(r"\r\n?|\n")


class WrongEncoding(Unreadable):
    pass


class Extent(NamedTuple):
    lines: int
    cells: int
    endless_line: int | None  # a line that is too long to be a row


def measure(path: Path) -> Extent:
    """Counted quickly and in little memory, so that a limit is checked before it can hurt."""
    lines = cells = 0
    with path.open("rb") as file:
        while block := file.read(limits.LINE_BYTES):
            ends, separators = _commonest(block, "\n\r"), _commonest(block, SEPARATORS)
            is_endless = len(block) == limits.LINE_BYTES and not ends
            if is_endless or separators > limits.LINE_CELLS * (ends + 1):
                longest = max(block.split(b"\n"), key=len)
                return Extent(lines, cells, lines + 1 + block.count(b"\n", 0, block.find(longest)))
            lines, cells = lines + ends, cells + ends + separators
    return Extent(lines, cells, None)


def _commonest(block: bytes, characters: str) -> int:
    return max(block.count(byte) if byte in block else 0 for byte in characters.encode())


def text_grid(path: Path, place: Place, encoding: str, whole: bool = True) -> Grid:
    """If not `whole`, it ends after its first block."""
    if codecs.lookup(encoding).name == "utf-8":
        encoding = "utf-8-sig"
    with path.open("rb") as file:
        start = file.read(40)
    if start.startswith(codecs.BOM_UTF8) and "sig" not in encoding:
        cause = f"this is UTF-8, but 'encoding' in config.yaml is {encoding}. {ENCODING_ADVICE}"
        raise WrongEncoding(1, cause)
    hint = _SEPARATOR_LINE.match(start.decode(encoding, "replace"))
    separators = hint[1] if hint else SEPARATORS
    return Grid(place, {mark: partial(_blocks, path, encoding, mark, whole) for mark in separators})


def _blocks(path: Path, encoding: str, separator: str, whole: bool) -> Iterator[Block]:
    with path.open(encoding=encoding, newline="") as file:
        reader = csv.reader(file, delimiter=separator, skipinitialspace=True, strict=True)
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
            if len(rows) < BLOCK or not whole:
                return


def _lines_in(row: list[str]) -> int:
    return 1 + len(_LINE_END.findall(" ".join(row)))


def _wrong_encoding(path: Path, encoding: str) -> WrongEncoding:
    with path.open(encoding=encoding, errors="replace") as file:
        try:
            line = next((i for i, text in enumerate(file, 1) if "\ufffd" in text), 1)
        except UnicodeError:  # UTF-16 without its byte-order mark
            line = 1
    name = encoding.removesuffix("-sig")
    return WrongEncoding(line, f"these bytes are not {name} text. {ENCODING_ADVICE}")
