"""Write tables as CSV for Excel: with a byte-order mark, and with no text run as a formula."""

import csv
import io
import re
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from chocobayes.arrays import Array

CHUNK = 100_000  # rows
LOWER_CASE = ("unusual", "stands_out")  # written true and false; other such columns, True and False
_NUMBER = re.compile(r"[-+]?\d+([.,]\d+)?")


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
