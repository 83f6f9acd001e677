"""Marks along an axis: round numbers, and never so many that they touch."""

import math
from collections.abc import Sequence

from matplotlib.axis import Axis
from matplotlib.ticker import FixedLocator, Formatter, FuncFormatter, Locator

from chocobayes.present.figures.lettering import width

GAP = 0.12  # inches between labels side by side
LINE = 0.17  # inches from one line of text to the next
ROOMY_X, ROOMY_Y = 0.55, 0.3  # inches between round numbers, where there is a choice


class RoundNumbers(Locator):
    """Multiples of 1, 2 or 5, as far apart as their labels need. `whole` suits a count."""

    def __init__(self, *, whole: bool = False) -> None:
        self.whole = whole

    def __call__(self) -> list[float]:
        assert isinstance(self.axis, Axis)
        lower, upper = sorted(self.axis.get_view_interval())
        per_inch = (upper - lower) / length(self.axis)
        sideways = self.axis is self.axis.axes.xaxis
        marks: list[float] = []
        # From the coarsest step down, until the marks are close or their labels would touch.
        for step in _steps_down_from(upper - lower):
            multiples = range(math.ceil(lower / step - 1e-9), math.floor(upper / step + 1e-9) + 1)
            finer = [multiple * step for multiple in multiples]
            needed = max(map(width, _plain(finer)), default=0) + GAP if sideways else LINE
            if len(marks) > 1:
                needed = max(needed, ROOMY_X if sideways else ROOMY_Y)
            if (len(finer) > 1 and step < needed * per_inch) or (self.whole and step < 1):
                break
            marks = finer
        return marks


class Plain(Formatter):
    """1,234.50: no offset, no exponent, and as many decimals as its neighbours."""

    def __call__(self, x: float, pos: int | None = None) -> str:
        return _plain([x])[0]

    def format_ticks(self, values: list[float]) -> list[str]:
        return _plain(values)


def mark(axis: Axis, places: Sequence[float], labels: Sequence[str]) -> None:
    """Your own marks, the most wanted first: the canvas drops one that would touch an earlier."""
    by_place = dict(zip(places, labels, strict=True))
    axis.set_major_locator(FixedLocator(list(by_place)))
    axis.set_major_formatter(FuncFormatter(lambda place, _: by_place.get(place, "")))


def labels(axis: Axis) -> dict[float, str]:
    """What is written at each mark within the axis's limits."""
    lower, upper = sorted(axis.get_view_interval())
    slack = 1e-9 * (upper - lower)
    places = list(axis.get_major_locator()())
    texts = axis.get_major_formatter().format_ticks(places)
    return {p: t for p, t in zip(places, texts, strict=True) if lower - slack <= p <= upper + slack}


def thin(axis: Axis, before: float, after: float) -> None:
    """Drop the marks whose labels would touch, or overhang an end by more than so many inches."""
    sideways, inches = axis is axis.axes.xaxis, length(axis)
    scale = axis.get_transform().transform
    start, stop = scale(axis.get_view_interval())
    kept: dict[float, str] = {}
    taken: list[tuple[float, float]] = []
    for place, text in (wanted := labels(axis)).items():
        centre = inches * (scale([place])[0] - start) / (stop - start)
        reach = width(text) / 2 if sideways else LINE * (text.count("\n") + 1) / 2
        lower, upper = centre - reach, centre + reach
        gap = GAP * 0.9 if sideways else -0.01
        clear = all(upper + gap < other[0] or other[1] + gap < lower for other in taken)
        if clear and -before <= lower and upper <= inches + after:
            kept[place] = text
            taken.append((lower, upper))
    if kept != wanted:
        mark(axis, list(kept), list(kept.values()))


def length(axis: Axis) -> float:
    """In inches."""
    box = axis.axes.bbox
    return (box.width if axis is axis.axes.xaxis else box.height) / axis.axes.figure.dpi


def _steps_down_from(span: float) -> list[float]:
    top = math.ceil(math.log10(span))
    return [m * 10.0**k for k in range(top - 1, top - 4, -1) for m in (10, 5, 2)]


def _plain(values: Sequence[float]) -> list[str]:
    digits = [f"{value:.9f}".rstrip("0").partition(".")[2] for value in values]
    decimals = max(map(len, digits), default=0)
    return [f"{value + 0.0:,.{decimals}f}".replace("-", "−") for value in values]
