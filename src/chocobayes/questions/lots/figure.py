"""Each lot's average against the range of usual lots, and its chance with an inspector."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.arrays import Array, Floats
from chocobayes.present import wording
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import BLUE, GREY, PALE_BLUE, RED, SOFT_INK
from chocobayes.present.figures.text import shorten_apart
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing
from chocobayes.questions.lots.fit import JudgedLots
from chocobayes.questions.lots.usual import USUAL

MOST_DOTS = 1500  # of usual lots, and again of unusual ones
MOST_STEPS = 300  # of the range, beyond which each stands for several lots
MOST_NAMES = 12
NAME = 1.0  # inches


def lots(analysis: Analysis) -> Figure:
    judged, size = analysis.lots, analysis.unit.size
    means = judged.judged_mean / size
    usual, unusual = _some(~judged.unusual), _some(judged.unusual)
    note = _note(judged, len(usual) + len(unusual))
    canvas = Canvas(parts.titled(analysis.name, _("lot by lot")), note)

    [axes] = canvas.row()
    _draw_dots(axes, means, usual, unusual)
    drawn = _draw_range(axes, judged, size)
    axes.set_ylim(axis.padded(np.r_[means, drawn]))
    _mark_lots(axes, judged)
    drawing.show_label(axes, analysis, upright=False)
    axes.set_ylabel(parts.amount_axis(analysis.unit))

    if analysis.packer and (chances := analysis.packer.p_pass) is not None:
        [axes] = canvas.row(height=0.9)
        _draw_dots(axes, 100 * chances, usual, unusual)
        axes.set_ylim(-8, 108)
        axis.label_ticks(axes.yaxis, [0, 100, 50], ["0%", "100%", "50%"])
        _mark_lots(axes, judged)
        axes.set_ylabel(_("Chance of passing an inspection"))
    axes.set_xlabel(_("Lot, in order of weighing"))
    return canvas.finish()


def _note(judged: JudgedLots, drawn: int) -> str:
    if not judged.can_be_judged:
        return _("Too few lots to tell which are unusual.")
    if drawn < len(judged.n):
        return _("Only some of the {lots} are drawn.", lots=wording.lots(len(judged.n)))
    return _("The range is wider for lots of fewer packs.") if np.ptp(judged.n) else ""


def _some(mask: Array) -> Array:
    """Evenly thinned, but always with the last."""
    which = np.flatnonzero(mask)
    return which[np.linspace(len(which) - 1, 0, min(len(which), MOST_DOTS)).astype(int)]


def _draw_dots(axes: Axes, values: Floats, usual: Array, unusual: Array) -> None:
    few = len(values) < 100
    dot = 4 if few else 2.2 if len(values) < 1000 else 1.4
    colour = SOFT_INK if few else GREY
    axes.plot(usual, values[usual], "o", color=colour, markersize=dot, label=_("A lot's average"))
    if len(unusual):
        axes.plot(
            unusual, values[unusual], "D", color=RED, markersize=dot + 1.5, label=_("Unusual lot")
        )


def _draw_range(axes: Axes, judged: JudgedLots, size: float) -> Floats:
    """A step for each lot, as small lots have more room. Gives the values that were drawn."""
    edges = np.unique(np.linspace(0, len(judged.n), MOST_STEPS + 1).astype(int))
    level, lower, upper = (
        (np.add.reduceat(values, edges[:-1]) / np.diff(edges) / size).repeat(2)
        for values in judged.usual
    )
    at = edges.repeat(2)[1:-1] - 0.5
    axes.plot(at, level, color=BLUE, linewidth=1.5, zorder=1.5, label=_("Usual level"))
    if judged.can_be_judged:
        legend = _("Range of {mass} of usual lots", mass=wording.mass(USUAL))
        axes.fill_between(at, lower, upper, color=PALE_BLUE, linewidth=0, label=legend)
    return np.r_[level, lower, upper]


def _mark_lots(axes: Axes, judged: JudgedLots) -> None:
    """As many names as fit: the latest lot's first, then the furthest unusual ones and the rest."""
    last = len(judged.n) - 1
    distances = np.abs(judged.judged_mean - judged.usual.level)
    furthest = [lot for lot in np.argsort(-distances)[:3].tolist() if judged.unusual[lot]]
    spaced = np.linspace(0, last, MOST_NAMES if last < MOST_NAMES else 4).round().astype(int)
    picks = list(dict.fromkeys([last, *furthest, *spaced.tolist()]))
    axes.set_xlim(axis.padded([-0.5, last + 0.5], 0.02))
    axis.label_ticks(axes.xaxis, picks, shorten_apart([judged.names[lot] for lot in picks], NAME))
