"""Decide where the table is.

The table starts under the row that looks most like a header with a weight column, among the first
hundred rows and under any separator. Spaces separate columns only if nothing else does.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count, pairwise

import numpy as np

from chocobayes.arrays import Categorical
from chocobayes.config.keys import Config
from chocobayes.config.units import unit_code, unit_named
from chocobayes.ingest import limits
from chocobayes.ingest.cells.headings import heading
from chocobayes.ingest.cells.numbers import is_number
from chocobayes.ingest.findings import Findings, Unreadable, WrongEncoding
from chocobayes.ingest.sources.grid import Block, Grid
from chocobayes.ingest.tables.claims import EVERYDAY, QUESTION, WEIGHTS, WIDE, claims_of
from chocobayes.ingest.tables.table import BESIDE, Column, Table
from chocobayes.text import N_

HEADER_WITHIN = 100  # rows
WIDEST = 1000  # cells of a row that are looked at as a header
MOST_REMEMBERED = 100_000  # different cells of a column; ids and times would only fill memory

Row = tuple[int, list[str]]  # its line, and its cells


class Header:
    """A row read as a header. It is none unless some column may hold `weights`."""

    def __init__(self, line: int, cells: list[str], separator: str, config: Config) -> None:
        self.line, self.cells, self.separator = line, cells, separator
        self.claims = claims_of([heading(cell) for cell in cells[:WIDEST]], config)
        found = [claim for claim in self.claims if claim.role in (*WEIGHTS, *WIDE)]
        self.is_certain = any(claim.strength < EVERYDAY for claim in found)
        self.is_question = all(claim.strength == QUESTION for claim in found)
        self.weights = [c.position for c in found if c.strength < EVERYDAY or not self.is_certain]
        wide = {claim.position for claim in found if claim.role in WIDE}
        words = [c for i, c in enumerate(cells[:WIDEST]) if found and c.strip() and i not in wide]
        self.has_no_numbers = not any(map(is_number, words))
        roles = len({claim.role for claim in self.claims}) + len(wide)
        has_no_bare_unit = not any(map(unit_named, words))  # as `Weight, g` has, split at its comma
        # How much it looks like a header, and not like a title or a wrong split.
        self.merit = (self.has_no_numbers, self.is_certain, roles, has_no_bare_unit, len(cells))

    def has_weight(self, row: list[str]) -> bool:
        """Tell whether a row has a number under this header's weights."""
        return any(i < len(row) and is_number(row[i]) for i in self.weights)


def find_header(grid: Grid, config: Config) -> Header | None:
    """Return the grid's header, or None if no row names a weight column."""
    best, tried = None, []
    for separator in grid.splits:  # spaces come last
        if best and not separator.strip(" "):
            break
        if (rows := first_rows(grid, separator)) not in tried:
            tried.append(rows)
            found = filter(None, (best, _best_header(rows, separator, config)))
            best = max(found, key=lambda header: header.merit, default=None)
    return best


def first_rows(grid: Grid, separator: str) -> list[Row]:
    """Return the rows among which a header is looked for."""
    rows: list[Row] = []
    blocks = grid.splits[separator]()
    try:
        while len(rows) < HEADER_WITHIN and (block := next(blocks, None)):
            rows += zip(*block, strict=True)
    except WrongEncoding:
        raise
    except Unreadable:  # under a wrong separator, quotes need not pair up
        pass
    rows = [row for row in rows[:HEADER_WITHIN] if any(map(str.strip, row[1][:WIDEST]))]
    if rows and separator.startswith(" "):  # words make a table only if they line up
        [(width, times)] = Counter(len(cells) for _, cells in rows).most_common(1)
        is_table = width > 1 and times > max(len(rows) / 2, 1)
        return [row for row in rows if is_table and len(row[1]) == width]
    return rows


def read_table(grid: Grid, header: Header, findings: Findings) -> Table:
    """Gather the rows under a header into columns, leaving out the empty rows."""
    width = max(i for i, cell in enumerate(header.cells) if cell.strip()) + 1
    limits.enforce(width, limits.COLUMNS, "columns", grid.place.path)
    coders = [_Coder() for _ in header.cells[: width + 1]]
    lines = array("i")
    for block in _body(grid, header, width, findings):
        lines.fromlist(list(block.lines))
        limits.enforce(len(lines) * width, limits.CELLS, "cells", grid.place.path)
        for coder, cells in zip(coders, zip(*block.rows, strict=False), strict=False):
            coder.add(cells)
    columns = [
        Column(title, coder.column(), unit_code(title.unit), BESIDE if i == width else "")
        for i, (title, coder) in enumerate(zip(map(heading, header.cells), coders, strict=False))
    ]
    config = findings.config
    table = Table(grid, header.separator, header.line, np.array(lines), columns, config, findings)
    empty = columns[header.weights[0]].is_empty  # which mostly settles it
    for column in columns[:width]:
        if empty.any():
            empty &= column.is_empty
    table.keep(~empty)
    return table


def _best_header(rows: list[Row], separator: str, config: Config) -> Header | None:
    best: Header | None = None
    packs_began, may_be_numbers = False, config.columns or any(vars(config.wide).values())
    for (line, cells), (_, below) in pairwise([*rows, (0, [])]):
        if best and best.has_no_numbers and best.has_weight(cells):
            if best.is_certain:
                break
            packs_began = True  # unless that was a title, and a certain header follows
        has_words = may_be_numbers or any(map(str.isalpha, "".join(cells)))
        if not has_words or (packs_began and any(map(is_number, cells[:WIDEST]))):
            continue
        header = Header(line, cells, separator, config)
        is_title = header.is_question and not header.has_weight(below)
        if header.weights and not is_title and (header.is_certain or not packs_began):
            best = header if not best or header.merit >= best.merit else best
    return best


class _Coder:
    """It gathers a column as codes, without a step in Python for each cell."""

    def __init__(self) -> None:
        self._codes = array("i")
        self._names: list[str] = []
        self._known: dict[str, int] = defaultdict(count().__next__)

    def add(self, cells: tuple[str, ...]) -> None:
        self._codes.fromlist(list(map(self._known.__getitem__, cells)))
        if len(self._known) > MOST_REMEMBERED:
            self._names += self._known
            self._known.clear()

    def column(self) -> Categorical:
        self._names += self._known
        return Categorical(np.frombuffer(self._codes, np.intc), self._names)


def _body(grid: Grid, header: Header, width: int, findings: Findings) -> Iterator[Block]:
    """Yield the rows under the header, each at least as long as the columns that are kept."""
    kept = min(width + 1, len(header.cells))
    for block in grid.splits[header.separator]():
        if block.lines[0] > header.line and set(map(len, block.rows)) == {width} == {kept}:
            yield block  # the usual case, with nothing to look at
            continue
        lines, rows = [], []
        for line, cells in zip(*block, strict=True):
            if line <= header.line:
                if line < header.line and header.has_weight(cells):
                    findings.skip(grid.place, [line], N_("above the header row"))
            elif cells and len(cells) != width and (cause := _misfit(cells, header, width)):
                findings.refuse(grid.place, line, cause)
            elif cells:
                lines.append(line)
                rows.append(cells + [""] * (kept - len(cells)))
        yield Block(lines, rows)


def _misfit(cells: list[str], header: Header, width: int) -> str:
    """Say why a row's cells cannot be matched with the headers, if that is so.

    Empty cells past the header are harmless, and so are notes beside a spreadsheet's table.
    """
    if header.separator.startswith(" "):
        return f"spaces do not split this row into {width} cells. Write NA for an empty cell."
    overflows = "".join(cells[len(header.cells) :]).strip() != ""
    # A number split at its decimal comma pushes the cells after it one place on.
    for i in header.weights if header.separator == "," and len(cells) > width else ():
        if cells[i].strip().isdigit() and cells[i + 1].strip().isdigit():
            is_spare = all(claim.position != i + 1 for claim in header.claims)
            overflows |= (is_spare and len(cells) > len(header.cells)) or cells[width].strip() != ""
    return overflows * (
        f"this row has more cells than the header's {width}. If 29,3 is one number, write "
        '29.3 or "29,3". Otherwise give each column a header.'
    )
