"""Find the table in a grid of cells: its header, and the columns under it."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from chocobayes.arrays import Array
from chocobayes.reading import limits
from chocobayes.reading.findings import Findings, Place
from chocobayes.reading.headers import Header
from chocobayes.reading.numbers import is_number
from chocobayes.reading.rows import Grid, Rows, Unreadable

HEADER_WITHIN = 100  # lines
CHUNK = 500  # rows; few enough that they die before the garbage collector looks at them


@dataclass
class Table:
    place: Place
    separator: str  # empty in a workbook
    header: Header
    header_line: int
    lines: Array
    columns: dict[int, Array]  # of text, by position, up to the last with a header

    def keep(self, rows: Array) -> None:
        self.lines = self.lines[rows]
        self.columns = {i: cells[rows] for i, cells in self.columns.items()}


class _Start(NamedTuple):
    header: Header
    line: int
    separator: str


def find_table(grid: Grid, configured: Mapping[Any, list[str]], findings: Findings) -> Table | None:
    """None where no row names a weight column."""
    starts = [_header_in(_head(rows()), sep, configured) for sep, rows in grid.splits.items()]
    if not (start := max(filter(None, starts), key=lambda s: s.header.merit, default=None)):
        return None
    header, header_line, separator = start
    width = max(i for i, cell in enumerate(header.cells) if cell.strip()) + 1
    limits.enforce(width, limits.COLUMNS, "columns", findings.where(grid.place))
    lines: list[int] = []
    columns: dict[int, list[str]] = {i: [] for i in range(width)}
    shared: dict[str, str] = {}  # one string for all equal cells keeps a long log small
    rows = _body(grid.splits[separator](), start, width, grid.place, findings)
    while chunk := list(islice(rows, CHUNK)):
        numbers, cells = zip(*chunk, strict=True)
        lines += numbers
        for i, column in zip(columns, zip(*cells, strict=False), strict=False):
            columns[i] += map(shared.setdefault, column, column)
        if len(shared) > 100_000:
            shared.clear()
    arrays = {i: np.array(column, dtype=object) for i, column in columns.items()}
    return Table(grid.place, separator, header, header_line, np.array(lines, dtype=int), arrays)


def likely_headers(grid: Grid) -> tuple[int | None, list[str]]:
    """The line and cells of the row with the most words, to show when no table was found."""
    rows = [row for split in grid.splits.values() for row in _head(split())]
    line, cells = max(
        rows,
        key=lambda row: (sum(bool(c.strip()) and not is_number(c) for c in row[1]), -row[0]),
        default=(None, []),
    )
    return line, [cell.strip()[:40] for cell in cells[:30] if cell.strip()]


def _head(rows: Rows) -> list[tuple[int, list[str]]]:
    head = []
    with suppress(Unreadable):  # under a wrong separator, quotes need not pair up
        for line, cells in islice(rows, HEADER_WITHIN):
            if any(map(str.strip, cells)):
                head.append((line, cells))
    return head


def _header_in(
    head: list[tuple[int, list[str]]], separator: str, configured: Mapping[Any, list[str]]
) -> _Start | None:
    best = None
    for line, cells in head:
        if best and best.header.merit[0] and _has_weight(cells, best.header):
            break
        if any(map(str.isalpha, "".join(cells))) and (header := Header(cells, configured)).weights:
            best = _Start(header, line, separator) if _beats(header, best) else best
    return best


def _beats(header: Header, best: _Start | None) -> bool:
    return best is None or header.merit >= best.header.merit


def _has_weight(cells: list[str], header: Header) -> bool:
    return any(i < len(cells) and is_number(cells[i]) for i in header.weights)


def _body(rows: Rows, start: _Start, width: int, place: Place, findings: Findings) -> Rows:
    """The rows under the header, each at least `width` cells long."""
    for line, cells in rows:
        if line == start.line:
            break
        if _has_weight(cells, start.header):
            findings.skip(place, line, "above the header row")
    for line, cells in rows:
        if len(cells) < width:
            cells += [""] * (width - len(cells))
        elif len(cells) > width and _overflows(cells, start, width):
            findings.refuse(
                place,
                line,
                f"this row has more cells than the header's {width}. If 29,3 is one number, write "
                '29.3 or "29,3". Otherwise give each column a header.',
            )
            continue
        yield line, cells


def _overflows(cells: list[str], start: _Start, width: int) -> bool:
    """Empty cells past the header are harmless, and so are notes beside a spreadsheet's table."""
    header = start.header
    if "".join(cells[len(header.cells) :]).strip():
        return True
    if start.separator != ",":
        return False
    # A number split at its decimal comma pushes the cells after it one place on.
    for i in header.weights:
        if cells[i].strip().isdigit() and cells[i + 1].strip().isdigit():
            spare = len(cells) > len(header.cells) and i + 1 not in header.roles.values()
            if spare or cells[width].strip():
                return True
    return False
