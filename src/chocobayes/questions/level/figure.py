"""Draw how well the models fit the packs: as a histogram, and as shares under each weight."""

import numpy as np
from matplotlib.figure import Figure
from scipy.special import ndtri

from chocobayes.arrays import Floats
from chocobayes.inference.interval import tails
from chocobayes.ingest.product import Product
from chocobayes.models.predictive import Predictive
from chocobayes.present import wording
from chocobayes.present.figures import axis, histogram, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import CURVES, INK, PALE, PALE_ORANGE
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing

POINTS, DRAWS = 100, 300  # enough for a smooth curve
TALLEST = 3  # times the tallest bar. A curve may run off the top.

FEW = 10  # packs
SHARES = np.array([0.5, 0.1, 0.9, 0.01, 0.99, 1e-3, 0.999, 1e-5, 1 - 1e-5])  # marked on the axis


def fit(analysis: Analysis, product: Product) -> Figure:
    """Draw the usual packs under the answer's curve and those of the independent-packs model."""
    answer, unit = analysis.answer, analysis.unit
    kept = product.weights[answer.level.usual]
    edges = histogram.bin_edges(kept, answer.step)
    counts, width = np.histogram(kept, edges)[0], edges[1] - edges[0]
    note = _note(analysis, len(kept) - int(counts.sum()))
    canvas = Canvas(parts.titled(analysis.name, _("packs and models")), note)
    [axes] = canvas.row(height=1.8)
    today, earlier = drawing.names_of_packs(analysis)
    todays = np.histogram(product.weights[answer.today], edges)[0]
    histogram.draw_bars(axes, edges / unit.size, todays, 0, PALE, today)
    if earlier:
        histogram.draw_bars(axes, edges / unit.size, counts, 0, PALE_ORANGE, earlier)

    axes.set_xlim(axis.padded(np.r_[edges, answer.next_pack] / unit.size, 0.12))
    x = np.linspace(*axes.get_xlim(), POINTS)
    drawing.show_label(axes, analysis)
    drawing.show_outliers(axes, analysis, np.zeros(len(answer.outliers)))
    x = np.union1d(x, np.linspace(*axes.get_xlim(), POINTS // 4))
    curves = {name: width * packs for name, packs in _expected(analysis, x * unit.size).items()}
    for (name, curve), looks in zip(curves.items(), CURVES, strict=False):
        axes.plot(x, curve, label=name, zorder=1.5, **looks)
    highest = max(counts.max(), *(curve.max() for curve in curves.values()))
    axes.set_ylim(0, 1.06 * min(highest, TALLEST * counts.max()))
    axis.counts(axes.yaxis)
    axes.set_xlabel(parts.amount_axis(unit))
    axes.set_ylabel(_("Packs per {width}", width=wording.amount(width, unit, 3)))
    return canvas.finish()


def check(analysis: Analysis, product: Product) -> Figure:
    """Draw the shares on a normal scale, on which a bell curve is a straight line."""
    answer, result = analysis.answer, analysis.answer.shape.check
    note = _("Where a model fits, the dots follow its line.")
    if result.n < FEW:
        note = wording.paragraph([note, _("So few packs can show only a gross misfit.")])
    canvas = Canvas(parts.titled(analysis.name, _("does the model fit?")), note)
    [axes] = canvas.row(height=1.8)
    x, chosen = result.weights / analysis.unit.size, answer.shape.name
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
    drawing.show_label(axes, analysis, widen_by=0.3)
    axis.label_ticks(axes.yaxis, list(ndtri(SHARES)), [wording.mass(share) for share in SHARES])
    axes.set_xlabel(parts.amount_axis(analysis.unit))
    axes.set_ylabel(_("Share of packs that hold less"))
    return canvas.finish()


def _note(analysis: Analysis, beyond: int) -> str:
    told = [_("The curves show where each model expects packs.")]
    if not analysis.answer.today.all():
        told.append(
            _("The independent-packs curves use all {packs}.", packs=wording.packs(analysis.n))
        )
    if beyond:
        told.append(ngettext("{n} pack is off the axis.", "{n} packs are off the axis.", beyond))
    return wording.paragraph(told)


def _expected(analysis: Analysis, weights: Floats) -> dict[str, Floats]:
    """Return the packs expected in each gram at each weight, by the name of the model."""
    answer, subsets = analysis.answer, analysis.subsets
    # Where the scale hides the spread, draws with a tiny sd would make spikes.
    blur = answer.step if answer.scale_hides_spread else 0

    def density(predictive: Predictive) -> Floats:
        return np.exp(predictive.thinned(DRAWS).log_density(weights, blur))

    curves = {
        _("The answer's model"): answer.today.sum() * density(answer.shape.predictive),
        _("Independent packs, Bayesian"): analysis.n * density(subsets.predictive),
    }
    likeliest = subsets.normal_fits[-1].estimates["mle"]
    if likeliest["sd"].estimate:
        point = {name: np.array([interval.estimate]) for name, interval in likeliest.items()}
        log_density = Predictive(subsets.predictive.model, point).log_density(weights)
        curves[_("Independent packs, maximum likelihood")] = analysis.n * np.exp(log_density)
    return curves
