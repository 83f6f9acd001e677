"""A file's bytes as rows of text cells."""

import codecs
import csv
import io
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from chocobayes.reading import limits
from chocobayes.reading.findings import Findings, Place
from chocobayes.reading.numbers import is_number

# A table of one column splits alike on all of these, and then the first keeps 29,3 in one piece.
SEPARATORS = ";\t,|"

Rows = Iterator[tuple[int, list[str]]]


class Unreadable(Exception):
    """Arguments: the line, and the cause."""


class Grid(NamedTuple):
    place: Place
    splits: dict[str, Callable[[], Rows]]  # the rows under each separator that it may use


def measure(path: Path) -> tuple[int, int]:
    """Lines and bytes, counted quickly and in little memory."""
    if path.suffix.lower() != ".xlsx":
        ends = {b"\n": 0, b"\r": 0}
        with path.open("rb") as file:
            while block := file.read(1 << 22):
                ends = {end: count + block.count(end) for end, count in ends.items()}
        return max(ends.values()), path.stat().st_size
    try:
        with ZipFile(path) as archive:
            # A workbook's rows take 100 bytes or more, so the limit on bytes also bounds them.
            return 0, sum(member.file_size for member in archive.infolist())
    except BadZipFile:
        return 0, 0


def grids(path: Path, content: bytes, encoding: str, findings: Findings) -> list[Grid]:
    if path.suffix.lower() == ".xlsx":
        return _sheets(path.name, content, findings)
    if codecs.lookup(encoding).name == "utf-8":
        encoding = "utf-8-sig"
    advice = (
        "Save the file as 'CSV UTF-8', or set 'encoding' in config.yaml to the one it has, "
        "such as cp1252 (Western Excel), cp932 (Japanese Excel) or utf-16."
    )
    if content.startswith(codecs.BOM_UTF8) and "sig" not in encoding:
        raise Unreadable(1, f"this is UTF-8, but 'encoding' in config.yaml is {encoding}. {advice}")
    try:
        hint = re.match(r'"?sep=(.)"?[\r\n]', content.decode(encoding), re.IGNORECASE)
    except UnicodeError as error:
        line = len((content[: getattr(error, "start", 0)] + b".").splitlines())
        cause = f"these bytes are not {encoding.removesuffix('-sig')} text. {advice}"
        raise Unreadable(line, cause) from None
    separators = hint[1] if hint else SEPARATORS
    return [Grid(Place(path.name), {s: partial(_split, content, encoding, s) for s in separators})]


def _split(content: bytes, encoding: str, separator: str) -> Rows:
    text = io.TextIOWrapper(io.BytesIO(content), encoding, newline="")
    reader = csv.reader(text, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        cause = f'a cell is broken ({error}). Look for a quotation mark (") that is not closed.'
        raise Unreadable(line, cause) from None


def _sheets(name: str, content: bytes, findings: Findings) -> list[Grid]:
    found = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        for sheet in book.sheets_metadata:
            place = Place(name, sheet.name)
            if sheet.typ != SheetTypeEnum.WorkSheet or sheet.visible != SheetVisibleEnum.Visible:
                findings.skip(place, None, "hidden, or not a worksheet")
            elif (cells := book.get_sheet_by_name(sheet.name, load_merged_cells=True)).end:
                limits.enforce(cells.width, 10 * limits.COLUMNS, "columns", findings.where(place))
                found.append(Grid(place, {"": partial(_sheet_rows, cells)}))
    except CalamineError as error:
        cause = f"this is not a workbook that can be opened ({error}). Save it again as .xlsx."
        raise Unreadable(None, cause) from None
    return found


def _sheet_rows(sheet: Any) -> Rows:
    """A name or a date that is merged down several rows holds for each. A number does not."""
    merged = {
        (line, left - sheet.start[1])
        for (top, left), (bottom, _) in sheet.merged_cell_ranges or []
        for line in range(top + 2, min(bottom, sheet.end[0]) + 2)
    }
    above: list[Any] = []
    for line, row in enumerate(sheet.iter_rows(), 1):
        for i, cell in enumerate(above if merged else []):
            if (line, i) in merged and not is_number(str(cell)):
                row[i] = cell
        yield line, [_as_text(cell) for cell in row]
        above = row


def _as_text(cell: Any) -> str:
    return str(cell).removesuffix(".0") if isinstance(cell, float) else str(cell)
