"""Find out what the library that reads workbooks cannot tell, or tells too late.

It sets memory aside for every cell up to the last that is filled, gives a formula with no saved
value as an empty cell, does not know of merged cells in an .ods file, and does not say from which
year a workbook counts its days.
"""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile, is_zipfile

Position = tuple[int, int]  # row and column, from 0

_PIECE = 1 << 22  # bytes of XML searched at a time
# A cell that is only formatted closes itself: <c r="B7" s="1"/>
_FILLED_COLUMN = re.compile(rb' r="([A-Z]{1,3}+)[^>]*+(?<!/)>')
_LAST_FILLED_ROW = re.compile(rb'.* r="[A-Z]{1,3}(\d{1,7})"[^>]*+(?<!/)>', re.DOTALL)
# An empty value is a saved one only where the cell's type says that the formula gave text.
_UNSAVED_CELL = re.compile(
    rb'<c (?![^>]*t="str")[^>]*?\br="([A-Z]{1,3})(\d{1,7})"[^>]*>'
    rb"\s*<f(?:[^>]*/>|[^>]*>[^<]*</f>)\s*(?:<v ?/>|<v></v>)?\s*</c>"
)
# An .xls sheet's record 0x0200, of 14 bytes: first row, rows, first column, columns, and a zero.
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00..\0\0(..[\0\1])\0.\0(.[\0\1])\0\0", re.DOTALL)
_XLS_DATE_MODE = re.compile(rb"\x22\0\x02\0([\0\1])\0")  # the record 0x0022, of 2 bytes
_XML_1904 = re.compile(rb'date1904="(?:1|true)"|null-date [^>]*date-value="1904')


@dataclass
class Layout:
    """The extent of one sheet, with its unsaved formulas and merged cells."""

    height: int = 0
    width: int = 0
    unsaved: list[Position] = field(default_factory=list)
    merged: list[tuple[Position, Position]] | None = None  # None where the library knows them

    @property
    def last_cell(self) -> str:
        """The address of its bottom right corner, such as CQ900."""
        letters, number = "", self.width
        while number:
            number, letter = divmod(number - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return f"{letters}{self.height}"


def layouts(path: Path) -> tuple[dict[str, Layout], bool]:
    """Return each sheet's layout by its name, and whether the library loads all sheets at once."""
    if not is_zipfile(path):
        found = _XLS_DIMENSIONS.findall(path.read_bytes())
        sizes = [[int.from_bytes(end, "little") for end in ends] for ends in found]
        return {f"no. {i}": Layout(rows, cols) for i, (rows, cols) in enumerate(sizes, 1)}, True
    with ZipFile(path) as archive:
        members = set(archive.namelist())
        if "content.xml" in members:
            return _OdsWalk(archive.open("content.xml")).sheets, True
        parts = _xlsx_parts(archive) if "xl/workbook.xml" in members else iter(())
        sheets = {name: _xlsx_layout(archive.open(part)) for name, part in parts if part in members}
        return sheets, False


def counts_from_1904(path: Path) -> bool:
    """Tell whether a workbook's day 0 is the first day of 1904, as on old Macs."""
    if not is_zipfile(path):
        return bool((found := _XLS_DATE_MODE.search(path.read_bytes())) and found[1] == b"\1")
    with ZipFile(path) as archive:
        parts = {"xl/workbook.xml", "content.xml"} & set(archive.namelist())
        return any(_XML_1904.search(archive.open(part).read(_PIECE)) for part in parts)


def _xlsx_parts(archive: ZipFile) -> Iterator[tuple[str, str]]:
    """Yield each sheet's name, with the member of the archive that holds it."""
    links = ElementTree.parse(archive.open("xl/_rels/workbook.xml.rels")).getroot()
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in ElementTree.parse(archive.open("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next((value for key, value in sheet.items() if key.endswith("}id")), None)
        yield sheet.get("name", ""), posixpath.join("xl", targets.get(link, "")).lstrip("/")


def _xlsx_layout(xml: IO[bytes]) -> Layout:
    layout, rest = Layout(), b""
    while piece := xml.read(_PIECE):
        text = rest + piece
        end = text.rfind(b"row>") + 1 or len(text)  # so that no cell is cut in two
        text, rest = text[:end], text[end:]
        if last := _LAST_FILLED_ROW.match(text):
            columns = set(_FILLED_COLUMN.findall(text))
            layout.width = max(layout.width, *map(_column_number, columns))
            layout.height = max(layout.height, int(last[1]))
        if b"<f" in text:
            found = _UNSAVED_CELL.findall(text)
            layout.unsaved += [(int(row) - 1, _column_number(col) - 1) for col, row in found]
    return layout


def _column_number(letters: bytes) -> int:
    """Turn a column's letters into its number, such as 27 for AA."""
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))


class _OdsWalk:
    """It counts its way through .ods cells, which have no addresses and may be repeated."""

    def __init__(self, xml: IO[bytes]) -> None:
        self.sheets: dict[str, Layout] = {}
        self._sheet = Layout()
        self._row = self._next_row = self._column = 0
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        parser.ParseFile(xml)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._sheet = self.sheets[attributes.get("table:name", "")] = Layout(merged=[])
            self._next_row = 0
        elif tag == "table:table-row":
            self._row, self._column = self._next_row, 0
            self._next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._cell(attributes)

    def _cell(self, attributes: dict[str, str]) -> None:
        sheet, here = self._sheet, (self._row, self._column)
        self._column += int(attributes.get("table:number-columns-repeated", 1))
        has_value = "office:value-type" in attributes
        if has_value or "table:formula" in attributes:
            sheet.height, sheet.width = self._next_row, max(sheet.width, self._column)
            if not has_value:
                sheet.unsaved.append(here)
        spanned = int(attributes.get("table:number-rows-spanned", 1))
        if spanned > 1 and sheet.merged is not None:
            sheet.merged.append((here, (self._row + spanned - 1, here[1])))
