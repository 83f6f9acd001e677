"""The rows and the axis of the ranked chart, which the page draws with plain CSS.

It is text and not a picture, so that each name links to its product and fits any screen.
"""

import math
from typing import NamedTuple

import numpy as np

from chocobayes.config.units import Unit
from chocobayes.inference.interval import Interval
from chocobayes.present import wording as w
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.cautions import tag
from chocobayes.questions.study import Study

MOST_TICKS = 5
ROOM_ON_A_PHONE = 0.33  # of the axis, that a tick's text takes
OVERHANG = 0.5  # of the estimates' range: how far a wide interval may stretch the axis
PADDING = 0.04  # of the axis, at each end


class Row(NamedTuple):
    """One product's line in a chart."""

    analysis: Analysis
    verdict: str
    value: str
    span: str
    contents: str  # the average beside the label
    remark: str
    bar: Interval | None  # in per cent of the axis; an end beyond 0 or 100 runs off it


class Tick(NamedTuple):
    """A number on the axis, at a place given in per cent of its length."""

    place: float
    text: str
    minor: bool  # left out on a phone


class Chart(NamedTuple):
    """Products that share an axis."""

    title: str
    rows: list[Row]
    ticks: list[Tick]
    zero: float | None  # the label's place


def charts(study: Study) -> list[Chart]:
    """Chart the products with a label by their margin, and the others by size, unit by unit."""
    ranked, queried, unlabelled = study.ranking.analyses(study)
    found = []
    if ranked or queried:
        margins = [a.margins[1] for a in ranked if a.margins]
        chart = _chart(_("Average against the label"), ranked, margins, w.PER_CENT)
        for a in queried:
            chart.rows.append(Row(a, "", "?", "", _contents(a), tag(a), None))
        found.append(chart)
    for base in dict.fromkeys(a.unit.base for a in unlabelled):
        alike = [a for a in unlabelled if a.unit.base == base]
        means = [a.answer.mean for a in alike]
        found.append(_chart(_("Average, with no label"), alike, means, alike[0].unit))
    return found


def _chart(title: str, analyses: list[Analysis], intervals: list[Interval], unit: Unit) -> Chart:
    if not analyses:
        return Chart(title, [], [], None)
    against_label = unit == w.PER_CENT
    low, high = _ends(intervals, [0.0] * against_label)

    def place(value: float) -> float:
        return round(100 * (value - low) / (high - low), 1)

    rows = []
    for a, interval in zip(analyses, intervals, strict=True):
        texts = w.estimate(interval, a.unit), w.span(interval, a.unit)
        value, span = w.margin(interval) if against_label else texts
        bar = Interval(*map(place, interval))
        rows.append(Row(a, a.answer.verdict or "", value, span, _contents(a), tag(a), bar))
    step = _round_step((high - low) / unit.size)
    gap = step * unit.size
    crowded = gap / (high - low) < ROOM_ON_A_PHONE
    ticks = [
        Tick(place(i * gap), _tick(i * step, unit), minor=crowded and i % 2 == 1)
        for i in range(math.ceil(low / gap), math.floor(high / gap) + 1)
    ]
    return Chart(title, rows, ticks, place(0) if against_label else None)


def _ends(intervals: list[Interval], also: list[float]) -> tuple[float, float]:
    """Return ends that hold every estimate, but let no wide interval squeeze the rest."""
    estimates, lowers, uppers = np.array(intervals).T
    low, high = min([*estimates, *also]), max([*estimates, *also])
    overhang = max(OVERHANG * (high - low), float(np.median(uppers - lowers)))
    low = min(low, max(lowers.min(), low - overhang))
    high = max(high, min(uppers.max(), high + overhang))
    padding = PADDING * (high - low)
    return float(low - padding), float(high + padding)


def _round_step(length: float) -> float:
    decade = 10.0 ** math.floor(math.log10(length / MOST_TICKS))
    return next(decade * m for m in (1, 2, 5, 10) if length / (decade * m) <= MOST_TICKS)


def _tick(value: float, unit: Unit) -> str:
    if unit != w.PER_CENT:
        return w.with_unit(w.plain(value, 6), unit)
    return ("+" if value > 0 else "") + w.plain(value, 6) + "%" if value else _("Label")


def _contents(a: Analysis) -> str:
    if not a.label:
        return w.packs(a.answer.packs)
    return _("{mean}, labelled {label}", mean=w.estimate(a.answer.mean, a.unit), label=a.label_text)
