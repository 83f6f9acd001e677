"""Numbers and units of weight, as people type them."""

import math
import re
import unicodedata
from typing import NamedTuple

from chocobayes.text import is_blank

_GRAMS_IN = {
    1.0: "g gr gm gram grams gramm gramme grammes グラム",
    1e3: "kg kgs kilo kilos kilogram kilograms kilogramm キログラム",
    1e-3: "mg milligram milligrams milligramm ミリグラム",
    28.349523125: "oz ounce ounces",
    453.59237: "lb lbs pound pounds",
}
UNITS = {name: grams for grams, names in _GRAMS_IN.items() for name in names.split()}

_CELL = re.compile(r"([-+]?[\d.,' ]*\d[.,]?)(e[-+]?\d+)? ?([^\W\d]*)\.?")
_GROUPED = re.compile(r"[-+]?[1-9]\d{0,2}([.,' ])\d{3}(?:\1\d{3})*(?:(?!\1)([.,])\d+)?")
_PLAIN = re.compile(r"[-+]?\d*([.,]?)\d*")


class Number(NamedTuple):
    value: float
    unit: str = ""
    mark: str = ""  # the decimal mark, where the cell shows which it is
    doubtful: str = ""  # a mark that was read as decimal, but may separate thousands: 1,234


def unit_in(cell: str) -> float | None:
    """Grams in the unit that a cell such as `kg` or `(oz)` names."""
    return UNITS.get(unicodedata.normalize("NFKC", cell).casefold().strip("()[]. "))


def is_number(cell: str) -> bool:
    return _CELL.fullmatch(_normal(cell)) is not None


def parse_number(cell: str, decimal_mark: str | None = None) -> Number:
    """NaN for a blank. Raises ValueError with the cause."""
    if cell[-4:-3] != "." and cell.isascii() and cell.replace(".", "", 1).isdigit():
        return _finite(cell, Number(float(cell), "", "." * ("." in cell)))  # most cells, quickly
    if match := _CELL.fullmatch(_normal(cell)):
        digits, exponent, unit = match[1], match[2] or "", match[3]
        grouped, plain = _GROUPED.fullmatch(digits), _PLAIN.fullmatch(digits)
        if plain and not (grouped and decimal_mark and decimal_mark != plain[1]):
            marks = ("", plain[1]) if grouped and not decimal_mark else (plain[1], "")
            return _finite(cell, Number(float(digits.replace(",", ".") + exponent), unit, *marks))
        if grouped:
            digits = digits.replace(grouped[1], "").replace(",", ".")
            mark = grouped[2] or {".": ",", ",": "."}.get(grouped[1], "")
            return _finite(cell, Number(float(digits + exponent), unit, mark))
    if is_blank(cell):
        return Number(math.nan)
    raise ValueError(f"'{cell[:40]}' is not a finite number. Correct it, or leave the cell empty.")


def _normal(cell: str) -> str:
    text = unicodedata.normalize("NFKC", cell).casefold().replace("−", "-").replace("’", "'")
    return text.strip().rstrip(",") if len(text) < 60 else ""


def _finite(cell: str, number: Number) -> Number:
    if not abs(number.value) < 1e15:
        raise ValueError(f"'{cell[:40]}' is too large to be a weight or a count. Correct it.")
    return number
