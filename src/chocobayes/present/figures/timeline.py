"""The packs in the order of weighing, with their levels, changes and odd batches."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.answers.analysis import Analysis
from chocobayes.arrays import Floats
from chocobayes.inference.interval import tails
from chocobayes.packs.product import Product
from chocobayes.present import wording
from chocobayes.present.figures import marks
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import BLUE, GREY, PALE, PALE_BLUE, PALE_ORANGE, RED
from chocobayes.present.language import _

MOST_DOTS = 2000
BLOCKS = 200  # of packs, each drawn as one slice of a band, where dots would be too many


def timeline(analysis: Analysis, product: Product) -> Figure:
    history, size, n = analysis.answer.history, analysis.unit.size, analysis.n
    weights, numbers = product.weights / size, np.arange(n) + 1
    canvas = Canvas(marks.titled(analysis.name, _("packs in order")))
    [axes] = canvas.row()
    if n <= MOST_DOTS:
        dot = 4 if n < 100 else 2.2
        axes.plot(numbers, weights, "o", color=GREY, markersize=dot, label=_("Packs"))
    else:
        _draw_bands(axes, weights, analysis.mass)
    for level in history.levels:
        ends = level.start + 0.5, level.stop + 0.5
        axes.plot(ends, [level.mean / size] * 2, color=BLUE, linewidth=2, label=_("Average"))
    for level in history.levels[1:]:
        axes.axvline(level.start + 0.5, color=RED, linewidth=1, label=_("Change"))
    for batch in history.batches:
        ends = batch.start + 0.5, batch.stop + 0.5
        axes.axvspan(*ends, color=PALE_ORANGE, zorder=0, label=_("Light or heavy batch"))
    axes.set_xlim(marks.padded([0.5, n + 0.5], 0.02))
    axes.set_ylim(marks.padded(weights))
    marks.show_label(axes, analysis, upright=False)
    marks.mark_dates(axes, numbers, product.dates, numbers)
    axes.set_xlabel(_("Pack, in order of weighing"))
    axes.set_ylabel(marks.amount_axis(analysis.unit))
    return canvas.finish()


def _draw_bands(axes: Axes, weights: Floats, mass: float) -> None:
    blocks = np.array_split(weights, BLOCKS)
    at = np.cumsum([len(block) for block in blocks]) - len(blocks[0]) / 2
    ends = np.array([np.quantile(block, [0, *tails(mass), 1]) for block in blocks]).T
    axes.fill_between(at, ends[0], ends[3], color=PALE, linewidth=0, label=_("Least to most"))
    legend = _("Middle {mass} of packs", mass=wording.mass(mass))
    axes.fill_between(at, ends[1], ends[2], color=PALE_BLUE, linewidth=0, label=legend)
