"""The figure that opens a product: its packs, its label, its mean and the next pack's range."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.arrays import Array, Floats
from chocobayes.ingest.product import Product
from chocobayes.present import wording
from chocobayes.present.figures import axis, histogram, parts
from chocobayes.present.figures.canvas import FULL_PANEL, Canvas
from chocobayes.present.figures.style import BLUE, GREY, ORANGE, SOFT_INK
from chocobayes.present.figures.text import LINE, wrap
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing

MOST_DOTS = 60  # more packs are shown as a histogram
WIDEN_FOR_LABEL = 5  # times the axis, which is more than elsewhere, as the label matters most here
# The y axis is in inches.
BAR = 0.24  # the room for an interval
GAP = 0.12  # over its words
DOT = 0.09
TALLEST, LOWEST = 0.85, 0.02  # of a pile of packs


def answer(analysis: Analysis, product: Product) -> Figure:
    """Draw the packs over the two intervals, with those from an earlier level told apart."""
    result, size = analysis.answer, analysis.unit.size
    kept = result.level.usual
    today, names = result.today, drawing.names_of_packs(analysis)
    if departure := result.movement.departure:
        occasions = result.level.occasion_of_pack
        today = occasions >= occasions[departure.first_pack]
        latest, earlier = (wording.packs(int(part[kept].sum())) for part in (today, ~today))
        names = _("Latest: {packs}", packs=latest), _("Earlier: {packs}", packs=earlier)
    weights, today = product.weights[kept] / size, today[kept]
    mean, next_pack = np.array([result.mean, result.next_pack]) / size
    edges = histogram.bin_edges(weights, result.step / size)
    few = len(weights) <= MOST_DOTS
    limits = axis.padded(np.r_[weights if few else edges, mean, next_pack])
    limits = axis.widened(limits, (analysis.label or np.nan) / size, WIDEN_FOR_LABEL)
    shelves = _shelves(weights, limits) if few else np.array([TALLEST])

    # From the bottom up: each interval under its words, and the packs over them all.
    words = [wrap(text, FULL_PANEL) for text in (_next_pack(analysis), _mean(analysis))]
    floors = np.cumsum([0, *(BAR + LINE * (text.count("\n") + 1) + GAP for text in words)])
    height = floors[-1] + shelves.max() + 2 * DOT
    canvas = Canvas(
        parts.titled(analysis.name, _("what a pack holds")), drawing.outliers_note(analysis)
    )
    [axes] = canvas.row(height=height)
    axes.set(xlim=limits, ylim=(0, height), xlabel=parts.amount_axis(analysis.unit))
    axis.hide(axes.yaxis)
    starts, stops = floors - GAP / 2, [*floors[:-1] + BAR - 0.02, height]
    clear_of_words = np.c_[starts, stops, np.full(3, np.nan)].ravel()
    drawing.show_label(axes, analysis, widen_by=0, along=clear_of_words / height)

    if few:
        _draw_dots(axes, weights, floors[-1] + shelves, today, names)
    else:
        _draw_bars(axes, edges, weights, today, floors[-1], names)
    drawing.show_outliers(axes, analysis, np.full(len(result.outliers), floors[-1] + DOT / 2))
    for floor, text in zip(floors, words, strict=False):
        axes.text(0, floor + BAR, text, va="bottom", transform=axes.get_yaxis_transform())
    middles = floors + BAR / 2
    axes.plot(next_pack[1:], middles[[0, 0]], color=ORANGE, linewidth=7, solid_capstyle="butt")
    axes.plot(mean[1:], middles[[1, 1]], "|-", color=BLUE, linewidth=2.5, markersize=9)
    if not departure:
        axes.plot(mean[0], middles[1], "o", color=BLUE, markersize=6)
    return canvas.finish()


def _mean(analysis: Analysis) -> str:
    movement = analysis.answer.movement
    if movement.departure:
        text = _("Average now: {span} ({mass} credible interval)")
    elif movement.has_news:
        text = _("Average now {mean} ({mass} credible interval {span})")
    else:
        text = _("Average {mean} ({mass} credible interval {span})")
    return text.format(
        mean=wording.estimate(analysis.answer.mean, analysis.unit),
        mass=wording.mass(analysis.mass),
        span=wording.span(analysis.answer.mean, analysis.unit, clear_of=analysis.label or 0),
    )


def _next_pack(analysis: Analysis) -> str:
    text = (
        _("Next pack of this lot: {span} ({mass} probability)")
        if analysis.answer.lot_sd is None
        else _("Next pack: {span} ({mass} probability)")
    )
    span = wording.span(analysis.answer.next_pack, analysis.unit)
    return text.format(span=span, mass=wording.mass(analysis.mass))


def _shelves(x: Floats, limits: axis.Limits) -> Floats:
    """Return the height of each pack's dot: the lowest at which it touches no other."""
    across = DOT * (limits[1] - limits[0]) / FULL_PANEL
    shelves, last_on = np.zeros(len(x), int), np.full(len(x), -np.inf)
    for pack in np.argsort(x, kind="stable"):
        shelves[pack] = np.argmax(x[pack] - last_on >= across)
        last_on[shelves[pack]] = x[pack]
    # A tall pile is squeezed, like a stack of coins.
    return DOT / 2 + shelves * min(DOT, TALLEST / max(shelves.max(), 1))


def _draw_dots(axes: Axes, x: Floats, y: Floats, today: Array, names: tuple[str, str]) -> None:
    for packs, fill, edge, name in (
        (today, GREY, "white", names[0]),
        (~today, "white", GREY, names[1]),
    ):
        if packs.any():
            [dots] = axes.plot(x[packs], y[packs], "o", markersize=72 * DOT, label=name)
            dots.set(markerfacecolor=fill, markeredgecolor=edge, markeredgewidth=0.6)


def _draw_bars(
    axes: Axes, edges: Floats, x: Floats, today: Array, floor: float, names: tuple[str, str]
) -> None:
    """Scale today's packs and the earlier ones each to the top, the earlier as an outline."""
    for packs, name in ((today, names[0]), (~today, names[1])):
        if packs.any():
            counts = np.histogram(x[packs], edges)[0]
            heights = np.maximum(TALLEST * counts / (counts.max() or 1), LOWEST)
            tops = floor + np.where(counts, heights, 0)
            if packs is today:
                histogram.draw_bars(axes, edges, tops, floor, GREY, name)
            else:
                axes.stairs(tops, edges, baseline=floor, color=SOFT_INK, label=name)
