"""Figures for the primer."""

import numpy as np
from matplotlib.figure import Figure

from chocobayes.answers.bayes_rule import Update
from chocobayes.answers.rates import GridBelief
from chocobayes.present.figures import marks
from chocobayes.present.figures.canvas import Canvas
from chocobayes.primer.cases import Toss


def bars(names: list[str], updates: dict[str, Update]) -> Figure:
    canvas = Canvas("Belief before and after")
    for seen, update in updates.items():
        [axes] = canvas.row(height=marks.ROW * len(names))
        axes.barh(range(len(names)), 100 * update.posterior)
        axes.set(title=f"After {seen}", xlim=(0, 100))
        marks.name_rows(axes, names)
    return canvas.finish()


def coin(tosses: list[Toss]) -> Figure:
    canvas, x = Canvas("The posterior after each toss"), np.linspace(0, 1, 101)
    [axes] = canvas.row()
    for toss in tosses[-5:]:
        axes.plot(x, toss.posterior.density(x), label=f"Heads {toss.heads}, tails {toss.tails}")
    return canvas.finish()


def grid(prior: GridBelief, posterior: GridBelief) -> Figure:
    canvas = Canvas("Bayes' rule at each point of a grid")
    [axes] = canvas.row()
    axes.plot(prior.rates, prior.heights, "--", label="Prior")
    axes.plot(posterior.rates, posterior.heights, ".", label="Posterior")
    return canvas.finish()
