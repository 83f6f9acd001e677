"""Numbers in words, with no more digits than the data bear."""

import math

import numpy as np

from chocobayes.inference.interval import Interval

LEAST_CHANCE = 0.001


def places(width: float) -> int:
    """Decimal places for numbers whose interval is this wide."""
    return -math.floor(math.log10(width / 5)) if width > 0 else 3


def number(value: float, decimals: int, sign: str = "") -> str:
    return f"{round(value, decimals) + 0.0:{sign},.{max(decimals, 0)}f}".replace("-", "−")


def plain(value: float) -> str:
    return f"{value + 0.0:,.12g}".replace("-", "−")


def _decimals(interval: Interval) -> int:
    """Enough for the width, and for two digits of the larger end."""
    return places(min(interval.width, max(-interval.lower, interval.upper) / 2))


def estimate(interval: Interval, unit: str = " g", sign: str = "") -> str:
    return number(interval.estimate, _decimals(interval), sign) + unit


def span(interval: Interval, unit: str = " g", sign: str = "") -> str:
    decimals = _decimals(interval)
    if 0 < interval.lower < interval.width / 5:  # keep a small end from rounding to nothing
        lower = number(interval.lower, min(places(interval.lower * 2), decimals + 3), sign)
    else:
        lower = number(interval.lower, decimals, sign)
    return f"{lower} to {number(interval.upper, decimals, sign)}{unit}"


def chance(probability: float) -> str:
    """Never 0% or 100%: no amount of weighing makes anything certain."""
    if probability < LEAST_CHANCE:
        return f"under {LEAST_CHANCE:.1%}"
    if probability > 1 - LEAST_CHANCE:
        return f"over {1 - LEAST_CHANCE:.1%}"
    return f"{probability:.0%}" if 0.01 <= probability <= 0.99 else f"{probability:.1%}"


def chance_span(interval: Interval) -> str:
    lower, upper = chance(interval.lower), chance(interval.upper)
    return lower if lower == upper else f"{lower} to {upper}"


def rate(interval: Interval) -> tuple[str, str]:
    """A rate and its interval in per cent, which may be far under 0.1%."""
    decimals = places(100 * interval.width)

    def digits(share: float) -> str:
        room = 100 * max(min(share, 1 - share), 1e-9)
        return number(100 * float(np.clip(share, 1e-9, 1 - 1e-9)), max(decimals, places(5 * room)))

    return (
        f"{digits(interval.estimate)}%",
        f"{digits(interval.lower)}% to {digits(interval.upper)}%",
    )


def mass(share: float) -> str:
    return f"{100 * share:.6g}%"


def count(n: int, noun: str = "pack") -> str:
    return f"{n:,} {noun}{'' if n == 1 else 's'}"


def roughly(n: int) -> str:
    """Two significant digits."""
    return f"{round(n, 2 - len(str(n))):,}"


def label(weight: float | None) -> str:
    return f"label {plain(weight)} g" if weight else "no label weight"


def day(date: np.datetime64) -> str:
    return "" if np.isnat(date) else str(date.astype("M8[D]"))
