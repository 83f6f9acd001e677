"""Parse numbers, as people type them."""

import math
import re
import unicodedata
from typing import NamedTuple

from chocobayes.config.units import as_one_amount
from chocobayes.text import attempt, is_blank

LONGEST = 60  # characters
LARGEST = 1e15  # beyond this, a float no longer holds whole grams
_OTHER_MARK = {".": ",", ",": "."}
_HALF = re.compile(" ?½")
_CELL = re.compile(
    r"(?P<digits>[-+]?[\d.,' ]*\d[.,]?)(?P<exponent>(?:e[-+]?\d+)?) ?"
    r"(?P<unit>(?:us |uk |imp\.? )?fl\.? ?oz|cm3|[^\W\d]*)\.?"
)
_PRICE = re.compile(r"[^\d.,-]*(\d[\d.,' ]*?|\.\d+) ?([^\d\s/.,]*)")
_SPACE_AFTER_SIGN = re.compile(r"(?<=^[-+]) +")
# 29, 29.3 or 29,3
_PLAIN = re.compile(r"[-+]?\d*(?P<mark>[.,]?)\d*")
# 1,005 or 1.005,5 or 1 005 000: threes set off by one sign, and perhaps decimals after another
_GROUPED = re.compile(
    r"[-+]?[1-9]\d{0,2}(?P<sign>[.,' ])\d{3}(?:(?P=sign)\d{3})*(?:(?!(?P=sign))(?P<mark>[.,])\d+)?"
)


class Number(NamedTuple):
    """A parsed cell."""

    value: float
    unit: str = ""
    mark: str = ""  # the decimal mark, where the cell shows which it is
    doubtful: str = ""  # a mark that was read as decimal, but may separate thousands: 1,234


def is_number(cell: str) -> bool:
    """Tell whether a cell looks like a number, with or without a unit."""
    return _CELL.fullmatch(_normal(cell)) is not None


def is_words(cell: str) -> bool:
    """Tell whether a cell has no digits."""
    return not any(map(str.isdigit, cell))


def value_in(cell: str, whole: bool = False) -> float:
    """Return a cell's number, or NaN if it has none. If `whole`, 1,200 is taken as 1200."""
    number = attempt(parse_number, cell) or Number(math.nan)
    return round(1000 * number.value) if whole and number.doubtful else number.value


def price_in(cell: str) -> float:
    """Return the price in a cell such as `€1,20`, `99p` or `1,280円`, or else NaN."""
    if not (match := _PRICE.fullmatch(unicodedata.normalize("NFKC", cell[:LONGEST]).strip())):
        return math.nan
    return value_in(match[1], whole=True) / (100 if match[2] in ("p", "c", "¢") else 1) or math.nan


def rounding_of(number: float) -> float:
    """Return the most by which a number rounded to its decimals can be off, and a hair more."""
    decimals = len(f"{number:.9g}".partition(".")[2])
    return 0.501 * 10.0**-decimals


def parse_number(cell: str, decimal_mark: str | None = None) -> Number:
    """Parse a cell, giving NaN for a blank. Raises ValueError with the cause."""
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
    """Parse the commonest cells quickly. Three decimals may be thousands, so they are left."""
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
    text = " ".join(text.replace("−", "-").replace("’", "'").split()).rstrip(",")
    return _SPACE_AFTER_SIGN.sub("", as_one_amount(text) if not text[-1:].isdigit() else text)
