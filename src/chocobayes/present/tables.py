"""What the result tables share: building one from rows, and rounding its numbers."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from chocobayes.inference.interval import Interval
from chocobayes.ingest.findings import Skip
from chocobayes.present import wording

LEAST_PROBABILITY = 1e-9  # tables, too, never claim certainty
SPARE_DIGITS = 2  # beyond those of the report, to calculate with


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
