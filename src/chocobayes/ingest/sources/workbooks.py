"""Turn a workbook's sheets into grids."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice, repeat
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

import python_calamine as calamine

from chocobayes.ingest import limits
from chocobayes.ingest.findings import Findings, Place, Unreadable
from chocobayes.ingest.sources.grid import BLOCK, Block, Grid, as_text
from chocobayes.ingest.sources.workbook_layout import Layout, Position, counts_from_1904, layouts
from chocobayes.text import N_, UNSAVED, fold

_DAMAGED = (BadZipFile, zlib.error, ParseError, ExpatError, KeyError, EOFError)


def measure(path: Path) -> dict[str, int]:
    """Return the number of bytes in a workbook once it is unzipped."""
    try:
        with ZipFile(path) as archive:
            return {"bytes": sum(member.file_size for member in archive.infolist())}
    except BadZipFile:
        return {"bytes": path.stat().st_size}


def sheet_grids(path: Path, file: Place, findings: Findings) -> Iterator[Grid]:
    """Yield the sheets that the config names, or else every visible one."""
    try:
        known, loads_at_once = layouts(path)
        if loads_at_once:  # and then copies each sheet that it hands over
            _refuse_stray_cells(known, limits.WORKBOOK_CELLS // 2)
        with path.open("rb") as content:  # by its content, since endings are often wrong
            book = calamine.CalamineWorkbook.from_filelike(content)
        shown, chosen = [], set(map(fold, findings.config.sheets))
        for sheet in book.sheets_metadata:
            place, is_chosen = file._replace(sheet=sheet.name), fold(sheet.name) in chosen
            is_shown = is_chosen or sheet.visible == calamine.SheetVisibleEnum.Visible
            if sheet.typ != calamine.SheetTypeEnum.WorkSheet or not is_shown:
                findings.skip(place, [None], N_("hidden, or not a worksheet"))
            elif chosen and not is_chosen:
                findings.skip(place, [None], N_("not listed under sheets"))
            else:
                findings.effective.add(f"sheets.{fold(sheet.name)}")
                shown.append(sheet.name)
        from_1904 = counts_from_1904(path)
        _refuse_stray_cells({n: known[n] for n in shown if n in known}, limits.WORKBOOK_CELLS)
        for name in shown:
            layout = known.get(name, Layout())
            cells = book.get_sheet_by_name(name, load_merged_cells=layout.merged is None)
            if cells.end:
                yield _grid(file._replace(sheet=name), cells, layout, from_1904)
    except (calamine.CalamineError, *_DAMAGED) as error:
        cause = f"this is not a workbook that can be opened ({error}). Save it again as .xlsx."
        raise Unreadable(None, cause) from None


def _refuse_stray_cells(sheets: dict[str, Layout], limit: int) -> None:
    areas = {name: sheet.height * sheet.width for name, sheet in sheets.items()}
    if sum(areas.values()) > limit:
        name = max(areas, key=areas.__getitem__)
        raise Unreadable(
            None,
            f"sheet '{name}' reaches to cell {sheets[name].last_cell}, which takes the workbook "
            f"past the limit of {limit:,} cells. Delete any stray cell out there "
            "(Ctrl+End goes to it), or save the table as CSV.",
        )


def _grid(place: Place, sheet: Any, layout: Layout, from_1904: bool) -> Grid:
    first_column = sheet.start[1]  # rows come without the empty columns on their left
    width = max(sheet.width, layout.width - first_column)
    ranges = sheet.merged_cell_ranges if layout.merged is None else layout.merged
    merged = defaultdict(list)
    for (top, left), (bottom, _) in ranges:
        if bottom > top and 0 <= left - first_column < width:
            merged[left - first_column].append((top + 2, bottom + 1))
    unsaved = [(row, col - first_column) for row, col in layout.unsaved if col >= first_column]
    blocks = partial(_blocks, sheet, width, unsaved, merged)
    return Grid(place, {"": blocks}, dict(merged), from_1904)


def _blocks(
    sheet: Any, width: int, unsaved: list[Position], merged: dict[int, list[tuple[int, int]]]
) -> Iterator[Block]:
    """Yield the rows that hold something. A cell merged down several rows holds for each."""
    formulas = defaultdict(list)
    for row, column in unsaved:
        formulas[row + 1].append(column)
    # The library ends the sheet before any last rows that hold only unsaved formulas.
    beyond = repeat([""] * sheet.width, max(formulas, default=0) - sheet.end[0] - 1)
    numbered = enumerate(chain(sheet.iter_rows(preserve_errors=True), beyond), 1)
    filled = ((n, row) for n, row in numbered if row.count("") < len(row) or n in formulas)
    tops = defaultdict(list)
    for column, runs in merged.items():
        for first, last in runs:
            tops[first - 1].append((column, last))
    held: dict[int, tuple[str, int]] = {}  # by column: a merged cell's text, and its last line
    while block := list(islice(filled, BLOCK)):
        lines, values = zip(*block, strict=True)
        columns = [*map(_texts, zip(*values, strict=True))]
        columns += [[""] * len(lines)] * (width - len(columns))
        rows = list(map(list, zip(*columns, strict=True)))
        for line, cells in zip(lines, rows, strict=True) if formulas or merged else ():
            for column in formulas.get(line, ()):
                cells[column] = UNSAVED
            for column, (text, last) in held.items():
                if line <= last:
                    cells[column] = text
            held |= {column: (cells[column], last) for column, last in tops.get(line, ())}
        yield Block(lines, rows)


def _texts(column: Sequence[Any]) -> Sequence[str]:
    kinds = set(map(type, column))
    if kinds == {str}:
        return column
    if calamine.CellError in kinds:
        column = [c.value if isinstance(c, calamine.CellError) else c for c in column]
    return list(map(as_text, column))
