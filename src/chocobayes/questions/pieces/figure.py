"""Draw the counts of pieces in order, and the weights of packs with each count."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.arrays import Array, Floats, golden_sequence
from chocobayes.ingest.product import Product
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import BLUE, GREY, PALE_BLUE, RED
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing

MOST_DOTS = 2000
HEIGHT = 1.3  # inches, of each panel
JITTER = 0.4  # the height of a row of dots, in pieces


def pieces(analysis: Analysis, product: Product) -> Figure:
    """Draw the packs that were counted, apart from miscounts, in two panels."""
    level = analysis.pieces.level
    every = -(-analysis.pieces.counted // MOST_DOTS)
    note = _("One pack in {n} is drawn.", n=f"{every:,}") if every > 1 else ""
    canvas = Canvas(parts.titled(analysis.name, _("pieces")), note)
    drawn = np.flatnonzero(level.usual)[::every]
    packs = np.flatnonzero(~np.isnan(product.pieces))[drawn]
    path = level.path.level[:, level.occasion_of_pack[drawn]]
    [in_order], [by_weight] = canvas.row(height=HEIGHT), canvas.row(height=HEIGHT)
    _in_order(in_order, packs, path, product, analysis.mass)
    _by_weight(by_weight, packs, product, analysis)
    counts = product.pieces[packs]
    for axes in (in_order, by_weight):
        axes.set_ylabel(_("Pieces a pack"))
        axes.set_ylim(axis.padded([counts.min() - JITTER, counts.max() + JITTER]))
        axis.counts(axes.yaxis)
    return canvas.finish()


def _in_order(axes: Axes, packs: Array, path: Floats, product: Product, mass: float) -> None:
    numbers, interval = packs + 1, parts.credible_interval(mass)
    median, lower, upper = path
    _dots(axes, numbers, product.pieces[packs])
    axes.step(numbers, median, where="mid", color=BLUE, linewidth=1.8, label=_("Average"))
    axes.fill_between(numbers, lower, upper, step="mid", color=PALE_BLUE, zorder=0, label=interval)
    axes.set_xlim(axis.padded([numbers[0] - 0.5, numbers[-1] + 0.5], 0.02))
    axis.date_ticks(axes, numbers, product.dates[packs], numbers)
    axes.set_xlabel(parts.pack_axis(product.dates_are_best_before))


def _by_weight(axes: Axes, packs: Array, product: Product, analysis: Analysis) -> None:
    usual = packs[analysis.answer.level.usual[packs]]
    packs, size = usual if len(usual) else packs, analysis.unit.size
    weights, jitter = product.weights[packs] / size, golden_sequence(len(packs)) - 0.5
    _dots(axes, weights, product.pieces[packs] + JITTER * jitter)
    if clusters := analysis.pieces.clusters:
        counts, _packs, means = np.array(clusters).T
        axes.plot(means / size, counts, "D", color=RED, ms=6, label=_("Centre of a cluster"))
    axes.set_xlim(axis.padded(weights))
    drawing.show_label(axes, analysis)
    axes.set_xlabel(parts.amount_axis(analysis.unit))


def _dots(axes: Axes, x: Array, y: Array) -> None:
    axes.plot(x, y, "o", color=GREY, markersize=4 if len(x) < 100 else 2.2, label=_("Packs"))
