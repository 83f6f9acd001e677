"""A control chart of the lots' averages and spreads, with their chances in an inspection."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.arrays import Array, Floats
from chocobayes.ingest.product import Product
from chocobayes.present import wording
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import BLUE, GREY, PALE_BLUE, RED, SOFT_INK
from chocobayes.present.figures.text import shorten_apart
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing
from chocobayes.questions.lots.fit import Lots
from chocobayes.questions.lots.usual import USUAL

MOST_DOTS = 1500  # of usual lots, and again of unusual ones
MOST_STEPS = 300  # of the range, beyond which each stands for several lots
MOST_NAMES = 12
NAME = 1.0  # inches


def lots(analysis: Analysis, product: Product) -> Figure:
    """Draw each lot's average, under it the sd of its packs, and last its chance of passing."""
    judged, unit, limits = analysis.lots, analysis.unit, analysis.lots.limits
    canvas = Canvas(parts.titled(analysis.name, _("lot by lot")), _note(judged))

    [axes] = canvas.row()
    means, *usual = (
        np.array([judged.average, limits.centre, limits.lower, limits.upper]) / unit.size
    )
    odd = _("Unusual lot")
    _draw_dots(axes, means, judged.unusual, (_("Usual lot"), odd))
    _draw_range(axes, *usual)
    axes.set_ylim(axis.padded([means, *usual]))
    drawing.show_label(axes, analysis, upright=False)
    axes.set_ylabel(_("Average of the packs in a lot ({unit})", unit=unit.symbol))

    if np.isfinite(judged.sd).sum() > 1:
        [axes] = canvas.row(height=0.9)
        sds, centre, most = np.array([judged.sd, limits.usual_sd, limits.most_sd]) / unit.size
        _draw_dots(axes, sds, judged.erratic, ("", "" if judged.unusual.any() else odd))
        steps: dict[str, Any] = {"color": BLUE, "drawstyle": "steps-mid", "zorder": 1.5}
        axes.plot(centre, linewidth=1.5, **steps)
        axes.plot(most, ":", linewidth=1.2, label=_("Limit of the sd"), **steps)
        axes.set_ylim(0, 1.15 * np.nanmax([*sds, centre.max(), np.nanmin(most)]))
        axes.set_ylabel(_("Sd of the packs in a lot ({unit})", unit=unit.symbol))

    if analysis.packer and (chances := analysis.packer.p_pass) is not None:
        [axes] = canvas.row(height=0.7)
        _draw_dots(axes, 100 * chances, judged.unusual | judged.erratic)
        axes.set_ylim(-10, 110)
        axis.label_ticks(axes.yaxis, [0, 100, 50], ["0%", "100%", "50%"])
        axes.set_ylabel(_("Chance of passing an inspection"))
    _name_lots(axes, judged)
    axes.set_xlabel(_("Lot"))
    return canvas.finish()


def _note(judged: Lots) -> str:
    if not (judged.can_be_judged or judged.unusual.any()):
        return _("Too few lots to tell which are unusual.")
    if len(judged.n) > MOST_DOTS:
        return _("Only some of the {lots} are drawn.", lots=wording.lots(len(judged.n)))
    return _("The range is wider for lots of fewer packs.") if np.ptp(judged.n) else ""


def _draw_dots(axes: Axes, values: Floats, odd: Array, names: tuple[str, str] = ("", "")) -> None:
    def draw(mask: Array, **looks: Any) -> None:
        """Thin the dots evenly, but always keep the last."""
        if len(which := np.flatnonzero(mask)):
            which = which[np.linspace(len(which) - 1, 0, min(len(which), MOST_DOTS)).astype(int)]
            axes.plot(which, values[which], linestyle="", **looks)

    few = len(values) < 100
    dot = 4 if few else 2.2 if len(values) < 1000 else 1.4
    draw(~odd, marker="o", color=SOFT_INK if few else GREY, markersize=dot, label=names[0])
    draw(odd, marker="D", color=RED, markersize=dot + 1.5, label=names[1])
    axes.set_xlim(axis.padded([-0.5, len(values) - 0.5], 0.02))
    axis.hide(axes.xaxis)


def _draw_range(axes: Axes, *lines: Floats) -> None:
    """Draw the centre line and the limits in steps, since small lots have more room."""
    edges = np.unique(np.linspace(0, len(lines[0]), MOST_STEPS + 1).astype(int))
    centre, lower, upper = (np.add.reduceat(lines, edges[:-1], 1) / np.diff(edges)).repeat(2, 1)
    at = edges.repeat(2)[1:-1] - 0.5
    axes.plot(at, centre, color=BLUE, linewidth=1.5, zorder=1.5, label=_("Usual level"))
    if np.isfinite(upper).any():
        legend = _("Range of {mass} of usual lots", mass=wording.mass(USUAL))
        axes.fill_between(at, lower, upper, color=PALE_BLUE, linewidth=0, label=legend)


def _name_lots(axes: Axes, judged: Lots) -> None:
    """Give as many names as fit: the latest lot's, then the furthest unusual ones, then others."""
    last = len(judged.n) - 1
    distances = np.abs(judged.average - judged.limits.centre)
    furthest = [lot for lot in np.argsort(-distances)[:3].tolist() if judged.unusual[lot]]
    spaced = np.linspace(0, last, MOST_NAMES if last < MOST_NAMES else 4).round().astype(int)
    picks = list(dict.fromkeys([last, *furthest, *spaced.tolist()]))
    axis.label_ticks(axes.xaxis, picks, shorten_apart([judged.names[lot] for lot in picks], NAME))
