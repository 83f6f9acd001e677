"""Units of mass and volume."""

from typing import NamedTuple


class Unit(NamedTuple):
    """Amounts are worked and tabled in `base` units, and shown to people in this one."""

    symbol: str
    base: str  # "g" or "ml"
    size: float  # in base units


GRAM = Unit("g", "g", 1.0)
