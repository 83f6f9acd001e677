"""How far under its label a pack may be, by the EU's and Japan's tables."""

import math
from typing import Any, Literal, NamedTuple

# (largest label in grams, allowed shortfall, its unit), from 5 g upwards.
TABLES: dict[str, list[tuple[float, float, str]]] = {
    # Directive 76/211/EEC, annex I
    "eu": [
        (50, 9, "%"),
        (100, 4.5, "g"),
        (200, 4.5, "%"),
        (300, 9, "g"),
        (500, 3, "%"),
        (1_000, 15, "g"),
        (10_000, 1.5, "%"),
    ],
    # Measurement Act (量目公差), table 1
    "jp": [(50, 4, "%"), (100, 2, "g"), (500, 2, "%"), (1_000, 10, "g"), (25_000, 1, "%")],
}
SMALLEST_LABEL = 5

MOST_UNDER_LIMIT = 0.025  # the share of packs that the EU's sampling plans are built to accept
NEXT_TO_NONE = 1e-4  # our reading of "no pack", which no filler can promise
FLOAT_NOISE = 1e-12


class Rule(NamedTuple):
    """A rule that at most `share` of a lot's packs be under `weight`.

    With no share, it is the rule that their average be at least that weight.
    """

    name: Literal["average", "limit", "twice limit"]
    weight: float
    share: float | None


def tolerance_limit(label: float, tolerance: str | float) -> float | None:
    """Return the lightest weight within tolerance, or None for a label outside the table."""
    if not isinstance(tolerance, str):
        return round(label - tolerance, 9) if tolerance < label else None
    for largest, shortfall, unit in TABLES[tolerance]:
        if SMALLEST_LABEL <= label <= largest:
            grams = label * shortfall / 100 if unit == "%" else shortfall
            if tolerance == "eu":
                grams = math.ceil(round(grams * 10, 6)) / 10
            return round(label - grams, 9)
    return None


def fill_rules(label: float, tolerance: str | float) -> list[Rule]:
    """Return the rules that a lot must meet. A tolerance in grams takes the EU's rules."""
    average = Rule("average", label, None)
    if (limit := tolerance_limit(label, tolerance)) is None:
        return [average]
    if tolerance == "jp":  # no average rule, and the limit holds for each pack
        return [Rule("limit", limit, NEXT_TO_NONE)]
    twice = Rule("twice limit", twice_the_tolerance(label, limit), NEXT_TO_NONE)
    return [average, Rule("limit", limit, MOST_UNDER_LIMIT), twice]


def twice_the_tolerance(label: float, limit: float) -> float:
    """Return the weight that is twice as far under the label as the limit is."""
    return round(2 * limit - label, 9)


def is_under(weights: Any, limit: Any) -> Any:
    """Say which weights are under a limit. One that is on it, but for float error, is not."""
    return weights < limit * (1 - FLOAT_NOISE)
