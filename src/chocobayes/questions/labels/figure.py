"""The old and the new packs and labels of a product, on one time axis."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.present import wording as w
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import BLUE, GREY, LABEL_LINE
from chocobayes.present.figures.text import shorten
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.labels.fit import families
from chocobayes.questions.study import Study

MOST_PANELS = 8
MOST_LABELS = 6  # in a panel; the latest are shown
OVERHANG = 0.06  # of the time axis, by which a label's line passes its packs


def labels(study: Study) -> Figure:
    """Draw a panel for each product with several labels, the largest fall first."""
    falls = {change.new: change.per_cent.estimate for change in study.labels}
    found = [labels for labels in families(study) if len(labels) > 1]
    found.sort(key=lambda labels: min(falls.get(a.name, np.inf) for a in labels))
    note = "" if found else _("No product has two labels whose packs can be put in order.")
    if len(found) > MOST_PANELS:
        note = _("These are the first {n} of {total} products.", n=MOST_PANELS, total=len(found))
    canvas = Canvas(_("Packs and labels over time"), note)
    for family in found[:MOST_PANELS]:
        [axes] = canvas.row(height=1.5)
        _draw_family(axes, family[-MOST_LABELS:])
    return canvas.finish()


def _draw_family(axes: Axes, family: list[Analysis]) -> None:
    unit, latest = family[-1].unit, family[-1]
    start, stop = axis.padded(np.concatenate([a.labels.times for a in family]), 0)
    overhang = OVERHANG * max(stop - start, 1)
    amounts = [np.r_[a.label, a.labels.weights] for a in family]
    limits = axis.padded(np.concatenate(amounts) / unit.size, 0.15)
    average = _("Average, with its {mass} credible interval", mass=w.mass(latest.mass))
    for a in family:
        times, label = a.labels.times, (a.label or 0) / unit.size
        ends = [times.min() - overhang, times.max() + overhang]
        axes.plot(times, a.labels.weights / unit.size, "o", ms=3, color=GREY, label=_("Pack"))
        axes.plot(ends, [label, label], label=_("Label"), **LABEL_LINE)
        text = axes.annotate(a.label_text, (ends[0], label), (-3, 0), textcoords="offset points")
        text.set(ha="right", va="center")
        mean = a.answer.mean.against(0, unit.size)
        at = [times.max() + overhang / 2]
        parts.draw_intervals(axes, at, [mean], limits, upright=True, color=BLUE, label=average)
    axes.set(xlim=(start - 6 * overhang, stop + 2 * overhang), ylabel=parts.amount_axis(unit))
    axes.set_title(shorten(latest.family, 4))
    if latest.labels.clock == "":
        axis.calendar(axes.xaxis)  # matplotlib, too, counts days from 1970
        axes.set_xlabel(_("Best-before date") if latest.labels.best_before else _("Date weighed"))
    else:
        axis.counts(axes.xaxis)
        axes.set_xlabel(_("Line in the file"))
