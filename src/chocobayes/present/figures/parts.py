"""Words and shapes that many figures have, so that they look the same in each."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from chocobayes.arrays import Array
from chocobayes.config.units import Unit
from chocobayes.present import wording
from chocobayes.present.figures.axis import Limits
from chocobayes.present.figures.style import BLUE, TITLE
from chocobayes.present.figures.text import shorten
from chocobayes.present.language import _

NAME_IN_TITLE = 6.0  # inches, so that a title takes two lines or three


def titled(name: str, topic: str) -> str:
    """Return the title of a product's figure."""
    return _("{name}: {topic}", name=shorten(name, NAME_IN_TITLE, TITLE), topic=topic)


def amount_axis(unit: Unit) -> str:
    """Return the name of an axis of what packs hold."""
    if unit.base == "ml":
        return _("Net volume ({unit})", unit=unit.symbol)
    return _("Net weight ({unit})", unit=unit.symbol)


def pack_axis(is_best_before: bool) -> str:
    """Return the name of an axis of packs in the order of their dates."""
    return _("Pack, by best-before date") if is_best_before else _("Pack, in order of weighing")


def credible_interval(mass: float) -> str:
    """Return a legend's name for a credible interval."""
    return _("{mass} credible interval", mass=wording.mass(mass))


def draw_intervals(
    axes: Axes,
    places: ArrayLike,
    intervals: ArrayLike,
    limits: Limits,
    *,
    upright: bool = False,
    color: str = BLUE,
    linewidth: float = 1.8,
    **dots: Any,
) -> None:
    """Draw each (estimate, lower, upper) as a dot on a line, with an arrow if it passes `limits`.

    The limits become those of the axis. `dots` may set the `marker`, the `markersize` and the
    `label` for the legend.
    """

    def plot(values: Array, at: Array, **looks: Any) -> None:
        axes.plot(*((at, values) if upright else (values, at)), color=color, **looks)

    at = np.asarray(places, float)
    estimates, lower, upper = np.asarray(intervals, float).reshape(-1, 3).T
    # One line, broken by NaN, is much quicker to draw than many.
    ends = np.c_[lower, upper, np.full(len(at), np.nan)].clip(*limits).ravel()
    plot(ends, at.repeat(3), linewidth=linewidth, solid_capstyle="butt")
    plot(estimates, at, linestyle="", **({"marker": "o", "markersize": 5} | dots))
    beyond = np.fmin(lower, estimates) < limits[0], np.fmax(upper, estimates) > limits[1]
    for off, edge, arrow in zip(beyond, limits, "v^" if upright else "<>", strict=True):
        if off.any():
            size = 2 + 2 * min(linewidth, 2)
            edges = np.full(off.sum(), edge)
            plot(edges, at[off], marker=arrow, markersize=size, linestyle="", clip_on=False)
    (axes.set_ylim if upright else axes.set_xlim)(limits)
