"""A histogram of the packs, under what each model expects."""

import numpy as np
from matplotlib.figure import Figure

from chocobayes.answers.analysis import Analysis
from chocobayes.answers.predictive import Predictive
from chocobayes.arrays import Floats
from chocobayes.packs.product import Product
from chocobayes.present import wording
from chocobayes.present.figures import marks, ticks
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.histogram import bin_edges
from chocobayes.present.figures.style import CURVES, PALE
from chocobayes.present.language import _, ngettext

POINTS, DRAWS = 100, 300  # enough for a smooth curve
TALLEST = 3  # times the tallest bar. A curve may run off the top.


def fit(analysis: Analysis, product: Product) -> Figure:
    answer, article, unit, n = analysis.answer, analysis.article, analysis.unit, analysis.n
    edges = bin_edges(product.weights, answer.step)
    counts, width = np.histogram(product.weights, edges)[0], edges[1] - edges[0]
    notes = [_("The curves show where each model expects packs.")]
    if beyond := n - int(counts.sum()):
        notes.append(ngettext("{n} pack is off the axis.", "{n} packs are off the axis.", beyond))
    canvas = Canvas(marks.titled(analysis.name, _("packs and models")), wording.paragraph(notes))
    [axes] = canvas.row()
    legend = _("Weighed: {packs}", packs=wording.packs(n))
    axes.stairs(counts, edges / unit.size, fill=True, color=PALE, label=legend)
    axes.set_xlim(marks.padded(edges / unit.size, 0.1 if n > 10 else 0.5))
    x = np.linspace(*axes.get_xlim(), POINTS)
    marks.show_label(axes, analysis)
    x = np.union1d(x, np.linspace(*axes.get_xlim(), POINTS // 4))
    # Where the scale hides the spread, draws with a tiny sd would make spikes.
    blur = answer.step if answer.scale_hides_spread else 0

    def expected(predictive: Predictive, packs: int) -> Floats:
        density = np.exp(predictive.thinned(DRAWS).log_density(x * unit.size, blur))
        return density * packs * width

    curves = {
        _("The answer"): expected(answer.predictive, answer.packs),
        _("The article's normal model, Bayesian"): expected(article.predictive, n),
    }
    likeliest = {
        k: np.array(v.estimate) for k, v in article.normal_fits[-1].estimates["mle"].items()
    }
    if likeliest["sd"]:
        density = np.exp(article.predictive.kind.log_density(x * unit.size, likeliest))
        curves[_("The article's normal model, maximum likelihood")] = density * n * width
    for (legend, curve), looks in zip(curves.items(), CURVES, strict=False):
        axes.plot(x, curve, label=legend, zorder=1.5, **looks)
    highest = max(counts.max(), *(curve.max() for curve in curves.values()))
    axes.set_ylim(0, 1.06 * min(highest, TALLEST * counts.max()))
    axes.yaxis.set_major_locator(ticks.RoundNumbers(whole=True))
    axes.set_xlabel(marks.amount_axis(unit))
    axes.set_ylabel(_("Packs per {width}", width=wording.amount(width, unit, 3)))
    return canvas.finish()
