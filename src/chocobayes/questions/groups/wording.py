"""What the report and the figures both call a comparison of groups."""

from chocobayes.config.units import Unit
from chocobayes.present.language import _
from chocobayes.questions.groups.fit import Comparison, Kind


def heading(kind: Kind, column: str) -> str:
    if kind == "weight":
        return _("Contents by {column}", column=column)
    if kind == "pieces":
        return _("Pieces by {column}", column=column)
    return _("Rate by {column}", column=column)


def axis_names(kind: Kind, unit: Unit) -> tuple[str, str]:
    """For a group's own estimate, and for its difference from the rest."""
    if kind == "weight":
        symbol = unit.symbol
        return _("Average ({unit})", unit=symbol), _("From the rest ({unit})", unit=symbol)
    if kind == "pieces":
        return _("Pieces a pack"), _("From the rest (pieces)")
    return _("Rate (%)"), _("From the rest (points)")


def unit_size(comparison: Comparison, unit: Unit) -> float:
    """What its numbers are divided by, to be in the units of `axis_names`."""
    return {"weight": unit.size, "pieces": 1.0, "rate": 0.01}[comparison.kind]
