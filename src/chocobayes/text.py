"""Comparing users' text, and making it safe as a folder name."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")

LONGEST_NAME = 200  # characters, of a product, a lot or a group
_WHOLE_NUMBER = re.compile(r"(\d+)[.,]0+")
_RESERVED_ON_WINDOWS = re.compile(r"con|prn|aux|nul|com\d|lpt\d")
_BLANKS = {"", "na", "n/a", "n.a", "#n/a", "nan", "null", "-", "–", "—", "?"}
_RIGHT_TO_LEFT = ("R", "AL", "AN")  # Unicode's classes for such letters, and for Arabic digits
_START_ISOLATE, _END_ISOLATE = "\u2068", "\u2069"
UNSAVED = "#UNSAVED!"  # stands for a workbook's formula that has no saved value
# In English, German, French and Spanish spreadsheets.
_ERROR = re.compile(
    r"#¡?¿?(N/?[ADV]|DIV/0|REF|VALUE|NAME|NUM|NULL?|SPILL|CALC|ERROR|UNSAVED"
    r"|BEZUG|WERT|ZAHL|VALEUR|NOM|NOMBRE|VALOR)[!?]?|Err:\d{3}"
)


def N_(message: str) -> str:
    """Mark fixed English text for the catalogue. It is translated where it is shown."""
    return message


def attempt(parse: Callable[[str], T], cell: str) -> T | None:
    """Return what a parser makes of a cell, or None if it refuses the cell."""
    try:
        return parse(cell)
    except ValueError:
        return None


def tidy(text: str) -> str:
    """Return the text on one line, without control or invisible characters."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if text.isprintable():
        return text
    return "".join(c for c in text if unicodedata.category(c) not in ("Cc", "Cf", "Cs"))


def fold(text: str) -> str:
    """Return a key that ignores case, spacing, Unicode form, a final full stop, and 1.0 for 1."""
    if text.isascii() and text.isalnum():  # most lots and names, quickly
        return text.lower()
    key = "".join(tidy(unicodedata.normalize("NFKC", text)).casefold().split())
    key = key.rstrip(".。") or key
    whole = _WHOLE_NUMBER.fullmatch(key)
    return whole[1] if whole else key


def spelt_alike(cells: list[str]) -> list[str]:
    """Give one spelling to all cells that `fold` alike, in whatever order, and "" to a blank."""
    keys = ["" if (key := fold(cell)) in _BLANKS or is_error(cell) else key for cell in cells]
    spellings: dict[str, str] = {}
    for key, cell in zip(keys, cells, strict=True):
        name = tidy(cell)[:LONGEST_NAME] if key else ""
        spellings[key] = min(name, spellings.get(key, name))
    return [spellings[key] for key in keys]


def is_blank(cell: str) -> bool:
    """Tell whether a cell is empty, or says that it has no value, as `NA` does."""
    return fold(cell) in _BLANKS or is_error(cell)


def is_error(cell: str) -> bool:
    """Tell whether it is what a spreadsheet shows for a failed formula, such as #REF!"""
    return _ERROR.fullmatch(cell) is not None


def has_right_to_left(text: str) -> bool:
    """Tell whether a text has any Arabic, Hebrew or other right-to-left characters."""
    return not text.isascii() and any(unicodedata.bidirectional(c) in _RIGHT_TO_LEFT for c in text)


def isolated(name: str) -> str:
    """Fence off a user's text, so that Arabic or Hebrew cannot reorder the line around it."""
    return f"{_START_ISOLATE}{name}{_END_ISOLATE}" if has_right_to_left(name) else name


def setting(*path: str | list[str]) -> str:
    """Quote a line for config.yaml from its keys and its value, like 'columns: {lot: [batch]}'."""
    *keys, text = (
        f"[{', '.join(map(_yaml, p))}]" if isinstance(p, list) else _yaml(p) for p in path
    )
    for key in reversed(keys[1:]):
        text = f"{{{key}: {text}}}"
    return f"'{keys[0]}: {text}'"


def _yaml(name: str) -> str:
    is_bare = re.fullmatch(r"(?!null$)\w[\w.()/-]*( [\w.()/-]+)*", name, re.IGNORECASE)
    return name if is_bare else json.dumps(name, ensure_ascii=False)


def natural_order(name: str) -> tuple[list[str | int], str]:
    """Return a sort key under which week2 comes before week10."""
    parts = re.split(r"([0-9]+)", unicodedata.normalize("NFC", name).casefold())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)], name


def slug(name: str) -> str:
    """Return a folder name that is safe on every system and differs between products."""
    lower = name.lower()
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,59}", lower) and not _RESERVED_ON_WINDOWS.fullmatch(
        lower
    ):
        return lower
    letters = unicodedata.normalize("NFKD", lower).encode("ascii", "ignore").decode()
    stem = "-".join(re.findall(r"[a-z0-9]+", letters))[:40] or "product"
    return f"{stem}-{hashlib.sha256(fold(name).encode()).hexdigest()[:8]}"
