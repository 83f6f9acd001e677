"""Find the table in a grid: its header, and the columns under it."""

from array import array
from collections import defaultdict
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Coded
from chocobayes.config.keys import Config
from chocobayes.ingest import limits
from chocobayes.ingest.findings import Findings, Place, Unreadable
from chocobayes.ingest.sources.grid import Block, Grid
from chocobayes.ingest.sources.text_files import WrongEncoding
from chocobayes.ingest.tables.headers import WIDEST, Header, heading, weight_keys
from chocobayes.ingest.tables.numbers import is_number
from chocobayes.ingest.tables.table import Column, Table, unit_code
from chocobayes.text import N_

HEADER_WITHIN = 100  # rows
MOST_REMEMBERED = 100_000  # different cells of a column; ids and times would only fill memory

Row = tuple[int, list[str]]


class _Start(NamedTuple):
    header: Header
    line: int
    separator: str


def find_table(grid: Grid, config: Config, findings: Findings) -> Table | None:
    """None where no row names a weight column."""
    starts = [_header_in(first_rows(split()), sep, config) for sep, split in grid.splits.items()]
    if not (start := max(filter(None, starts), key=lambda s: s.header.merit, default=None)):
        return None
    header, where = start.header, findings.where(grid.place)
    width = max(i for i, cell in enumerate(header.cells) if cell.strip()) + 1
    limits.enforce(width, limits.COLUMNS, "columns", where)
    coders = [_Coder() for _ in header.cells[: width + 1]]
    lines = array("i")
    for block in _body(grid.splits[start.separator](), start, width, grid.place, findings):
        lines.extend(block.lines)
        limits.enforce(len(lines) * width, limits.CELLS, "cells", where)
        for coder, cells in zip(coders, zip(*block.rows, strict=False), strict=False):
            coder.add(cells)
    columns = [
        Column(title, coder.coded(), unit_code(title.unit))
        for title, coder in zip(map(heading, header.cells), coders, strict=False)
    ]
    beside = columns.pop() if len(columns) > width else None
    table = Table(
        grid.place,
        start.separator,
        header,
        start.line,
        np.array(lines),
        columns,
        beside,
        grid.merged,
    )
    _drop_empty_rows(table)
    return table


def first_rows(blocks: Iterator[Block]) -> list[Row]:
    """Those among which a header is looked for."""
    try:
        rows: list[Row] = []
        while len(rows) < HEADER_WITHIN and (block := next(blocks, None)):
            rows += zip(block.lines, block.rows, strict=True)
    except WrongEncoding:
        raise
    except Unreadable:  # under a wrong separator, quotes need not pair up
        pass
    return [row for row in rows[:HEADER_WITHIN] if any(map(str.strip, row[1][:WIDEST]))]


class _Coder:
    """Gathers a column as codes, without a step in Python for each cell."""

    def __init__(self) -> None:
        self._codes = array("i")
        self._names: list[str] = []
        self._known: dict[str, int] = defaultdict(count().__next__)

    def add(self, cells: tuple[str, ...]) -> None:
        self._codes.fromlist(list(map(self._known.__getitem__, cells)))
        if len(self._known) > MOST_REMEMBERED:
            self._names += self._known
            self._known.clear()

    def coded(self) -> Coded:
        self._names += self._known
        return Coded(np.frombuffer(self._codes, np.intc), self._names)


def _header_in(rows: list[Row], separator: str, config: Config) -> _Start | None:
    best: _Start | None = None
    keys = weight_keys(config)
    packs_began = False
    for line, cells in rows:
        if best and best.header.merit.has_no_numbers and _has_weight(cells, best.header):
            if best.header.is_certain:
                break
            packs_began = True  # unless that was a title, and a certain header follows
        if packs_began and any(map(is_number, cells[:WIDEST])):
            continue
        if any(heading(cell).plain_key in keys for cell in cells[:WIDEST]):
            header = Header(cells, config)
            counts = header.is_certain if packs_began else header.weights
            if counts and (best is None or header.merit >= best.header.merit):
                best = _Start(header, line, separator)
    return best


def _has_weight(cells: list[str], header: Header) -> bool:
    return any(i < len(cells) and is_number(cells[i]) for i in header.weights)


def _body(
    blocks: Iterator[Block], start: _Start, width: int, place: Place, findings: Findings
) -> Iterator[Block]:
    """The rows under the header, each at least as long as the columns that are kept."""
    kept = min(width + 1, len(start.header.cells))
    for block in blocks:
        if block.lines[0] > start.line and set(map(len, block.rows)) == {width} == {kept}:
            yield block  # the usual case, with nothing to look at
            continue
        lines, rows, overlong = [], [], []
        for line, cells in zip(*block, strict=True):
            if line <= start.line:
                if line < start.line and _has_weight(cells, start.header):
                    findings.skip(place, line, N_("above the header row"))
            elif len(cells) > width and _overflows(cells, start, width):
                overlong.append(line)
            elif cells:
                lines.append(line)
                rows.append(cells if len(cells) >= kept else cells + [""] * (kept - len(cells)))
        cause = (
            f"this row has more cells than the header's {width}. If 29,3 is one number, write "
            '29.3 or "29,3". Otherwise give each column a header.'
        )
        findings.refuse_each(place, overlong, [cause] * len(overlong))
        yield Block(lines, rows)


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
            spare = len(cells) > len(header.cells) and not header.may_have_role(i + 1)
            if spare or cells[width].strip():
                return True
    return False


def _drop_empty_rows(table: Table) -> None:
    empty = table.weight_column.is_empty  # which mostly settles it
    for column in table.columns:
        if empty.any():
            empty &= column.is_empty
    table.keep(~empty)
