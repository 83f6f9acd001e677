"""Numbers, as people type them."""

import math
import re
import unicodedata
from typing import NamedTuple

from chocobayes.text import is_blank

LONGEST = 60  # characters
LARGEST = 1e15  # beyond this, a float no longer holds whole grams
_OTHER_MARK = {".": ",", ",": "."}
_HALF = re.compile(" ?½")
_CELL = re.compile(
    r"(?P<digits>[-+]?[\d.,' ]*\d[.,]?)(?P<exponent>(?:e[-+]?\d+)?) ?"
    r"(?P<unit>(?:us |uk |imp\.? )?fl\.? ?oz|cm3|[^\W\d]*)\.?"
)
# 29, 29.3 or 29,3
_PLAIN = re.compile(r"[-+]?\d*(?P<mark>[.,]?)\d*")
# 1,005 or 1.005,5 or 1 005 000: threes set off by one sign, and perhaps decimals after another
_GROUPED = re.compile(
    r"[-+]?[1-9]\d{0,2}(?P<sign>[.,' ])\d{3}(?:(?P=sign)\d{3})*(?:(?!(?P=sign))(?P<mark>[.,])\d+)?"
)


class Number(NamedTuple):
    value: float
    unit: str = ""
    mark: str = ""  # the decimal mark, where the cell shows which it is
    doubtful: str = ""  # a mark that was read as decimal, but may separate thousands: 1,234


def is_number(cell: str) -> bool:
    return _CELL.fullmatch(_normal(cell)) is not None


def is_words(cell: str) -> bool:
    return not any(map(str.isdigit, cell))


def value_in(cell: str) -> float:
    """NaN for anything but a number: for judging a column, not for reading it."""
    try:
        return parse_number(cell).value
    except ValueError:
        return math.nan


def rounding_of(number: float) -> float:
    """The most by which a number that was rounded to its decimals can be off, and a hair more."""
    decimals = len(f"{number:.9g}".partition(".")[2])
    return 0.501 * 10.0**-decimals


def parse_number(cell: str, decimal_mark: str | None = None) -> Number:
    """NaN for a blank. Raises ValueError with the cause."""
    number = _parse_bare(cell) or _parse_any(cell, decimal_mark)
    if number is None:
        if is_blank(cell):
            return Number(math.nan)
        advice = "Correct it, or leave the cell empty."
        raise ValueError(f"'{cell[:40]}' is not a finite number. {advice}")
    if not abs(number.value) < LARGEST:
        raise ValueError(f"'{cell[:40]}' is too large to be a weight or a count. Correct it.")
    return number


def _parse_bare(cell: str) -> Number | None:
    """Most cells, quickly. Three decimals take the long way, since they may be thousands."""
    whole, mark, decimals = cell.partition(".")
    if len(decimals) != 3 and cell.isascii() and (whole + decimals).isdigit():
        return Number(float(cell), mark=mark)
    return None


def _parse_any(cell: str, decimal_mark: str | None) -> Number | None:
    if not (match := _CELL.fullmatch(_normal(cell))):
        return None
    digits, exponent, unit = match.groups()
    plain, grouped = _PLAIN.fullmatch(digits), _GROUPED.fullmatch(digits)
    if plain:
        value = float(digits.replace(",", ".") + exponent)
        if not grouped or plain["mark"] == decimal_mark:
            return Number(value, unit, plain["mark"])
        if decimal_mark is None:
            return Number(value, unit, doubtful=plain["mark"])
    if grouped:
        value = float(digits.replace(grouped["sign"], "").replace(",", ".") + exponent)
        return Number(value, unit, grouped["mark"] or _OTHER_MARK.get(grouped["sign"], ""))
    return None


def _normal(cell: str) -> str:
    if len(cell) >= LONGEST:
        return ""
    text = unicodedata.normalize("NFKC", _HALF.sub(".5", cell)).casefold()
    return text.replace("−", "-").replace("’", "'").strip().rstrip(",")
