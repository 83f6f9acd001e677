"""Figures of how the estimates narrowed as packs were added, from the prior at n = 0."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.special import ndtri

from chocobayes.inference.interval import Interval, tails
from chocobayes.present import wording
from chocobayes.present.figures import axis, densities, parts
from chocobayes.present.figures.densities import Density
from chocobayes.present.figures.style import GREEN, INK, ORANGE, RED
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing
from chocobayes.questions.subsets.figure_notes import axis_names, model_canvas
from chocobayes.questions.subsets.fits import OUTLINE, Fit

FEWEST_FOR_AXIS = 5  # under so many packs an interval is mostly prior, and may run off the axis
APART = 0.24  # between the intervals of one subset, where subsets are 1 apart
SLIGHT: dict[str, Any] = {"linewidth": 1.2, "markersize": 3}


def posterior(analysis: Analysis) -> Figure:
    """Draw the posterior densities of the mean and the sd, given all packs."""
    fit, unit = analysis.subsets.normal_fits[-1], analysis.unit
    canvas = model_canvas(analysis, _("mean and spread of {packs}", packs=wording.packs(fit.n)))
    for axes, (name, axis_name) in zip(canvas.row(2, 1.2), axis_names(unit).items(), strict=True):
        density, best = _density(analysis, fit, name), fit.best[name]
        densities.draw_densities(axes, [density], np.zeros(1), np.ones(1), analysis.mass)
        axes.plot(
            density.interval.estimate,
            0,
            "o",
            color=ORANGE,
            markeredgecolor=INK,
            clip_on=False,
            zorder=5,
            label=_("Posterior mean"),
        )
        lower, upper = axis.padded(density.interval, 0.6)
        axes.set_xlim(max(lower, density.x[0]), min(upper, density.x[-1]))
        axes.set_ylim(0, 1.05)
        axes.set_xlabel(axis_name)
        axes.set_title(f"{wording.estimate(best, unit)}\n{wording.span(best, unit)}")
        axis.hide(axes.yaxis)
        if name == "mean":
            drawing.show_label(axes, analysis, reach=1)
    return canvas.finish()


def subsets(analysis: Analysis) -> Figure:
    """Draw the prior, and under it the posterior after each subset."""
    note = _("n = 0 is the prior. An arrow marks an interval that runs off the axis.")
    canvas = model_canvas(analysis, _("belief after n packs"), note)
    fits, unit = analysis.subsets.normal_fits, analysis.unit
    panels = canvas.row(2, densities.ROW * (len(fits) + 1))
    for axes, (name, axis_name) in zip(panels, axis_names(unit).items(), strict=True):
        axes.set_xlim(_limits(analysis, name, {}))
        axes.set_xlabel(axis_name)
        if name == "mean":
            drawing.show_label(
                axes, analysis, reach=1, along=densities.clear_of_words(len(fits) + 1)
            )
        shapes = [
            _prior_density(analysis, name, axes),
            *(_density(analysis, fit, name) for fit in fits),
        ]
        words = [
            wording.span(interval, wording.BARE) if np.isfinite(interval.width) else _("any value")
            for *_outline, interval in shapes
        ]
        floors = densities.draw_rows(axes, shapes, words, analysis.mass)
        if name == "mean":
            densities.name_rows(axes, floors, [f"n = {n:,}" for n in (0, *(fit.n for fit in fits))])
    return canvas.finish()


def convergence(analysis: Analysis) -> Figure:
    """Draw each subset's intervals by the headline's model and the two simpler methods."""
    fits, unit, mass = analysis.subsets.normal_fits, analysis.unit, wording.mass(analysis.mass)
    note = _("n = 0 is the prior. An arrow marks an interval that runs off the axis.")
    canvas = model_canvas(analysis, _("how certainty grew"), note)
    places = np.arange(len(fits) + 1)
    for name, axis_name in axis_names(unit).items():
        [axes] = canvas.row(height=2.0 if name == "mean" else 0.9)
        answers = analysis.answer.growth if name == "mean" else {}
        axes.set_ylim(_limits(analysis, name, answers))
        if name == "mean":
            drawing.show_label(axes, analysis, upright=False)
        draw = partial(parts.draw_intervals, axes, limits=axes.get_ylim(), upright=True)
        if answers:
            legend = _("The headline's answer, {mass} credible interval", mass=mass)
            intervals = np.array(list(answers.values())) / unit.size
            draw(
                places[1:] - APART,
                intervals,
                label=legend,
                linewidth=3,
                markersize=6.5,
            )
        prior = _prior_interval(analysis, name)
        prior = Interval(np.nan, -np.inf, np.inf) if np.isnan(prior.width) else prior
        intervals = np.array([prior, *(fit.estimates["emcee"][name] for fit in fits)]) / unit.size
        legend = _("Independent-packs model, {mass} credible interval", mass=mass)
        draw(places, intervals, label=legend, color=GREEN, marker="D", **SLIGHT)
        intervals = np.array([fit.estimates["mle"][name] for fit in fits]) / unit.size
        legend = _("Maximum likelihood, {mass} confidence interval", mass=mass)
        draw(places[1:] + APART, intervals, label=legend, color=RED, marker="s", **SLIGHT)
        axes.set(xlim=(-0.4, len(fits) + 0.5), ylabel=axis_name)
        axis.hide(axes.xaxis)
    sizes = [0, *(fit.n for fit in fits)]
    order = [0, *places[:0:-1]]  # the prior and the last are the most wanted
    axis.label_ticks(axes.xaxis, order, [f"{sizes[i]:,}" for i in order])
    axes.set_xlabel(_("Packs weighed, n"))
    return canvas.finish()


def _limits(analysis: Analysis, name: str, answers: dict[int, Interval]) -> axis.Limits:
    """Return limits that hold the answers and the fits, except the smallest subsets' wide ones."""
    fits = analysis.subsets.normal_fits
    fewest = max(FEWEST_FOR_AXIS, analysis.n**0.5 / FEWEST_FOR_AXIS)  # more, among very many packs
    shown = [fit.best[name] for fit in fits if fit.n >= fewest]
    shown += [interval for n, interval in answers.items() if n >= min(fewest, analysis.n - 1)]
    lower, upper = axis.padded(shown or [fits[-1].best[name]], 0.25)
    return (0 if name == "sd" else lower / analysis.unit.size), upper / analysis.unit.size


def _density(analysis: Analysis, fit: Fit, name: str) -> Density:
    size = analysis.unit.size
    return Density.from_quantiles(
        fit.outline[name] / size, OUTLINE, fit.best[name].against(0, size)
    )


def _prior_interval(analysis: Analysis, name: str) -> Interval:
    """Return the prior's own interval, which is NaN for a flat prior."""
    prior, shares = analysis.subsets.prior, np.array([0.5, *tails(analysis.mass)])
    if name == "sd":
        return Interval(*prior.sd_max * shares)
    return (
        Interval(*prior.centre + prior.mean_sd * ndtri(shares))
        if prior.proper
        else Interval(np.nan)
    )


def _prior_density(analysis: Analysis, name: str, axes: Axes) -> Density:
    prior, size = analysis.subsets.prior, analysis.unit.size
    interval = _prior_interval(analysis, name).against(0, size)
    if name == "sd":
        return Density(np.array([0, prior.sd_max / size]), np.ones(2), interval)
    if not prior.proper:
        return Density(np.array(axes.get_xlim()), np.ones(2), interval)
    quantiles = (prior.centre + prior.mean_sd * ndtri(OUTLINE)) / size
    return Density.from_quantiles(quantiles, OUTLINE, interval)
