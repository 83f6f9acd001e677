"""What the result tables share: building one from rows, and rounding its numbers."""

from typing import Any

import numpy as np
import pandas as pd

from chocobayes.inference.interval import Interval
from chocobayes.ingest.findings import Skip
from chocobayes.present import wording

LEAST_PROBABILITY = 1e-9  # tables, too, never claim certainty
SPARE_DIGITS = 2  # beyond those of the report, to calculate with


def table_of(rows: list[Any], columns: str) -> pd.DataFrame:
    return pd.DataFrame(rows, columns=columns.split(), dtype=object)


def uncertain(probability: Any) -> Any:
    return np.clip(probability, LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)


def probability(value: float | None) -> float | None:
    """Three significant digits of the distance from certainty."""
    if value is None:
        return None
    value = float(uncertain(value))
    return round(value, 2 - int(np.floor(np.log10(min(value, 1 - value)))))


def rounded(interval: Interval | None, *names: str) -> dict[str, float | None]:
    """To about a thousandth of the interval's width."""
    if interval is None:
        return dict.fromkeys(names)
    decimals = wording.places(interval.width) + SPARE_DIGITS
    return {name: round(value, decimals) for name, value in zip(names, interval, strict=True)}


def skipped(skips: list[Skip]) -> pd.DataFrame:
    return pd.DataFrame(skips, columns=Skip._fields)
