"""Figures for the primer."""

import numpy as np
from matplotlib.figure import Figure

from chocobayes.answers.bayes_rule import Update
from chocobayes.answers.rates import GridBelief
from chocobayes.present.figures import canvas as c
from chocobayes.present.figures.across import draw_beliefs
from chocobayes.primer.cases import Toss

HEADS = "Chance of heads (%)"


def bars(names: list[str], updates: dict[str, Update]) -> Figure:
    """The prior, beside the posterior after each observation."""
    columns = {"Prior": next(iter(updates.values())).prior}
    columns |= {
        f"Posterior, after {c.shorten(seen, 0.8)}": u.posterior for seen, u in updates.items()
    }
    canvas = c.Canvas("Belief before and after", "", 2.9)
    panels = canvas.panels(len(columns), gap=0.3, bottom=0.4)
    for axes, (title, shares) in zip(panels, columns.items(), strict=True):
        colour = c.PALE_BLUE if title == "Prior" else c.BLUE
        drawn = axes.bar(np.arange(len(names)), 100 * shares, color=colour, width=0.6)
        axes.bar_label(drawn, fmt="%.1f%%")
        axes.set_xticks(range(len(names)), [c.shorten(name, 0.9) for name in names])
        axes.set(title=title, ylim=(0, 112), yticks=[0, 50, 100] if axes is panels[0] else [])
    panels[0].set_ylabel("Probability (%)")
    return canvas.figure


def coin(tosses: list[Toss]) -> Figure:
    canvas = c.Canvas("The posterior after each toss", "The prior, before any toss, is flat.", 3.4)
    [axes] = canvas.panels(left=0.5, right=2.1, bottom=0.6)
    draw_beliefs(
        axes, {f"Heads {t.heads}, tails {t.tails}": t.posterior for t in tosses[-5:]}, (0, 1)
    )
    axes.set_xlabel(HEADS)
    return canvas.figure


def grid(prior: GridBelief, posterior: GridBelief) -> Figure:
    canvas = c.Canvas("Bayes' rule at each point of a grid", "The area under each curve is 1.", 3.4)
    [axes] = canvas.panels()
    axes.plot(100 * prior.rates, prior.heights, "--", color=c.ORANGE, label="Prior")
    axes.plot(100 * posterior.rates, posterior.heights, ".", color=c.BLUE, label="Posterior")
    axes.set(xlabel=HEADS, ylabel="Density")
    return canvas.finish()
