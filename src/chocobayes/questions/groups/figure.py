"""Each group's estimate on one axis, beside its difference from the rest."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.arrays import Array, Floats
from chocobayes.config.units import GRAM, Unit
from chocobayes.present import wording as w
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import BLUE, GREY, RED
from chocobayes.present.figures.text import shorten
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.groups.fit import Comparison
from chocobayes.questions.groups.wording import axis_names, heading, unit_size
from chocobayes.questions.level import drawing
from chocobayes.questions.rates.fit import Rate

NAME_ROOM = 1.3  # inches
MOST_ROWS = 120  # in all; later comparisons are left to the table


def groups(analysis: Analysis) -> Figure:
    title = parts.titled(analysis.name, _("group by group"))
    return _figure(title, [("", comparison) for comparison in analysis.groups], analysis)


def rate_groups(rates: list[Rate]) -> Figure:
    named = [(shorten(rate.name, 2), comparison) for rate in rates for comparison in rate.groups]
    return _figure(_("Rates, group by group"), named, None)


def _figure(title: str, named: list[tuple[str, Comparison]], analysis: Analysis | None) -> Figure:
    if not named:  # the only other group's packs were all slips
        return Canvas(title, _("There are no two groups to compare.")).finish()
    fitting = np.cumsum([len(comparison.groups) for _name, comparison in named]) <= MOST_ROWS
    note = _(
        "Lines are {mass} credible intervals. Judge by the right-hand side: what all groups "
        "share, such as a heavy lot, cancels there.",
        mass=w.mass(named[0][1].mass),
    )
    notes = [note]
    if any(comparison.across_changes for _name, comparison in named):
        notes.append(_("Packs from before a change are brought to today's level."))
    if not fitting.all():
        notes.append(_("groups.csv has further comparisons."))
    canvas = Canvas(title, w.paragraph(notes))
    for name, comparison in named[: max(fitting.sum(), 1)]:
        own, apart = canvas.row(2, axis.ROW * max(len(comparison.groups), 2.5))
        subject = heading(comparison.kind, shorten(comparison.column, 1.5))
        own.set_title(_("{name}: {topic}", name=name, topic=subject) if name else subject)
        _compare(own, apart, comparison, analysis.unit if analysis else GRAM)
        if analysis and comparison.kind == "weight":
            drawing.show_label(own, analysis, reach=1)
    return canvas.finish()


def _compare(own: Axes, apart: Axes, comparison: Comparison, unit: Unit) -> None:
    ranked = sorted(comparison.groups, key=lambda group: -group.mean.estimate)
    size, out = unit_size(comparison, unit), np.array([group.stands_out for group in ranked])
    # Across a change, a plain average is of no one level.
    seen = np.array([group.seen for group in ranked if not comparison.across_changes]) / size
    if len(seen):
        own.plot(seen, range(len(seen)), "|", color=GREY, ms=11, mew=1.5, label=_("Plain average"))
    _intervals(own, np.array([group.mean for group in ranked]) / size, out, seen)
    _intervals(apart, np.array([group.difference for group in ranked]) / size, out, np.zeros(1))
    apart.axvline(0, color=GREY, linewidth=0.8, zorder=0)
    axis.name_rows(own, [group.name for group in ranked], NAME_ROOM)
    axis.hide(apart.yaxis)
    apart.set_ylim(own.get_ylim())
    for axes, name in zip((own, apart), axis_names(comparison.kind, unit), strict=True):
        axes.set_xlabel(name)


def _intervals(axes: Axes, intervals: Floats, out: Array, also_shown: Floats) -> None:
    limits = axis.padded(np.r_[intervals.ravel(), also_shown])
    for rows, colour, marker, name in (
        (np.flatnonzero(~out), BLUE, "o", _("Estimate")),
        (np.flatnonzero(out), RED, "D", _("Stands out")),
    ):
        if len(rows):
            parts.draw_intervals(
                axes, rows, intervals[rows], limits, color=colour, marker=marker, label=name
            )
