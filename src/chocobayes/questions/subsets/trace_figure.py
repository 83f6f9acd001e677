"""The sampler's paths through the article's model."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.arrays import Floats
from chocobayes.present import wording
from chocobayes.present.figures import axis
from chocobayes.present.figures.style import BLUE, GREEN, ORANGE, PALE, PURPLE
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.subsets.figure_notes import article_canvas, axis_names

ENSEMBLES = (BLUE, ORANGE, GREEN, PURPLE)


def trace(analysis: Analysis) -> Figure:
    article, unit = analysis.subsets, analysis.unit
    worst = article.normal_fits[-1].worst
    note = _(
        "One walker from each of emcee's ensembles. After warm-up they should overlap, with no "
        "trend. Effective sample size {ess}, R-hat {r_hat}.",
        ess=wording.roughly(min(worst.ess, worst.ess_tail)),
        r_hat=f"{worst.r_hat:.3f}",
    )
    canvas = article_canvas(analysis, _("the sampler's paths"), note)
    for name, axis_name in axis_names(unit).items():
        warm_up, kept = (x[name][:, 0] / unit.size for x in (article.warm_up, article.trace))
        start = warm_up.shape[-1]
        whole, after = canvas.row(2, 1.1)
        _draw_paths(whole, np.concatenate([warm_up, kept], axis=-1), 0)
        _draw_paths(after, kept, start)
        whole.axvspan(0, start, color=PALE, linewidth=0, label=_("Warm-up"))
        whole.set_ylabel(axis_name)
        after.set_ylabel(_("Without warm-up"))
        for axes in (whole, after):
            if name == "mean":
                axis.hide(axes.xaxis)
            else:
                axes.set_xlabel(_("Step"))
    return canvas.finish()


def _draw_paths(axes: Axes, paths: Floats, first: int) -> None:
    steps = first + np.arange(paths.shape[-1])
    for path, colour in zip(paths, ENSEMBLES, strict=False):
        axes.plot(steps, path, color=colour, linewidth=0.8)
    axes.set_xlim(first, steps[-1])
    axes.set_ylim(axis.padded(paths))
