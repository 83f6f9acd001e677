"""Draw the packs in order, with the level's path, its steps and its passing spells."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.arrays import Array, Floats
from chocobayes.inference.interval import tails
from chocobayes.ingest.product import Product
from chocobayes.present import wording
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import (
    BLUE,
    GREY,
    ORANGE,
    PALE,
    PALE_BLUE,
    PURPLE,
    RED,
    SOFT_INK,
)
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing

FEW, MOST_DOTS = 50, 2000
BLOCKS = 200  # of packs, each drawn as one slice of a band, where dots would be too many


def timeline(analysis: Analysis, product: Product) -> Figure:
    """Draw every pack in the model's order of time, under the level as it is seen in hindsight."""
    level, n, size = analysis.answer.level, analysis.n, analysis.unit.size
    order = np.argsort(level.occasion_of_pack, kind="stable")
    numbers, usual = np.argsort(order) + 1, level.usual[order]
    places, weights = np.flatnonzero(usual) + 1, product.weights[order][usual] / size
    canvas = Canvas(parts.titled(analysis.name, _("the level over time")), _note(analysis))
    [axes] = canvas.row(height=1.8)
    if n <= MOST_DOTS:
        # A few packs stand out over the level's line; many would hide it.
        colour, dot, layer = (SOFT_INK, 4, 3) if n < FEW else (GREY, 2.2, 1.5)
        axes.plot(places, weights, "o", c=colour, ms=dot, zorder=layer, label=_("Packs"))
    else:
        _draw_bands(axes, places, weights, analysis.mass)
    _draw_path(axes, analysis, numbers)
    axes.set_xlim(axis.padded([0.5, n + 0.5], 0.02))
    axes.set_ylim(axis.padded([weights.min(), weights.max(), *level.path.level.ravel() / size]))
    drawing.show_label(axes, analysis, upright=False)
    drawing.show_outliers(axes, analysis, numbers[level.outliers], upright=False)
    if np.isnat(product.dates).all():
        axis.counts(axes.xaxis)
        axes.set_xlabel(
            _("Pack, in order of lots") if level.order == "lots" else _("Pack, as listed")
        )
    else:
        axis.date_ticks(axes, numbers[order], product.dates[order], numbers[order])
        axes.set_xlabel(parts.pack_axis(product.dates_are_best_before))
    axes.set_ylabel(parts.amount_axis(analysis.unit))
    return canvas.finish()


def _note(analysis: Analysis) -> str:
    if analysis.answer.queries.dates:
        return _("Some dates look mistyped, so the order may be wrong.")
    return drawing.outliers_note(analysis) or {
        "none": _("It takes different dates or numbered lots to see a change."),
        "off": _("Changes were not looked for."),
    }.get(analysis.answer.level.order, "")


def _draw_path(axes: Axes, analysis: Analysis, numbers: Array) -> None:
    """Draw the level across each occasion's packs, and mark the events that the text tells."""
    level, movement, size = analysis.answer.level, analysis.answer.movement, analysis.unit.size
    edges = np.r_[0, np.bincount(level.occasion_of_pack).cumsum()] + 0.5
    x = edges.repeat(2)[1:-1]
    median, lower, upper = level.path.level.repeat(2, axis=1) / size
    axes.plot(x, median, color=BLUE, linewidth=1.8, label=_("Level (average pack)"))
    interval = parts.credible_interval(analysis.mass)
    axes.fill_between(x, lower, upper, color=PALE_BLUE, linewidth=0, zorder=1.2, label=interval)
    steps = [event for event in movement.changes if event.kind == "step" and event.is_sure]
    if steps:
        at = [numbers[event.first_pack] - 0.5 for event in steps]
        upwards = axes.get_xaxis_transform()
        axes.vlines(at, 0, 1, RED, linewidth=1, transform=upwards, label=_("Step"))
    latest = [movement.departure] if movement.departure else []
    for events, name, colour in (
        (movement.excursions, _("Passing spell"), ORANGE),
        (latest, _("Latest packs: may not last"), PURPLE),
    ):
        if events:
            starts = np.array([numbers[event.first_pack] - 0.5 for event in events])
            stops = starts + [event.packs for event in events]
            heights = [event.after / size for event in events]
            lines = axes.hlines(heights, starts, stops, colour, label=name, lw=3, zorder=2.5)
            lines.set_capstyle("projecting")  # so that a spell of a few packs among many shows


def _draw_bands(axes: Axes, numbers: Array, weights: Floats, mass: float) -> None:
    blocks = np.array_split(weights, BLOCKS)
    at = [block[len(block) // 2] for block in np.array_split(numbers, BLOCKS)]
    ends = np.array([np.quantile(block, [0, *tails(mass), 1]) for block in blocks]).T
    axes.fill_between(at, ends[0], ends[3], color=PALE, linewidth=0, label=_("Least to most"))
    legend = _("Middle {mass} of packs", mass=wording.mass(mass))
    axes.fill_between(at, ends[1], ends[2], color=GREY, linewidth=0, label=legend)
