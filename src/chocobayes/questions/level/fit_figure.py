"""A histogram of the packs, under what each model expects."""

import numpy as np
from matplotlib.figure import Figure

from chocobayes.arrays import Floats
from chocobayes.ingest.product import Product
from chocobayes.present import wording
from chocobayes.present.figures import axis, histogram, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.style import CURVES, PALE, PALE_ORANGE
from chocobayes.present.language import _, ngettext
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing
from chocobayes.questions.subsets.predictive import Predictive

POINTS, DRAWS = 100, 300  # enough for a smooth curve
TALLEST = 3  # times the tallest bar. A curve may run off the top.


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
        _("The answer's model"): answer.today.sum() * density(answer.predictive),
        _("Independent packs, Bayesian"): analysis.n * density(subsets.predictive),
    }
    likeliest = subsets.normal_fits[-1].estimates["mle"]
    if likeliest["sd"].estimate:
        point = {name: np.array([interval.estimate]) for name, interval in likeliest.items()}
        log_density = Predictive(subsets.predictive.model, point).log_density(weights)
        curves[_("Independent packs, maximum likelihood")] = analysis.n * np.exp(log_density)
    return curves
