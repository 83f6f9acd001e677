"""The rows and the axis of the ranked view, which the page draws with plain CSS."""

import math
from typing import NamedTuple

import numpy as np

from chocobayes.config.units import Unit
from chocobayes.inference.interval import Interval
from chocobayes.present import wording as w
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.changes.text import is_sure
from chocobayes.questions.ranking.fit import Ranking, standing

MOST_TICKS = 5
ROOM_ON_A_PHONE = 0.33  # of the axis, that a tick's text takes
OVERHANG = 0.5  # of the estimates' range: how far a wide interval may stretch the axis
PADDING = 0.04  # of the axis, at each end


class Row(NamedTuple):
    analysis: Analysis
    standing: str
    value: str
    span: str
    contents: str  # the average beside the label
    remark: str
    bar: Interval | None  # in per cent of the axis; an end beyond 0 or 100 runs off it


class Tick(NamedTuple):
    place: float
    text: str
    minor: bool  # left out on a phone


class View(NamedTuple):
    title: str
    rows: list[Row]
    ticks: list[Tick]
    zero: float | None  # the label's place


def views(ranking: Ranking) -> list[View]:
    """Products with a label by their margin; the others by their size, a view for each unit."""
    found = []
    if ranking.ranked or ranking.queried:
        margins = [a.margins[1] for a in ranking.ranked if a.margins]
        view = _view(_("Average against the label"), ranking.ranked, margins, w.PER_CENT)
        for a in ranking.queried:
            view.rows.append(Row(a, "queried", "?", "", _contents(a), _remark(a), None))
        found.append(view)
    for base in dict.fromkeys(a.unit.base for a in ranking.unlabelled):
        alike = [a for a in ranking.unlabelled if a.unit.base == base]
        means = [a.answer.mean for a in alike]
        found.append(_view(_("Average, with no label"), alike, means, alike[0].unit))
    return found


def _view(title: str, analyses: list[Analysis], intervals: list[Interval], unit: Unit) -> View:
    if not analyses:
        return View(title, [], [], None)
    against_label = unit == w.PER_CENT
    low, high = _ends(intervals, [0.0] * against_label)

    def place(value: float) -> float:
        return round(100 * (value - low) / (high - low), 1)

    rows = []
    for a, interval in zip(analyses, intervals, strict=True):
        texts = w.estimate(interval, a.unit), w.span(interval, a.unit)
        value, span = w.margin(interval) if against_label else texts
        bar = Interval(*map(place, interval))
        rows.append(Row(a, standing(a), value, span, _contents(a), _remark(a), bar))
    step = _round_step((high - low) / unit.size)
    gap = step * unit.size
    crowded = gap / (high - low) < ROOM_ON_A_PHONE
    ticks = [
        Tick(place(i * gap), _tick(i * step, unit), minor=crowded and i % 2 == 1)
        for i in range(math.ceil(low / gap), math.floor(high / gap) + 1)
    ]
    return View(title, rows, ticks, place(0) if against_label else None)


def _ends(intervals: list[Interval], also: list[float]) -> tuple[float, float]:
    """Every estimate is on the axis, but one pack's wide interval does not squeeze the rest."""
    estimates, lowers, uppers = np.array(intervals).T
    low, high = min(*estimates, *also, estimates[0]), max(*estimates, *also, estimates[0])
    reach = max(OVERHANG * (high - low), float(np.median(uppers - lowers)))
    low = min(low, max(lowers.min(), low - reach))
    high = max(high, min(uppers.max(), high + reach))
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


def _remark(a: Analysis) -> str:
    """The one thing that most qualifies this row."""
    if a.answer.queries.label:
        return _("check the label")
    if a.answer.queries.dates:
        return _("check the dates")
    if not a.answer.converged:
        return _("not converged")
    if a.answer.slips:
        return _("{packs} set apart", packs=w.packs(len(a.answer.slips)))
    if changes := a.answer.history.changes:
        return _("since it changed") if is_sure(changes[-1]) else _("since a likely change")
    if a.answer.lots == 1:
        return w.packs(1) if a.answer.packs == 1 else _("one lot only")
    return ""
