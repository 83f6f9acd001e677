"""How the article's estimates narrowed as packs were added, from the prior at n = 0."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.special import ndtri

from chocobayes.inference.interval import Interval, tails
from chocobayes.present import wording
from chocobayes.present.figures import axis, densities, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.densities import Density
from chocobayes.present.figures.style import INK, ORANGE, RED
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing
from chocobayes.questions.subsets.figure_notes import article_canvas, axis_names
from chocobayes.questions.subsets.fits import OUTLINE, Fit

FEWEST_FOR_AXIS = 5  # under so many packs an interval is mostly prior, and may run off the axis


def posterior(analysis: Analysis) -> Figure:
    fit, unit = analysis.subsets.normal_fits[-1], analysis.unit
    canvas = article_canvas(analysis, _("mean and spread of {packs}", packs=wording.packs(fit.n)))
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
            label=_("Estimate"),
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
    note = _("n = 0 is the prior. An arrow marks an interval that runs off the axis.")
    return draw_subsets(article_canvas(analysis, _("belief after n packs"), note), analysis)


def draw_subsets(canvas: Canvas, analysis: Analysis) -> Figure:
    fits, unit = analysis.subsets.normal_fits, analysis.unit
    panels = canvas.row(2, densities.ROW * (len(fits) + 1))
    for axes, (name, axis_name) in zip(panels, axis_names(unit).items(), strict=True):
        axes.set_xlim(_limits(analysis, name))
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
    fits, unit, mass = analysis.subsets.normal_fits, analysis.unit, wording.mass(analysis.mass)
    note = _("n = 0 is the prior. An arrow marks an interval that runs off the axis.")
    canvas = article_canvas(analysis, _("intervals against n"), note)
    places = np.arange(len(fits) + 1)
    for name, axis_name in axis_names(unit).items():
        [axes] = canvas.row(height=1.35)
        prior = _prior_interval(analysis, name)
        if np.isnan(prior.width):
            prior = Interval(np.nan, -np.inf, np.inf)
        bayes = np.array([prior, *(fit.estimates["emcee"][name] for fit in fits)]) / unit.size
        classical = np.array([fit.estimates["mle"][name] for fit in fits]) / unit.size
        axes.set_ylim(_limits(analysis, name))
        if name == "mean":
            drawing.show_label(axes, analysis, upright=False, reach=1)
        limits = axes.get_ylim()
        legend = _("Bayes (emcee), {mass} credible interval", mass=mass)
        parts.draw_intervals(axes, places - 0.13, bayes, limits, upright=True, label=legend)
        parts.draw_intervals(
            axes,
            places[1:] + 0.13,
            classical,
            limits,
            upright=True,
            color=RED,
            marker="s",
            markersize=4,
            label=_("Maximum likelihood, {mass} confidence interval", mass=mass),
        )
        axes.set_xlim(-0.6, len(fits) + 0.5)
        axes.set_ylabel(axis_name)
        axis.hide(axes.xaxis)
    sizes = [0, *(fit.n for fit in fits)]
    order = [0, *places[:0:-1]]  # the prior and the last are the most wanted
    axis.label_ticks(axes.xaxis, order, [f"{sizes[i]:,}" for i in order])
    axes.set_xlabel(_("Packs weighed, n"))
    return canvas.finish()


def _limits(analysis: Analysis, name: str) -> axis.Limits:
    """One linear axis for all n, which leaves out the widest so that the narrowing shows."""
    fits = analysis.subsets.normal_fits
    fewest = max(FEWEST_FOR_AXIS, analysis.n**0.5 / FEWEST_FOR_AXIS)  # more, among very many packs
    shown = [fit for fit in fits if fit.n >= fewest] or fits[-1:]
    lower, upper = axis.padded(np.array([fit.best[name] for fit in shown]), 0.25)
    return (0 if name == "sd" else lower / analysis.unit.size), upper / analysis.unit.size


def _density(analysis: Analysis, fit: Fit, name: str) -> Density:
    size = analysis.unit.size
    return Density.from_quantiles(
        fit.outline[name] / size, OUTLINE, fit.best[name].against(0, size)
    )


def _prior_interval(analysis: Analysis, name: str) -> Interval:
    """NaN for a flat prior, which has none."""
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
