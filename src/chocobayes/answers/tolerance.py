"""How far under its label a pack may be, by the EU's and Japan's tables."""

import math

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


def tolerance_limit(label: float, tolerance: str | float) -> float | None:
    """The lightest weight within tolerance, or None for a label outside the table."""
    if not isinstance(tolerance, str):
        return round(label - tolerance, 9) if tolerance < label else None
    for largest, shortfall, unit in TABLES[tolerance]:
        if SMALLEST_LABEL <= label <= largest:
            grams = label * shortfall / 100 if unit == "%" else shortfall
            if tolerance == "eu":
                grams = math.ceil(round(grams * 10, 6)) / 10
            return round(label - grams, 9)
    return None
