"""Figures that span products."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from chocobayes.answers.compare import Margin
from chocobayes.answers.rates import Belief, Rate
from chocobayes.present import wording
from chocobayes.present.figures import canvas as c

MOST_NAMED = 60
MOST_CURVES = 5
CURVES = ((c.PURPLE, ":"), (c.ORANGE, "--"), (c.GREEN, "-."), (c.RED, (0, (6, 1))), (c.BLUE, "-"))


def comparison(margins: list[Margin], mass: float) -> Figure:
    named = len(margins) <= MOST_NAMED
    note = "An arrow marks an interval that runs off the axis." if named and margins else ""
    note = f"The mean net weight, against each product's own label. {note}"
    height = 1.9 + 0.26 * len(margins) if named else 7
    canvas = c.Canvas("Margin over the label", note, height)
    [axes] = canvas.panels(left=3.1 if named else 0.85)
    if not margins:
        axes.text(0, 0, "No product has a label weight.", ha="center", transform=axes.transAxes)
        axes.set_axis_off()
        return canvas.figure
    rows, (estimates, lower, upper) = (
        np.arange(len(margins)) + 1,
        np.array([m.per_cent for m in margins]).T,
    )
    # A product with one or two packs would otherwise squeeze the rest into a line.
    usual = upper - lower <= 4 * np.median(upper - lower)
    ends = np.r_[0, estimates, lower[usual], upper[usual]]
    left, right = ends.min() - 0.08 * np.ptp(ends), ends.max() + 0.08 * np.ptp(ends)
    legend = f"{wording.mass(mass)} credible interval"
    axes.hlines(rows, lower, upper, c.BLUE, linewidth=1.8 if named else 0.6, label=legend)
    axes.plot(estimates, rows, "o", color=c.BLUE, markersize=5 if named else 1.5, label="Estimate")
    for off, edge, marker in ((lower < left, left, "<"), (upper > right, right, ">")):
        if off.any():
            axes.plot(np.full(off.sum(), edge), rows[off], marker, color=c.BLUE, clip_on=False)
    axes.axvline(0, label="Label weight", **c.LABEL_LINE)
    axes.set(xlim=(left, right), ylim=(len(margins) + 0.7, 0.3), xlabel="Mean over the label (%)")
    if named:
        names = [
            f"{c.shorten(m.name, 1.4)} ({wording.plain(m.label)} g, n = {m.packs:,})"
            for m in margins
        ]
        axes.set_yticks(rows, names, size=8.5)
        axes.tick_params("y", pad=7, length=0)
    else:
        axes.set_ylabel("Products, largest margin first")
    return canvas.finish()


def rates(results: list[Rate], mass: float) -> Figure:
    note = f"Belief as packs were added. Shaded: the last {wording.mass(mass)} credible interval."
    canvas = c.Canvas("Rates", note, 0.75 + 2.6 * len(results))
    panels = canvas.panels(rows=len(results), left=0.5, right=2.3, top=0.2, bottom=0.6, row_gap=0.9)
    for axes, rate in zip(panels, results, strict=True):
        picks = np.unique(np.linspace(len(rate.steps) - 1, 0, MOST_CURVES).round().astype(int))
        steps, last = [rate.steps[i] for i in picks], rate.steps[-1].interval
        names = [f"{step.hits:,} of {wording.count(step.n)}" for step in steps]
        limits = max(0, last.lower - 3 * last.width), min(1, last.upper + 3 * last.width)
        draw_beliefs(axes, dict(zip(names, (s.posterior for s in steps), strict=True)), limits)
        axes.axvspan(100 * last.lower, 100 * last.upper, color=c.PALE_BLUE, zorder=0)
        axes.set_title(f"{c.shorten(rate.name, 2.2)}: {' ('.join(wording.rate(last))})", loc="left")
        axes.set_xlabel("Share of packs with a hit (%)")
    return canvas.figure


def draw_beliefs(axes: Axes, beliefs: dict[str, Belief], limits: tuple[float, float]) -> None:
    """Densities of a rate in per cent, the last one boldest, with their names to the right."""
    x = np.linspace(*limits, 402)[1:-1]
    for i, (name, belief) in enumerate(beliefs.items()):
        colour, style = CURVES[(i - len(beliefs)) % len(CURVES)]
        width = 2.2 if i == len(beliefs) - 1 else 1.3
        axes.plot(100 * x, belief.density(x), color=colour, ls=style, lw=width, label=name)
    axes.set(xlim=100 * np.array(limits), ylim=(0, None), yticks=[], ylabel="Plausibility")
    axes.legend(loc="upper left", bbox_to_anchor=(1.01, 1))
