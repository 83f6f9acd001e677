"""The piece counts in order, and the weights of packs with each count."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.arrays import Array
from chocobayes.ingest.product import Product
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import BLUE, GREY, PALE_BLUE, RED
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing
from chocobayes.questions.level.history.record import SLIP
from chocobayes.questions.pieces.fit import Pieces

MOST_DOTS = 2000
HEIGHT = 1.3  # inches, of each panel
GOLDEN = (5**0.5 - 1) / 2  # its multiples spread dots evenly over a row, with no chance in it
SPREAD = 0.4  # of a row of dots, in pieces


def pieces(analysis: Analysis, product: Product) -> Figure:
    counts = analysis.pieces
    assert counts
    usual = ~np.isnan(product.pieces) & ~np.isin(
        product.pieces, [slip.pieces for slip in counts.miscounts]
    )
    packs = np.flatnonzero(usual)
    every = -(-len(packs) // MOST_DOTS)
    note = _("One pack in {n} is drawn.", n=f"{every:,}") if every > 1 else ""
    canvas = Canvas(parts.titled(analysis.name, _("pieces")), note)
    packs = packs[::every]
    [in_order], [by_weight] = canvas.row(height=HEIGHT), canvas.row(height=HEIGHT)
    _in_order(in_order, packs, product, counts, analysis.mass)
    _by_weight(by_weight, packs, product, analysis)
    for axes in (in_order, by_weight):
        axes.set_ylabel(_("Pieces a pack"))
        axes.set_ylim(
            axis.padded([product.pieces[packs].min() - 0.4, product.pieces[packs].max() + 0.4])
        )
        axis.counts(axes.yaxis)
    return canvas.finish()


def _in_order(axes: Axes, packs: Array, product: Product, counts: Pieces, mass: float) -> None:
    _dots(axes, packs + 1, product.pieces[packs])
    for level in counts.levels:
        ends = level.start + 0.5, level.stop + 0.5
        axes.plot(ends, [level.mean] * 2, color=BLUE, linewidth=2, label=_("Average"))
    lower, upper = counts.mean[1:]
    axes.fill_between(
        ends, lower, upper, color=PALE_BLUE, zorder=0, label=parts.credible_interval(mass)
    )
    for change in counts.changes:
        axes.axvline(change.first_pack + 0.5, color=RED, linewidth=1, label=_("Change"))
    axes.set_xlim(axis.padded([packs[0] + 0.5, packs[-1] + 1.5], 0.02))
    axis.date_ticks(axes, packs + 1, product.dates[packs], packs + 1)
    axes.set_xlabel(_("Pack, in order of weighing"))


def _by_weight(axes: Axes, packs: Array, product: Product, analysis: Analysis) -> None:
    usual = packs[analysis.answer.history.level_of_pack[packs] != SLIP]
    packs, size = usual if len(usual) else packs, analysis.unit.size
    weights = product.weights[packs] / size
    _dots(
        axes, weights, product.pieces[packs] + SPREAD * (np.arange(len(packs)) * GOLDEN % 1 - 0.5)
    )
    if analysis.pieces and (clusters := analysis.pieces.clusters):
        counts, _packs, means = np.array(clusters.found).T
        axes.plot(
            means / size, counts, "D", color=RED, markersize=6, label=_("Centre of a cluster")
        )
    axes.set_xlim(axis.padded(weights))
    drawing.show_label(axes, analysis)
    axes.set_xlabel(parts.amount_axis(analysis.unit))


def _dots(axes: Axes, x: Array, y: Array) -> None:
    axes.plot(x, y, "o", color=GREY, markersize=4 if len(x) < 100 else 2.2, label=_("Packs"))
