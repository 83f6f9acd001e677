"""All products on one axis."""

import numpy as np
from matplotlib.figure import Figure

from chocobayes.answers.analysis import Analysis
from chocobayes.answers.compare import compare
from chocobayes.present.figures import marks
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import LABEL_LINE
from chocobayes.present.language import _


def comparison(analyses: list[Analysis]) -> Figure:
    canvas = Canvas(_("Margin over the label"))
    if margins := compare(analyses):
        [axes] = canvas.row(height=marks.ROW * len(margins))
        intervals = np.array([margin.per_cent for margin in margins])
        limits = marks.padded(np.r_[0, intervals.ravel()])
        legend = marks.credible_interval(analyses[0].mass)
        marks.draw_intervals(axes, range(len(margins)), intervals, limits, label=legend)
        marks.name_rows(axes, [margin.name for margin in margins])
        axes.axvline(0, label=_("Label"), **LABEL_LINE)
        axes.set_xlabel(_("Mean over the label (%)"))
    return canvas.finish()
