"""What the result tables share: rounding their numbers, and writing them as CSV.

The files open properly in Excel: they have a byte-order mark, and no text is run as a formula.
"""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd

from chocobayes.arrays import Array
from chocobayes.inference.interval import Interval
from chocobayes.ingest.findings import Skip
from chocobayes.present import wording

LEAST_PROBABILITY = 1e-9  # tables, too, never claim certainty
SPARE_DIGITS = 2  # beyond those of the report, to calculate with

CHUNK = 100_000  # rows
LOWER_CASE = ("unusual", "stands_out")  # written true and false; other such columns, True and False
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")


def table_of(rows: list[Any], columns: str) -> pd.DataFrame:
    """Build a table from its rows, and the names of its columns with spaces between them."""
    return pd.DataFrame(rows, columns=columns.split(), dtype=object)


def uncertain(probability: Any) -> Any:
    """Keep probabilities off 0 and 1."""
    return np.clip(probability, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)


def probability(value: float | None) -> float | None:
    """Round a probability to three significant digits of its distance from certainty."""
    if value is None:
        return None
    value = float(uncertain(value))
    return round(value, 2 - int(np.floor(np.log10(min(value, 1 - value)))))


def significant(value: float | None) -> float | None:
    """Round a number that has no interval, such as a price, to five significant digits."""
    return value and float(f"{value:.5g}")


def decimals(width: float) -> int:
    """Return the decimal places that give about a thousandth of an interval's width."""
    return wording.places(width) + SPARE_DIGITS


def rounded(interval: Interval | None) -> list[float | None]:
    """Return the three cells of an estimate and its interval, which are empty if there is none."""
    if interval is None:
        return [None] * 3
    return [round(value, decimals(interval.width)) for value in interval]


def with_ends(name: str, cells: Iterable[Any]) -> dict[str, Any]:
    """Put an estimate in the column of this name, and its interval in NAME_lower and NAME_upper."""
    return dict(zip((name, f"{name}_lower", f"{name}_upper"), cells, strict=True))


def skipped(skips: list[Skip]) -> pd.DataFrame:
    """Build skipped.csv."""
    return pd.DataFrame(skips, columns=Skip._fields)


def csv_bytes(table: pd.DataFrame) -> Iterator[bytes]:
    """Yield the bytes of a table's file, a part at a time."""
    yield _encode([map(_cell, table.columns)], "utf-8-sig")
    for start in range(0, len(table), CHUNK):
        columns = [_texts(column) for _, column in table[start : start + CHUNK].items()]
        yield _encode(zip(*columns, strict=True), "utf-8")


def _encode(rows: Any, encoding: str) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(encoding, "replace")


def _texts(column: pd.Series) -> list[Any]:
    """Format each different value once. DataFrame.to_csv takes several times as long."""
    if column.dtype.kind == "i":
        return column.tolist()
    codes, values = pd.factorize(column)
    if column.name in LOWER_CASE and pd.api.types.infer_dtype(values) == "boolean":
        values = values.astype(str).str.lower()
    texts = _dates(values.to_numpy()) if column.dtype.kind == "M" else map(_cell, values.tolist())
    return np.array([*texts, ""], dtype=object)[codes].tolist()


def _dates(dates: Array) -> list[str]:
    texts = np.datetime_as_string(dates, unit="s").tolist()
    return [text.removesuffix("T00:00:00").replace("T", " ") for text in texts]


def _cell(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    text = str(value)
    harmful = text.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(text.strip())
    return f"'{text}" if harmful else text
