"""Each rate's posterior as packs were added, all on one axis."""

import numpy as np
from matplotlib.figure import Figure

from chocobayes.present import wording
from chocobayes.present.figures import axis, densities
from chocobayes.present.figures.canvas import FULL_PANEL, Canvas
from chocobayes.present.figures.densities import Density
from chocobayes.present.figures.text import shorten_apart
from chocobayes.present.language import _
from chocobayes.questions.rates.distributions import Distribution, interval_of, prior_of
from chocobayes.questions.study import Study

MOST_STEPS, MOST_STEPS_A_RATE = 12, 3  # that are drawn, besides each rate's prior


def rates(study: Study) -> Figure:
    """Draw a panel for each rate, with rows from its prior down to its present posterior."""
    results, mass = study.rates, study.config.credible_mass
    note = _(
        "Certainty grows as packs are added. An arrow marks an interval that runs off the axis."
    )
    canvas = Canvas(_("Rates"), note)
    lower, upper = axis.padded(100 * np.array([rate.steps[-1].interval for rate in results]), 0.6)
    limits = max(lower, 0), min(upper, 100)
    most = int(np.clip(MOST_STEPS // len(results), 1, MOST_STEPS_A_RATE))
    names = shorten_apart([rate.name for rate in results], FULL_PANEL)
    for rate, name in zip(results, names, strict=True):
        # Every other step, back from the last: the packs then grow about fourfold a row.
        steps = [step for step in rate.steps[::-2][:most][::-1] if step.n]
        rows = [_row(prior_of(rate.prior), mass, limits)]
        rows += [_row(step.posterior, mass, limits) for step in steps]
        [axes] = canvas.row(height=densities.ROW * len(rows))
        axes.set(xlim=limits, title=name)
        shapes, words = zip(*rows, strict=True)
        floors = densities.draw_rows(axes, shapes, words, mass)
        seen = [_("{hits} of {n}", hits=f"{step.hits:,}", n=f"{step.n:,}") for step in steps]
        densities.name_rows(axes, floors, [_("The prior"), *seen])
    axes.set_xlabel(_("Share of packs with a hit (%)"))
    return canvas.finish()


def _row(posterior: Distribution, mass: float, limits: axis.Limits) -> tuple[Density, str]:
    interval = interval_of(posterior, mass)
    per_cent = interval.against(0, 0.01)
    near = np.linspace(*axis.padded(per_cent, 1), densities.POINTS)
    # At 0% and at 100% a density may be infinite.
    edge = min(per_cent.width, limits[1] - limits[0]) / densities.POINTS
    x = np.union1d(near, np.linspace(*limits, densities.POINTS)).clip(edge, 100 - edge)
    return Density(x, posterior.density(x / 100), per_cent), wording.rate(interval)[1]
