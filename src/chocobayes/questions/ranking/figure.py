"""All products side by side: by their margin over the label or, with none, by their contents."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.arrays import Array
from chocobayes.config.units import BY_SPELLING, Unit
from chocobayes.inference.interval import Interval
from chocobayes.present import wording
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.canvas import FULL_PANEL, Canvas
from chocobayes.present.figures.style import BLUE, GREY, INK, LABEL_LINE, PALE, RED, SOFT_INK
from chocobayes.present.figures.text import shorten_apart, width
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.verdict import side
from chocobayes.questions.study import Study

MOST_NAMED = 40  # of more products, all are drawn small, and then those at each end by name
AT_EACH_END = 10
ROW, NAME_IN_NOTE = 0.38, 2.0  # inches
WORDS, BAR = 0.43, 0.75  # how far down its row each lies
TOO_WIDE = 4  # times the median interval. Such a one runs off the axis, not to squeeze the rest.


class _Entry(NamedTuple):
    analysis: Analysis
    interval: Interval  # as drawn
    words: str


def comparison(study: Study) -> Figure:
    """Draw the products that are on sale, in the order of their rank."""
    ranked, queried, unlabelled = study.ranking.analyses(study)
    title = _("Products against their labels") if ranked else _("Products compared")
    canvas = Canvas(title, _note(ranked, queried, study.config.credible_mass))
    if entries := [_by_margin(a) for a in ranked]:
        _draw(canvas, entries, _("Average over the label (%)"), "")
    # A label that looks mistyped would put its product far off the axis, and is no yardstick.
    others = sorted(unlabelled + queried, key=lambda a: -a.answer.mean.estimate)
    heading = _("With no label to go by") if ranked else ""
    for base in dict.fromkeys(a.unit.base for a in others):
        alike = [a for a in others if a.unit.base == base]
        unit = alike[0].unit if len({a.unit for a in alike}) == 1 else BY_SPELLING[base]
        _draw(canvas, [_by_contents(a, unit) for a in alike], parts.amount_axis(unit), heading)
    return canvas.finish()


def _note(ranked: list[Analysis], queried: list[Analysis], mass: float) -> str:
    told = [
        _("Each product's average, with its {mass} credible interval.", mass=wording.mass(mass))
    ]
    doubted = [a for a in ranked if a.label and a.answer.verdict != side(a.answer.mean, a.label)]
    if doubted:
        text = _("Clear of the label, but in doubt for a reason that the report gives: {names}.")
        told.append(text.format(names=_names(doubted)))
    if queried:
        told.append(_("A label that looks mistyped is not used: {names}.", names=_names(queried)))
    return wording.paragraph(told)


def _names(analyses: list[Analysis]) -> str:
    return wording.listed(shorten_apart([a.name for a in analyses], NAME_IN_NOTE), most=3)


def _by_margin(analysis: Analysis) -> _Entry:
    assert analysis.margins
    per_cent = analysis.margins[1]
    return _Entry(analysis, per_cent, wording.margin(per_cent)[0])


def _by_contents(analysis: Analysis, unit: Unit) -> _Entry:
    mean = analysis.answer.mean
    return _Entry(analysis, mean.against(0, unit.size), wording.estimate(mean, unit))


def _draw(canvas: Canvas, entries: list[_Entry], axis_name: str, heading: str) -> None:
    labelled = _verdict(entries[0].analysis) != ""
    limits = _limits(entries, labelled)
    if len(entries) > MOST_NAMED:
        [axes] = canvas.row(height=2.4)
        ranks = np.arange(len(entries)) + 1.0
        _draw_intervals(axes, entries, ranks, limits, thickness=max(0.4, 50 / len(entries)))
        axes.set(ylim=(1.03 * len(entries), -0.02 * len(entries)), xlabel=axis_name, title=heading)
        axes.set_ylabel(_("All {n} products, by rank", n=f"{len(entries):,}"))
        axis.label_ticks(axes.yaxis, [1, len(entries)], ["1", f"{len(entries):,}"])
        if labelled:
            axes.axvline(0, **LABEL_LINE)
        entries = entries[:AT_EACH_END] + entries[-AT_EACH_END:]
        heading = _("The first {n} and the last {n}", n=AT_EACH_END)
    [axes] = canvas.row(height=ROW * len(entries))
    places = np.arange(len(entries)) + BAR
    _draw_intervals(axes, entries, places, limits, thickness=2)
    _write_rows(axes, entries)
    axes.set(ylim=(len(entries), 0), xlabel=axis_name, title=heading)
    axis.hide(axes.yaxis)
    if labelled:
        axes.plot(0 * places, places, "|", color=INK, markersize=11, label=_("Label"))


def _verdict(analysis: Analysis) -> str:
    """Return the product's verdict, or "" if it has no label to go by."""
    return "" if analysis.answer.queries.label else analysis.answer.verdict or ""


def _limits(entries: list[_Entry], labelled: bool) -> axis.Limits:
    estimates, lower, upper = np.array([entry.interval for entry in entries]).T
    usual = upper - lower <= TOO_WIDE * np.median(upper - lower)
    return axis.padded(np.r_[estimates, lower[usual], upper[usual], [0] * labelled])


def _draw_intervals(
    axes: Axes, entries: list[_Entry], places: Array, limits: axis.Limits, thickness: float
) -> None:
    looks = {
        "over": (BLUE, "o", _("Over its label")),
        "unsure": (GREY, "D", _("Too close to call")),
        "under": (RED, "s", _("Under its label")),
    }
    verdicts = np.array([_verdict(entry.analysis) for entry in entries])
    intervals = np.array([entry.interval for entry in entries])
    for kind in dict.fromkeys(verdicts):
        colour, marker, name = looks.get(kind, (SOFT_INK, "o", ""))
        parts.draw_intervals(
            axes,
            places[verdicts == kind],
            intervals[verdicts == kind],
            limits,
            color=colour,
            linewidth=thickness,
            marker=marker,
            markersize=1 + 2 * thickness,
            label=name,
        )


def _write_rows(axes: Axes, entries: list[_Entry]) -> None:
    """Over each interval, write the product's name on the left and its numbers on the right."""
    numbers = [f"{entry.words}, n = {entry.analysis.answer.packs:,}" for entry in entries]
    room = FULL_PANEL - max(map(width, numbers)) - 0.5
    names = shorten_apart([entry.analysis.name for entry in entries], room)
    across = axes.get_yaxis_transform()
    axes.hlines(range(len(entries)), 0, 1, PALE, linewidth=0.6, transform=across, clip_on=False)
    for row, (name, number) in enumerate(zip(names, numbers, strict=True)):
        axes.text(0, row + WORDS, name, transform=across)
        axes.text(1, row + WORDS, number, ha="right", color=SOFT_INK, transform=across)
