"""How the normal model's estimates narrowed as packs were added."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from chocobayes.answers.analysis import Analysis
from chocobayes.answers.fits import OUTLINE, Fit
from chocobayes.arrays import Floats
from chocobayes.present import wording
from chocobayes.present.figures import canvas as c
from chocobayes.present.figures.stretch import Stretch

STRETCHED = "The mean's axis is magnified around its final value, and the sd's is logarithmic."


def subsets(analysis: Analysis) -> Figure:
    fits = analysis.article.normal_fits
    title = c.titled(analysis.name, analysis.label, "belief after each n")
    note = f"Normal model on the first n packs. {caveat(analysis)}\n{STRETCHED}"
    canvas = c.Canvas(title, note, 1.95 + 0.56 * len(fits))
    rows = np.arange(len(fits), dtype=float)[::-1]
    for axes, name in zip(canvas.panels(2, left=1.15, gap=0.3), c.AXIS_NAMES, strict=True):
        stretch, values = Stretch.of(name, fits[-1].best[name]), [f.outline[name] for f in fits]
        shapes = [_hill(fit, name, stretch.position) for fit in fits]
        _draw_hills(axes, shapes, rows, analysis.mass)
        axes.hlines(rows, 0, 1, c.GREY, linewidth=0.6, transform=axes.get_yaxis_transform())
        for fit, row in zip(fits, rows, strict=True):
            text = wording.span(fit.best[name]) + ("" if fit.converged else " (not converged)")
            axes.text(
                1,
                row + 0.72,
                text,
                size=8,
                ha="right",
                transform=axes.get_yaxis_transform(),
                bbox={"facecolor": "white", "linewidth": 0, "pad": 0.5},
            )
        if name == "mean" and analysis.label:
            values.append(np.array([analysis.label]))
            axes.axvline(stretch.position(values[-1])[0], label="Label weight", **c.LABEL_LINE)
        limits = stretch.limits(np.concatenate(values))
        stretch.mark(axes.xaxis, limits, 7)
        axes.set(xlim=limits, ylim=(0, len(fits)), xlabel=c.AXIS_NAMES[name])
        names = [f"n = {fit.n:,}" for fit in fits] if name == "mean" else []
        axes.set_yticks((rows + 0.3)[: len(names)], names)
        axes.tick_params(left=False)
        axes.spines["left"].set_visible(False)
    return canvas.finish()


def posterior(analysis: Analysis) -> Figure:
    fit = analysis.article.normal_fits[-1]
    title = c.titled(analysis.name, analysis.label, "mean and spread")
    canvas = c.Canvas(title, f"Normal model on {wording.count(fit.n)}. {caveat(analysis)}", 3.5)
    for axes, name in zip(canvas.panels(2, left=0.5, gap=0.5, top=0.15), c.AXIS_NAMES, strict=True):
        outline, interval = fit.outline[name], fit.best[name]
        position: Callable[[Floats], Floats] = np.asarray
        if name == "sd" and interval.upper > 8 * interval.lower:
            stretch = Stretch.of(name, interval)
            limits = stretch.limits(outline)
            stretch.mark(axes.xaxis, limits, 7)
            position = stretch.position
        else:
            reach = 0.6 * interval.width
            limits = (
                max(outline[0], interval.lower - reach),
                min(outline[-1], interval.upper + reach),
            )
        _draw_hills(axes, [_hill(fit, name, position)], np.zeros(1), analysis.mass)
        axes.plot(
            position(np.array(interval.estimate)),
            0,
            "o",
            color=c.ORANGE,
            mec=c.INK,
            clip_on=False,
            zorder=5,
            label="Estimate",
        )
        if name == "mean" and analysis.label:
            limits = _show_label(axes, analysis.label, limits)
        axes.set(xlim=limits, ylim=(0, 0.72), yticks=[], xlabel=c.AXIS_NAMES[name])
        axes.set_title(f"{wording.estimate(interval)} ({wording.span(interval)})")
        axes.set_ylabel("Plausibility" if name == "mean" else "")
    return canvas.finish()


def convergence(analysis: Analysis) -> Figure:
    fits, mass = analysis.article.normal_fits, wording.mass(analysis.mass)
    title = c.titled(analysis.name, analysis.label, "intervals against n")
    note = f"Normal model on the first n packs. {caveat(analysis)}\n{STRETCHED}"
    canvas = c.Canvas(title, note, 5.4)
    methods = (
        ("emcee", -0.12, c.BLUE, "o", f"Bayes (emcee), {mass} credible interval"),
        ("mle", 0.12, c.RED, "s", f"Maximum likelihood, {mass} confidence interval"),
    )
    for axes, name in zip(
        canvas.panels(rows=2, bottom=1.1, row_gap=0.2), c.AXIS_NAMES, strict=True
    ):
        stretch, shown = Stretch.of(name, fits[-1].best[name]), []
        for method, shift, colour, marker, legend in methods:
            grams = np.array([fit.estimates[method][name] for fit in fits]).T
            grams[(grams == 0) & (name == "sd")] = np.nan
            shown.append(grams.ravel())
            at, (estimates, lower, upper) = np.arange(len(fits)) + shift, stretch.position(grams)
            axes.vlines(at, lower, upper, colour)
            axes.plot(at, estimates, marker, color=colour, markersize=4.5, label=legend)
        if name == "mean" and analysis.label:
            shown.append(np.array([analysis.label]))
            axes.axhline(stretch.position(shown[-1])[0], label="Label weight", **c.LABEL_LINE)
        limits = stretch.limits(np.concatenate(shown))
        stretch.mark(axes.yaxis, limits, 10)
        axes.set(ylim=limits, xlim=(-0.6, len(fits) - 0.4), xticks=[])
        axes.set_ylabel("Mean (g)" if name == "mean" else "Spread, sd (g)")
    every = -(-len(fits) // (12 if fits[-1].n < 10_000 else 7))
    marked = range(len(fits) - 1, -1, -every)
    axes.set_xticks(marked, [f"{fits[i].n:,}" for i in marked])
    axes.set_xlabel("Packs weighed, n")
    return canvas.finish(columns=2)


def trace(analysis: Analysis) -> Figure:
    fit = analysis.article.normal_fits[-1]
    title = c.titled(analysis.name, analysis.label, "the sampler's paths")
    note = (
        f"A few of emcee's walkers, normal model on {wording.count(fit.n)}. "
        f"The colours should overlap, with no trend.\n{_verdict(fit)}"
    )
    canvas = c.Canvas(title, note, 4.6)
    panels = iter(canvas.panels(2, 2, top=0.15, row_gap=0.2, gap=0.75))
    for name in c.AXIS_NAMES:
        kept, start = analysis.article.trace[name], analysis.article.warm_up[name].shape[-1]
        whole = np.concatenate([analysis.article.warm_up[name], kept], axis=-1)
        for paths, first, heading in ((whole, 0, "With warm-up"), (kept, start, "Warm-up dropped")):
            axes, steps = next(panels), first + np.arange(paths.shape[-1] + 1)
            for i, colour in enumerate((c.BLUE, c.ORANGE, c.GREEN, c.PURPLE)):
                joined = np.pad(paths[i], ((0, 0), (0, 1)), constant_values=np.nan).ravel()
                along = np.tile(steps, len(paths[i]))
                axes.plot(along, joined, color=colour, linewidth=0.6, label=f"Ensemble {i + 1}")
            if not first:
                axes.axvspan(0, start, color=c.PALE, linewidth=0, label="Warm-up")
                axes.set_ylabel(f"{'Mean' if name == 'mean' else 'Spread, sd'} (g)")
            axes.set_xlim(first, steps[-2])
            if name == "mean":
                axes.set(title=heading, xticks=[])
            else:
                axes.set_xlabel("Step")
    return canvas.finish(columns=5)


def caveat(analysis: Analysis) -> str:
    if not all(fit.converged for fit in analysis.article.normal_fits):
        return "Not converged: do not rely on emcee here."
    since = analysis.history.since
    return f"This mixes packs from before and after the change at pack {since + 1:,}." * bool(since)


def _verdict(fit: Fit) -> str:
    return (
        f"{'Converged' if fit.converged else 'Not converged'}: effective sample size "
        f"{wording.roughly(int(min(fit.worst[:2])))}, R-hat {fit.worst.r_hat:.3f}."
    )


def _hill(fit: Fit, name: str, position: Callable[[Floats], Floats]) -> tuple[Floats, Floats]:
    """A density's outline, and that of its part inside the interval, with the peak at 0.66."""
    quantiles, interval = position(fit.outline[name]), position(np.array(fit.best[name]))
    x = (quantiles[1:] + quantiles[:-1]) / 2
    # The mean's density stays per gram: per length of a magnified axis it would show two peaks.
    widths = np.diff(fit.outline[name] if name == "mean" else quantiles)
    height = np.diff(OUTLINE) / np.maximum(widths, 1e-300)
    height *= 0.66 / height.max()

    def between(lower: float, upper: float) -> Floats:
        at = np.r_[lower, x[(lower < x) & (x < upper)], upper]
        return np.c_[np.r_[lower, at, upper], np.r_[0, np.interp(at, x, height), 0]]

    return between(quantiles[0], quantiles[-1]), between(*interval[1:])


def _draw_hills(axes: Axes, hills: list[tuple[Floats, Floats]], rows: Floats, mass: float) -> None:
    legends = "Posterior", f"{wording.mass(mass)} credible interval"
    for part, (colour, legend) in enumerate(zip((c.PALE_BLUE, c.BLUE), legends, strict=True)):
        shapes = [hill[part] + np.array([0, row]) for hill, row in zip(hills, rows, strict=True)]
        axes.add_collection(PolyCollection(shapes, color=colour, linewidth=0.4, label=legend))


def _show_label(axes: Axes, label: float, limits: tuple[float, float]) -> tuple[float, float]:
    lower, upper = limits
    width = upper - lower
    if lower - width < label < upper + width:
        axes.axvline(label, label="Label weight", **c.LABEL_LINE)
        return min(lower, label - width / 20), max(upper, label + width / 20)
    text, x, side = ("← label", 0.02, "left") if label < lower else ("label →", 0.98, "right")
    axes.text(x, 0.85, f"{text}\n{wording.plain(label)} g", ha=side, transform=axes.transAxes)
    return limits
