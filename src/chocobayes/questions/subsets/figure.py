"""Draw the independent-packs model: how its estimates narrowed, and the sampler's paths."""

from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from scipy.special import ndtri

from chocobayes.arrays import Floats
from chocobayes.config.units import Unit
from chocobayes.inference.interval import Interval, tails
from chocobayes.ingest.product import Product
from chocobayes.present import wording
from chocobayes.present.figures import axis, densities, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.densities import Density
from chocobayes.present.figures.style import BLUE, GREEN, INK, ORANGE, PURPLE, RED
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level import drawing
from chocobayes.questions.subsets.fits import OUTLINE, Fit

FEWEST_FOR_AXIS = 5  # under so many packs an interval is mostly prior, and may run off the axis
APART = 0.24  # between the intervals of one subset, where subsets are 1 apart
SLIGHT: dict[str, Any] = {"linewidth": 1.2, "markersize": 3}

ENSEMBLE_COLOURS = (BLUE, ORANGE, GREEN, PURPLE)


def posterior(analysis: Analysis, product: Product) -> Figure:
    """Draw the posterior densities of the mean and the sd, given all packs."""
    fit, unit = analysis.subsets.normal_fits[-1], analysis.unit
    canvas = _model_canvas(analysis, _("mean and spread of {packs}", packs=wording.packs(fit.n)))
    for axes, (name, axis_name) in zip(canvas.row(2, 1.2), _axis_names(unit).items(), strict=True):
        density, best = _density(analysis, fit, name), fit.best[name]
        densities.draw_densities(axes, [density], np.zeros(1), np.ones(1), analysis.mass)
        [dot] = axes.plot(density.interval.estimate, 0, "o", label=_("Posterior mean"))
        dot.set(color=ORANGE, markeredgecolor=INK, clip_on=False, zorder=5)
        lower, upper = axis.padded(density.interval, 0.6)
        axes.set_xlim(max(lower, density.x[0]), min(upper, density.x[-1]))
        axes.set_ylim(0, 1.05)
        axes.set_xlabel(axis_name)
        axes.set_title(f"{wording.estimate(best, unit)}\n{wording.span(best, unit)}")
        axis.hide(axes.yaxis)
        if name == "mean":
            drawing.show_label(axes, analysis, widen_by=1)
    return canvas.finish()


def subsets(analysis: Analysis, product: Product) -> Figure:
    """Draw the prior, and under it the posterior after each subset."""
    note = _("n = 0 is the prior. An arrow marks an interval that runs off the axis.")
    canvas = _model_canvas(analysis, _("belief after n packs"), note)
    fits, unit = analysis.subsets.normal_fits, analysis.unit
    panels = canvas.row(2, densities.ROW * (len(fits) + 1))
    for axes, (name, axis_name) in zip(panels, _axis_names(unit).items(), strict=True):
        axes.set_xlim(_limits(analysis, name, {}))
        axes.set_xlabel(axis_name)
        if name == "mean":
            drawing.show_label(
                axes, analysis, widen_by=1, along=densities.clear_of_words(len(fits) + 1)
            )
        shapes = [_prior_density(analysis, name, axes)]
        shapes += [_density(analysis, fit, name) for fit in fits]
        words = [
            wording.span(interval, wording.BARE) if np.isfinite(interval.width) else _("any value")
            for *_outline, interval in shapes
        ]
        floors = densities.draw_rows(axes, shapes, words, analysis.mass)
        if name == "mean":
            densities.name_rows(axes, floors, [f"n = {n:,}" for n in (0, *(fit.n for fit in fits))])
    return canvas.finish()


def convergence(analysis: Analysis, product: Product) -> Figure:
    """Draw each subset's intervals by the headline's model and the two simpler methods."""
    fits, unit, mass = analysis.subsets.normal_fits, analysis.unit, wording.mass(analysis.mass)
    note = _("n = 0 is the prior. An arrow marks an interval that runs off the axis.")
    canvas = _model_canvas(analysis, _("how certainty grew"), note)
    places = np.arange(len(fits) + 1)
    for name, axis_name in _axis_names(unit).items():
        [axes] = canvas.row(height=2.0 if name == "mean" else 0.9)
        answers = analysis.answer.growth if name == "mean" else {}
        axes.set_ylim(_limits(analysis, name, answers))
        if name == "mean":
            drawing.show_label(axes, analysis, upright=False)
        draw = partial(parts.draw_intervals, axes, limits=axes.get_ylim(), upright=True)
        if answers:
            legend = _("The headline's answer, {mass} credible interval", mass=mass)
            intervals = np.array(list(answers.values())) / unit.size
            draw(places[1:] - APART, intervals, label=legend, linewidth=3, markersize=6.5)
        prior = _prior_interval(analysis, name)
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


def trace(analysis: Analysis, product: Product) -> Figure:
    """Draw the warm-up of a few walkers, beside the start of each chain in posterior.nc."""
    subsets, unit = analysis.subsets, analysis.unit
    worst = subsets.normal_fits[-1].worst
    note = _(
        "Each colour is one of emcee's ensembles. After warm-up they should overlap, with no "
        "trend. Effective sample size {ess}, R-hat {r_hat}.",
        ess=wording.roughly(min(worst.ess, worst.ess_tail)),
        r_hat=f"{worst.r_hat:.3f}",
    )
    canvas = _model_canvas(analysis, _("the sampler's paths"), note)
    for name, axis_name in _axis_names(unit).items():
        warm_up, kept = subsets.warm_up[name] / unit.size, subsets.trace[name] / unit.size
        before, after = canvas.row(2, 1.1)
        _draw_paths(before, warm_up)
        _draw_paths(after, kept.reshape(len(kept), 1, -1))
        before.set_ylabel(axis_name)
        after.set_ylabel(axis_name)
    before.set_xlabel(_("Step of warm-up"))
    after.set_xlabel(_("First draws kept"))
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
    """Return the prior's own interval, which is endless for a flat prior."""
    prior, shares = analysis.subsets.prior, np.array([0.5, *tails(analysis.mass)])
    if name == "sd":
        return Interval(*prior.sd_max * shares)
    if not prior.proper:
        return Interval(np.nan, -np.inf, np.inf)
    return Interval(*prior.centre + prior.mean_sd * ndtri(shares))


def _prior_density(analysis: Analysis, name: str, axes: Axes) -> Density:
    prior, size = analysis.subsets.prior, analysis.unit.size
    interval = _prior_interval(analysis, name).against(0, size)
    if name == "sd":
        return Density(np.array([0, prior.sd_max / size]), np.ones(2), interval)
    if not prior.proper:
        return Density(np.array(axes.get_xlim()), np.ones(2), interval)
    quantiles = (prior.centre + prior.mean_sd * ndtri(OUTLINE)) / size
    return Density.from_quantiles(quantiles, OUTLINE, interval)


def _draw_paths(axes: Axes, paths: Floats) -> None:
    """Draw paths shaped (ensemble, walker, step), as one broken line for each ensemble."""
    _ensembles, walkers, length = paths.shape
    steps = np.tile(np.r_[1 : length + 1, np.nan], walkers)
    for ensemble, colour in zip(paths, ENSEMBLE_COLOURS, strict=True):
        values = np.c_[ensemble, np.full(walkers, np.nan)].ravel()
        axes.plot(steps, values, color=colour, linewidth=0.7)
    axes.set(xlim=(1, length), ylim=axis.padded(paths))
    axis.counts(axes.xaxis)


def _model_canvas(analysis: Analysis, topic: str, note: str = "") -> Canvas:
    """Start a figure whose note says what the model leaves out, and whether it converged."""
    notes = [_("Unlike the headline, the independent-packs model ignores lots, time and outliers.")]
    if not all(fit.converged for fit in analysis.subsets.normal_fits):
        notes.append(_("The sampler did not converge: do not rely on it here."))
    return Canvas(parts.titled(analysis.name, topic), wording.paragraph([*notes, note]))


def _axis_names(unit: Unit) -> dict[str, str]:
    """Return the name of each parameter's axis."""
    return {
        "mean": _("Mean ({unit})", unit=unit.symbol),
        "sd": _("Spread, sd ({unit})", unit=unit.symbol),
    }
