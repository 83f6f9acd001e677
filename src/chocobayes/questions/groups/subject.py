"""A comparison together with what it is about, and the names and units in which it is shown."""

from typing import NamedTuple

from chocobayes.config.units import Unit
from chocobayes.inference.interval import Interval
from chocobayes.present import wording as w
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.groups.comparison import Comparison
from chocobayes.questions.rates.fit import Rate
from chocobayes.questions.study import Study

POINTS = Unit("", "", 0.01)  # shows a rate in per cent, where that is named nearby


class Subject(NamedTuple):
    """A comparison, with the name of its product or rate, and the unit of its numbers."""

    name: str
    unit: Unit
    comparison: Comparison

    def heading(self, column: str) -> str:
        """Name the comparison, given its column's name as the page or the figure writes it."""
        return {
            "weight": _("Contents by {column}", column=column),
            "pieces": _("Pieces by {column}", column=column),
            "rate": _("Rate by {column}", column=column),
        }[self.comparison.kind]

    @property
    def axis_names(self) -> tuple[str, str]:
        """The names of a group's own estimate, and of its difference from the rest."""
        unit = self.unit.symbol
        return {
            "weight": (_("Average ({unit})", unit=unit), _("From the rest ({unit})", unit=unit)),
            "pieces": (_("Pieces a pack"), _("From the rest (pieces)")),
            "rate": (_("Rate (%)"), _("From the rest (points)")),
        }[self.comparison.kind]

    def written(self, interval: Interval, sign: str = "") -> tuple[str, str]:
        """Write an estimate and its interval in the subject's unit, without naming the unit."""
        scaled = interval.against(0, self.unit.size)
        return w.estimate(scaled, w.BARE, sign), w.span(scaled, w.BARE, sign)

    def with_unit(self, number: str, is_gap: bool = False) -> str:
        """Name the unit after a written number. A gap between rates is in percentage points."""
        if self.comparison.kind == "rate":
            return _("{gap} percentage points", gap=number) if is_gap else f"{number}%"
        if self.comparison.kind == "pieces":
            return _("{gap} pieces", gap=number)
        return w.with_unit(number, self.unit)


def of_product(a: Analysis) -> list[Subject]:
    """Return a product's comparisons of weights, and then those of its counts of pieces."""
    counts = [Subject(a.name, w.BARE, c) for c in a.pieces.groups] if a.pieces else []
    return [Subject(a.name, a.unit, comparison) for comparison in a.groups] + counts


def of_rates(rates: list[Rate]) -> list[Subject]:
    """Return the comparisons of all rates."""
    return [Subject(rate.name, POINTS, comparison) for rate in rates for comparison in rate.groups]


def of_study(study: Study) -> list[Subject]:
    """Return the comparisons of all products, and then those of the rates."""
    return [subject for a in study.analyses for subject in of_product(a)] + of_rates(study.rates)
