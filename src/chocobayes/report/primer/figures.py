"""The primer's figures."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure
from scipy import stats

from chocobayes.config.units import GRAM
from chocobayes.inference.bayes_rule import Update
from chocobayes.inference.interval import Interval
from chocobayes.present import wording
from chocobayes.present.figures import axis, densities, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.densities import Density
from chocobayes.present.figures.style import (
    BLUE,
    CURVES,
    GREY,
    INK,
    LABEL_LINE,
    ORANGE,
    PALE_BLUE,
    SOFT_INK,
)
from chocobayes.present.figures.text import shorten
from chocobayes.present.language import _
from chocobayes.report.primer.cases import GridSolution, Toss, WeighingSolution


def bars(names: list[str], updates: dict[str, Update]) -> Figure:
    """Draw the prior, and under it the posterior after each thing that may be drawn."""
    panels = [(_("Before the draw: the prior"), next(iter(updates.values())).prior, PALE_BLUE)]
    for thing, update in updates.items():
        title = _("After drawing {thing}: the posterior", thing=shorten(thing, 1.5))
        panels.append((title, update.posterior, BLUE))
    canvas = Canvas(_("Belief before and after"))
    for title, shares, colour in panels:
        [axes] = canvas.row(height=axis.ROW * len(names))
        axes.barh(range(len(names)), 100 * shares, color=colour, height=0.7)
        for row, share in enumerate(shares):
            axes.text(100 * share + 1.5, row, f"{share:.0%}", va="center")
        axes.set(title=title, xlim=(0, 120))  # with room for the words after a full bar
        axes.spines["bottom"].set_visible(False)
        axis.name_rows(axes, names)
        axis.hide(axes.xaxis)
    return canvas.finish()


def coin(tosses: list[Toss]) -> Figure:
    """Draw the density of the chance of heads before the first toss, and after each."""
    canvas = Canvas(_("Belief after each toss"), _("The area under each curve is 1."))
    chances = np.linspace(0, 1, 201)
    curves = np.array([np.ones(len(chances)), *(t.posterior.density(chances) for t in tosses)])
    curves *= densities.TOP / curves.max()
    [axes] = canvas.row(height=1.1 * densities.ROW * len(curves))
    floors = np.arange(len(curves), dtype=float)[::-1]
    densities.draw_bands(axes, floors)
    formulas = ["1", *(toss.formula for toss in tosses)]
    for floor, curve, formula in zip(floors, curves, formulas, strict=True):
        colour = PALE_BLUE if floor == floors[0] else BLUE
        axes.fill_between(chances, floor, floor + curve, color=colour, linewidth=0)
        # The formula goes to the side that its curve leans away from.
        x, side = (0.02, "left") if curve.argmax() >= len(chances) // 2 else (0.98, "right")
        axes.text(x, floor + densities.WORDS, formula, ha=side)
    axes.set(xlim=(0, 1), xlabel=_("Chance of heads, p"))
    sides = [_("heads") if toss.is_heads else _("tails") for toss in tosses]
    densities.name_rows(axes, floors, [_("The prior"), *sides])
    return canvas.finish()


def grid(solution: GridSolution) -> Figure:
    """Draw prior × likelihood at each point of the grid, and under it the posterior."""
    canvas = Canvas(_("Bayes' rule at each point of a grid"))
    chances, joint, posterior = solution.posterior.rates, solution.joint, solution.posterior.heights
    [before], [after] = canvas.row(height=1.4), canvas.row(height=1.4)
    for axes, curve in ((before, joint), (after, posterior)):
        axes.fill_between(chances, curve, color=PALE_BLUE, linewidth=0)
        axes.plot(chances, curve, ".", color=BLUE, markersize=3)
        axes.set(xlim=(0, 1), ylim=(0, 1.12 * max(curve.max(), axes is after)))
    # The values that the text quotes are the ticks of the axis.
    for chance, height in solution.quoted.items():
        before.plot([0, chance, chance], [height, height, 0], ":", color=INK, linewidth=1)
        before.plot(chance, height, "o", color=ORANGE, markeredgecolor=INK, clip_on=False)
    if heights := list(solution.quoted.values()):
        axis.label_ticks(
            before.yaxis, [*heights, 0], [*(f"{height:.6f}" for height in heights), "0"]
        )
    before.set_title(_("Prior × likelihood: the area is {area}", area=f"{solution.evidence:.6f}"))
    after.plot([0, 1], [1, 1], label=_("The prior, whose area is 1 too"), **CURVES[1])
    after.set_title(_("Divided by that, the posterior: the area is 1"))
    after.set_xlabel(_("Chance of heads, p"))
    return canvas.finish()


def boxes(solution: WeighingSolution) -> Figure:
    """Draw each box's weight and its distance from the mean, over a band of one sd."""
    canvas = Canvas(_("The weights, their mean and their sd"))
    [axes] = canvas.row(height=1.2)
    weights = solution.weights
    mean, sd = weights.mean(), weights.std(ddof=1) if np.ptp(weights) else 0
    order = np.arange(len(weights)) + 1
    axes.plot(weights, order, "o", color=SOFT_INK, markersize=4, zorder=3, label=_("One box"))
    axes.axvline(
        mean, color=BLUE, label=_("Their mean, {mean}", mean=wording.amount(mean, digits=4))
    )
    if sd:
        name = _("One sd, {sd}, to each side", sd=wording.amount(sd, digits=2))
        axes.axvspan(mean - sd, mean + sd, color=PALE_BLUE, linewidth=0, label=name)
        axes.hlines(order, mean, weights, GREY, linewidth=0.8)
    label = solution.prior.centre
    axes.axvline(label, label=_("Label, {label}", label=wording.amount(label)), **LABEL_LINE)
    axes.set_xlim(axis.padded([*weights, mean - sd, mean + sd, label]))
    axes.set(ylim=axis.padded(order, 0.1)[::-1], xlabel=parts.amount_axis(GRAM))
    axis.hide(axes.yaxis)
    return canvas.finish()


def narrowing(solution: WeighingSolution) -> Figure:
    """Draw the prior of the mean, and its posterior after more and more boxes."""
    prior, mass = stats.norm(solution.prior.centre, solution.prior.mean_sd), solution.mass
    rows = [(prior.cdf, Interval(prior.mean(), *prior.interval(mass)))]
    rows += [
        (np.vectorize(partial(exact.cdf, "mean")), exact.interval("mean", mass))
        for exact in solution.posteriors.values()
    ]
    canvas = Canvas(
        _("Belief after n boxes"), _("An arrow marks an interval that runs off the axis.")
    )
    [axes] = canvas.row(height=densities.ROW * len(rows))
    axes.set(xlim=axis.padded(rows[-1][1], 2), xlabel=_("Mean of all boxes (g)"))
    x = np.linspace(*axes.get_xlim(), densities.POINTS)
    shapes = [Density(x, np.gradient(cdf(x), x), interval) for cdf, interval in rows]
    floors = densities.draw_rows(axes, shapes, [wording.span(s.interval) for s in shapes], mass)
    densities.name_rows(axes, floors, [_("The prior"), *(f"n = {n}" for n in solution.posteriors)])
    return canvas.finish()
