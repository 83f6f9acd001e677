"""The packs in the order of weighing, with their levels, changes, odd batches and slips."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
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
    INK,
    PALE,
    PALE_BLUE,
    PALE_ORANGE,
    RED,
    SOFT_INK,
)
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing
from chocobayes.questions.level.history.record import SLIP

FEW, MOST_DOTS = 50, 2000
BLOCKS = 200  # of packs, each drawn as one slice of a band, where dots would be too many


def timeline(analysis: Analysis, product: Product) -> Figure:
    answer, n = analysis.answer, analysis.n
    numbers, kept = np.arange(n) + 1, answer.history.level_of_pack != SLIP
    weights = product.weights[kept] / analysis.unit.size
    canvas = Canvas(parts.titled(analysis.name, _("packs in order")), _note(analysis))
    [axes] = canvas.row(height=1.8)
    if n <= MOST_DOTS:
        # A few packs stand out over the mean's line; many would hide it.
        colour, size, layer = (SOFT_INK, 4, 3) if n < FEW else (GREY, 2.2, 2)
        axes.plot(numbers[kept], weights, "o", c=colour, ms=size, zorder=layer, label=_("Packs"))
    else:
        _draw_bands(axes, numbers[kept], weights, analysis.mass)
    _draw_history(axes, analysis)
    axes.set_xlim(axis.padded([0.5, n + 0.5], 0.02))
    mean = np.divide(answer.mean, analysis.unit.size)
    axes.set_ylim(axis.padded([weights.min(), weights.max(), *mean]))
    drawing.show_label(axes, analysis, upright=False)
    drawing.show_outliers(axes, analysis, numbers[~kept], upright=False)
    if np.isnat(product.dates).all():
        axis.counts(axes.xaxis)
    else:
        axis.date_ticks(axes, numbers, product.dates, numbers)
    axes.set_xlabel(_("Pack, in order of weighing"))
    axes.set_ylabel(parts.amount_axis(analysis.unit))
    return canvas.finish()


def _note(analysis: Analysis) -> str:
    verdict = {
        "changed": _("The answer uses the packs since the last change."),
        "steady": _("No lasting change was found."),
        "too early": _("It is too early to tell whether it changed."),
        "unordered": _("It takes packs with different dates to see a change."),
        "off": _("Changes were not looked for."),
    }[analysis.answer.history.verdict]
    doubt = _("Some dates look mistyped, so the order may be wrong.")
    return wording.paragraph([verdict, doubt if analysis.answer.queries.dates else ""])


def _draw_history(axes: Axes, analysis: Analysis) -> None:
    history, size = analysis.answer.history, analysis.unit.size
    *earlier, today = history.levels
    mean, lower, upper = np.divide(analysis.answer.mean, size)
    left, right = today.start + 0.5, today.stop + 0.5
    axes.plot([left, right], [mean, mean], color=BLUE, linewidth=1.8, label=_("Average"))
    _shade(axes, [(left, right)], (lower, upper), PALE_BLUE, parts.credible_interval(analysis.mass))
    upwards = axes.get_xaxis_transform()
    if earlier:
        starts, stops, means, _sds = np.array(earlier).T
        axes.hlines(means / size, starts + 0.5, stops + 0.5, INK, label=_("Earlier average"))
        axes.vlines(stops + 0.5, 0, 1, RED, linewidth=1, transform=upwards, label=_("Change"))
    if spans := [(batch.start + 0.5, batch.stop + 0.5) for batch in history.batches]:
        shades = _shade(axes, spans, (0, 1), PALE_ORANGE, _("Light or heavy batch"))
        shades.set(transform=upwards, zorder=0)


def _shade(
    axes: Axes, spans: list[axis.Limits], heights: axis.Limits, colour: str, name: str
) -> PolyCollection:
    bottom, top = heights
    boxes = [[(x, bottom), (x, top), (end, top), (end, bottom)] for x, end in spans]
    shades = PolyCollection(boxes, color=colour, linewidth=0.5, label=name)
    axes.add_collection(shades, autolim=False)
    return shades


def _draw_bands(axes: Axes, numbers: Array, weights: Floats, mass: float) -> None:
    blocks = np.array_split(weights, BLOCKS)
    at = [block[len(block) // 2] for block in np.array_split(numbers, BLOCKS)]
    ends = np.array([np.quantile(block, [0, *tails(mass), 1]) for block in blocks]).T
    axes.fill_between(at, ends[0], ends[3], color=PALE, linewidth=0, label=_("Least to most"))
    legend = _("Middle {mass} of packs", mass=wording.mass(mass))
    axes.fill_between(at, ends[1], ends[2], color=GREY, linewidth=0, label=legend)
