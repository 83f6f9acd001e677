"""Whether a model fits: the share of packs under each weight, as seen and as predicted."""

import numpy as np
from matplotlib.figure import Figure
from scipy.special import ndtri

from chocobayes.arrays import Floats
from chocobayes.inference.interval import tails
from chocobayes.present import wording
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import CURVES, INK, PALE
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing

FEW = 10
SHARES = np.array([0.5, 0.1, 0.9, 0.01, 0.99, 1e-3, 0.999, 1e-5, 1 - 1e-5])  # marked on the axis


def check(analysis: Analysis) -> Figure:
    """Draw the shares on a normal scale, on which a bell curve is a straight line."""
    answer, result = analysis.answer, analysis.answer.check
    note = _("Where a model fits, the dots follow its line.")
    if result.n < FEW:
        note = wording.paragraph([note, _("So few packs can show only a gross misfit.")])
    canvas = Canvas(parts.titled(analysis.name, _("does the model fit?")), note)
    [axes] = canvas.row(height=1.8)
    x, chosen = result.weights / analysis.unit.size, answer.choice.model
    least = 0.5 / max(result.n, FEW)  # half a pack: the axis ends a little beyond it

    def height(shares: Floats) -> Floats:
        return ndtri(np.clip(shares, least / 100, 1 - least / 100))

    # No pack is under the first weight, and a share of 0 has no place on this axis.
    seen = height(np.minimum(result.observed, 1 - least))[1:]
    legend = _("Packs, moved to today's level") if answer.movement.has_moved else _("Packs")
    axes.plot(x[1:], seen, "o", color=INK, markersize=3, zorder=3, label=legend)
    names = {"normal": _("Normal model"), "skewed": _("Skewed model")}
    models = sorted(result.predicted, key=lambda model: model != chosen)
    for model, looks in zip(models, CURVES, strict=False):
        legend = names.get(model, model)
        legend = _("{model} (the answer)", model=legend) if model == chosen else legend
        axes.plot(x, height(result.predicted[model]), label=legend, **looks)
    lower, upper = result.band(chosen, tails(analysis.mass))
    legend = _("{mass} range of the dots, if the answer is right", mass=wording.mass(analysis.mass))
    axes.fill_between(x, height(lower), height(upper), color=PALE, label=legend)
    axes.set_xlim(axis.padded(x))
    axes.set_ylim(*height(np.array([least / 2, 1 - least / 2])))
    drawing.show_label(axes, analysis, reach=0.3)
    axis.label_ticks(axes.yaxis, list(ndtri(SHARES)), [wording.mass(share) for share in SHARES])
    axes.set_xlabel(parts.amount_axis(analysis.unit))
    axes.set_ylabel(_("Share of packs that hold less"))
    return canvas.finish()
