"""A trace plot of emcee's walkers in the independent-packs model."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.arrays import Floats
from chocobayes.present import wording
from chocobayes.present.figures import axis
from chocobayes.present.figures.style import BLUE, GREEN, ORANGE, PURPLE
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.subsets.figure_notes import axis_names, model_canvas

ENSEMBLE_COLOURS = (BLUE, ORANGE, GREEN, PURPLE)


def trace(analysis: Analysis) -> Figure:
    """Draw the warm-up of a few walkers, beside the start of each chain in posterior.nc."""
    subsets, unit = analysis.subsets, analysis.unit
    worst = subsets.normal_fits[-1].worst
    note = _(
        "Each colour is one of emcee's ensembles. After warm-up they should overlap, with no "
        "trend. Effective sample size {ess}, R-hat {r_hat}.",
        ess=wording.roughly(min(worst.ess, worst.ess_tail)),
        r_hat=f"{worst.r_hat:.3f}",
    )
    canvas = model_canvas(analysis, _("the sampler's paths"), note)
    for name, axis_name in axis_names(unit).items():
        warm_up, kept = subsets.warm_up[name] / unit.size, subsets.trace[name] / unit.size
        before, after = canvas.row(2, 1.1)
        _draw_paths(before, warm_up)
        _draw_paths(after, kept.reshape(len(kept), 1, -1))
        before.set_ylabel(axis_name)
        after.set_ylabel(axis_name)
    before.set_xlabel(_("Step of warm-up"))
    after.set_xlabel(_("First draws kept"))
    return canvas.finish()


def _draw_paths(axes: Axes, paths: Floats) -> None:
    """Draw paths shaped (ensemble, walker, step), as one broken line for each ensemble."""
    _ensembles, walkers, length = paths.shape
    steps = np.tile(np.r_[1 : length + 1, np.nan], walkers)
    for ensemble, colour in zip(paths, ENSEMBLE_COLOURS, strict=True):
        values = np.c_[ensemble, np.full(walkers, np.nan)].ravel()
        axes.plot(steps, values, color=colour, linewidth=0.7)
    axes.set(xlim=(1, length), ylim=axis.padded(paths))
    axis.counts(axes.xaxis)
