"""Each rate's belief as packs were added, all on one axis."""

import numpy as np
from matplotlib.figure import Figure

from chocobayes.answers.rates import Rate, RateStep
from chocobayes.config import Config
from chocobayes.present import wording
from chocobayes.present.figures import hills, marks
from chocobayes.present.figures.canvas import ROOM, Canvas
from chocobayes.present.figures.hills import Hill
from chocobayes.present.figures.lettering import shorten_apart
from chocobayes.present.language import _

MOST_ROWS, MOST_ROWS_A_RATE = 20, 4


def rates(results: list[Rate], config: Config) -> Figure:
    note = _("Belief as packs were added. An arrow marks an interval that runs off the axis.")
    canvas = Canvas(_("Rates"), note)
    lower, upper = marks.padded(100 * np.array([rate.steps[-1].interval for rate in results]), 0.6)
    limits = max(lower, 0), min(upper, 100)
    rows = int(np.clip(MOST_ROWS // len(results), 1, MOST_ROWS_A_RATE))
    names = shorten_apart([rate.name for rate in results], ROOM - 0.3)
    for rate, name in zip(results, names, strict=True):
        picks = np.unique(np.linspace(len(rate.steps) - 1, 0, rows).round().astype(int))
        steps = [rate.steps[i] for i in picks]
        [axes] = canvas.row(height=hills.ROW * len(steps))
        axes.set_xlim(limits)
        axes.set_title(name)
        words = [wording.rate(step.interval)[1] for step in steps]
        shapes = [_hill(step, limits) for step in steps]
        floors = hills.draw_rows(axes, shapes, words, config.credible_mass)
        seen = [_("{hits} of {n}", hits=f"{step.hits:,}", n=f"{step.n:,}") for step in steps]
        hills.name_rows(axes, floors, seen)
    axes.set_xlabel(_("Share of packs with a hit (%)"))
    return canvas.finish()


def _hill(step: RateStep, limits: marks.Limits) -> Hill:
    interval = step.interval.against(0, 0.01)
    near = np.linspace(*marks.padded(interval, 1), hills.POINTS)
    # At 0% and 100% a density may be infinite.
    x = np.union1d(near, np.linspace(*limits, hills.POINTS)).clip(1e-7, 100 - 1e-7)
    return Hill(x, step.posterior.density(x / 100), interval)
