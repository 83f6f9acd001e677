"""Draw each group's estimate on one axis, beside its difference from the rest."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.arrays import Array, Floats
from chocobayes.ingest.product import Product
from chocobayes.present import wording as w
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import BLUE, GREY, RED
from chocobayes.present.figures.text import shorten
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.groups.subject import Subject, of_rates
from chocobayes.questions.groups.text import shown
from chocobayes.questions.level import drawing
from chocobayes.questions.study import Study

NAME_ROOM = 1.0  # inches
MOST_ROWS = 120  # in all; later comparisons are left to the table


def groups(analysis: Analysis, product: Product) -> Figure:
    """Draw a product's comparisons: of its weights, and of its pieces where those differ."""
    title = parts.titled(analysis.name, _("group by group"))
    return _figure(title, shown(analysis), analysis)


def rate_groups(study: Study) -> Figure:
    """Draw the comparisons of all rates."""
    return _figure(_("Rates, group by group"), of_rates(study.rates), None)


def _figure(title: str, subjects: list[Subject], analysis: Analysis | None) -> Figure:
    if not subjects:  # the only other group's packs were all outliers
        return Canvas(title, _("There are no two groups to compare.")).finish()
    comparisons = [subject.comparison for subject in subjects]
    fitting = np.cumsum([len(comparison.groups) for comparison in comparisons]) <= MOST_ROWS
    notes = [
        _(
            "Lines are {mass} credible intervals. Judge by the right-hand side: what all groups "
            "share, such as a heavy lot, cancels there.",
            mass=w.mass(comparisons[0].mass),
        )
    ]
    if any(comparison.brought_to_today for comparison in comparisons):
        notes.append(_("The averages are brought to today's level."))
    if not fitting.all():
        notes.append(_("groups.csv has further comparisons."))
    canvas = Canvas(title, w.paragraph(notes))
    for subject in subjects[: max(fitting.sum(), 1)]:
        own, apart = canvas.row(2, axis.ROW * max(len(subject.comparison.groups), 2.5))
        topic = subject.heading(shorten(subject.comparison.column, 1.5))
        named = _("{name}: {topic}", name=shorten(subject.name, 2), topic=topic)
        own.set_title(topic if analysis else named)
        _compare(own, apart, subject)
        if analysis and subject.comparison.kind == "weight":
            drawing.show_label(own, analysis, widen_by=1)
    return canvas.finish()


def _compare(own: Axes, apart: Axes, subject: Subject) -> None:
    """Fill a row of two panels. Periods go in order of time, and other groups heaviest first."""
    comparison, size = subject.comparison, subject.unit.size
    rows = comparison.groups
    if not comparison.latest:
        rows = sorted(rows, key=lambda group: -group.mean.estimate)
    out = np.array([group.stands_out for group in rows])
    seen = np.array([group.seen for group in rows if not comparison.brought_to_today]) / size
    if len(seen):
        own.plot(seen, range(len(seen)), "|", color=GREY, ms=11, mew=1.5, label=_("Plain average"))
    _intervals(own, np.array([group.mean for group in rows]) / size, out, seen)
    _intervals(apart, np.array([group.difference for group in rows]) / size, out, np.zeros(1))
    apart.axvline(0, color=GREY, linewidth=0.8, zorder=0)
    axis.name_rows(own, [group.name for group in rows], NAME_ROOM)
    spans = [subject.written(group.difference, "+")[1] for group in rows]
    axis.label_ticks(apart.yaxis, range(len(rows)), spans)
    apart.yaxis.set_tick_params(length=0, labelleft=False, labelright=True)
    apart.spines["left"].set_visible(False)
    apart.set_ylim(own.get_ylim())
    for axes, name in zip((own, apart), subject.axis_names, strict=True):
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
