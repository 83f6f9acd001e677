"""What many figures show, drawn the same way in each: names, the label, intervals and dates."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from numpy.typing import ArrayLike

from chocobayes.arrays import Array
from chocobayes.config.units import Unit
from chocobayes.present import wording
from chocobayes.present.figures import ticks
from chocobayes.present.figures.lettering import shorten, shorten_apart
from chocobayes.present.figures.style import BLUE, INK, LABEL_LINE, RED, TITLE
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis

ROW = 0.22  # inches for each of `name_rows`
NAME_IN_TITLE, NAME_IN_ROW = 6.0, 1.9  # inches
SLIP_REACH = 0.5  # see `show_label`

Limits = tuple[float, float]


def titled(name: str, topic: str) -> str:
    return _("{name}: {topic}", name=shorten(name, NAME_IN_TITLE, TITLE), topic=topic)


def amount_axis(unit: Unit) -> str:
    if unit.base == "ml":
        return _("Net volume ({unit})", unit=unit.symbol)
    return _("Net weight ({unit})", unit=unit.symbol)


def credible_interval(mass: float) -> str:
    return _("{mass} credible interval", mass=wording.mass(mass))


def label_name(analysis: Analysis) -> str:
    """With the amount as its owner typed it."""
    assert analysis.label
    typed = analysis.label_text or wording.amount(analysis.label, analysis.unit)
    text = _("Label, {label}: mistyped?") if analysis.answer.queries.label else _("Label, {label}")
    return text.format(label=typed)


def padded(values: ArrayLike, share: float = 0.06) -> Limits:
    """Limits for an axis that holds these values, with this share of their range to spare."""
    lower, upper = float(np.nanmin(values)), float(np.nanmax(values))
    spare = share * (upper - lower or abs(upper) or 1)
    return lower - spare, upper + spare


def show_label(
    axes: Axes,
    analysis: Analysis,
    *,
    upright: bool = True,
    reach: float = 2,
    along: ArrayLike = (0, 1),
) -> None:
    """The label as a line, once the limits are set. They grow by up to `reach` times to take it in.

    A label further off would squeeze all else into a line, so an arrow points to it instead.
    `along` is the line's course across the panel, from 0 to 1, with NaN for a break.
    """
    if not analysis.label:
        return
    label, name = analysis.label / analysis.unit.size, label_name(analysis)
    [side] = _take_in(axes, np.array([label]), reach, upright)
    across = axes.get_xaxis_transform() if upright else axes.get_yaxis_transform()
    if side:
        edge = (axes.get_xlim() if upright else axes.get_ylim())[int(side > 0)]
        _point_off(
            axes, [edge], [0.04 if upright else 1], side, upright, name, color=INK, transform=across
        )
    else:
        line = np.full(np.shape(along), label), along
        axes.plot(*line[:: 1 if upright else -1], transform=across, label=name, **LABEL_LINE)


def show_slips(axes: Axes, analysis: Analysis, places: Array, *, upright: bool = True) -> None:
    """A cross for each pack that was set apart, at these places along the other axis."""
    weights = np.array([slip.weight for slip in analysis.answer.slips])
    if not len(weights):
        return
    sides = _take_in(axes, weights / analysis.unit.size, SLIP_REACH, upright)
    at = np.clip(weights / analysis.unit.size, *(axes.get_xlim() if upright else axes.get_ylim()))
    for side in np.unique(sides):
        these = sides == side
        amounts = [wording.amount(weight, analysis.unit) for weight in weights[these][:3]]
        told = wording.listed(amounts) if len(amounts) < 3 else wording.packs(int(these.sum()))
        name = _("Set apart: {packs}", packs=told)
        if side:
            _point_off(axes, at[these], places[these], side, upright, name, color=RED)
        else:
            points = (at[these], places[these])[:: 1 if upright else -1]
            axes.plot(*points, "X", color=RED, markersize=7, clip_on=False, label=name)


def widened(limits: Limits, values: ArrayLike, reach: float) -> Limits:
    """To hold those of the values that lie within `reach` times their range."""
    lower, upper = limits
    values = np.atleast_1d(values)
    near = values[np.abs(values - np.clip(values, lower, upper)) <= reach * (upper - lower)]
    spare = 0.04 * np.ptp([lower, upper, *near])
    return min([lower, *near - spare]), max([upper, *near + spare])


def _take_in(axes: Axes, values: Array, reach: float, upright: bool) -> Array:
    """Widen the limits. Gives -1 or 1 for each value that is still outside them, else 0."""
    lower, upper = widened(axes.get_xlim() if upright else axes.get_ylim(), values, reach)
    (axes.set_xlim if upright else axes.set_ylim)(lower, upper)
    return (values > upper).astype(int) - (values < lower)


def _point_off(
    axes: Axes, at: ArrayLike, places: ArrayLike, side: int, upright: bool, name: str, **looks: Any
) -> None:
    arrow = ("<>" if upright else "v^")[int(side > 0)]
    name = _("{name} (off the axis)", name=name)
    points = (at, places)[:: 1 if upright else -1]
    axes.plot(*points, arrow, markersize=7, clip_on=False, zorder=4, label=name, **looks)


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
    """A dot and a line for each (estimate, lower, upper), and an arrow where it passes `limits`.

    `dots` may set their `marker`, `markersize` and the `label` for the legend.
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


def name_rows(axes: Axes, names: Sequence[str], room: float = NAME_IN_ROW) -> None:
    """Names down the left, at y = 0, 1, 2, … from the top. Give the panel `ROW` inches for each."""
    ticks.mark(axes.yaxis, range(len(names)), shorten_apart(names, room))
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.spines["left"].set_visible(False)
    axes.yaxis.set_tick_params(length=0, pad=7)


def no_marks(axis: Axis) -> None:
    ticks.mark(axis, [], [])
    if axis is axis.axes.yaxis:
        axis.axes.spines["left"].set_visible(False)


def mark_dates(axes: Axes, places: Array, dates: Array, numbers: Array | None = None) -> None:
    """As many of these dates as fit along the x axis, under their `numbers` if they have any."""
    last = len(places) - 1
    picks = dict.fromkeys(round(share * last) for share in (0, 1, 1 / 3, 2 / 3, 1 / 2))
    texts = [wording.day(dates[i]) for i in picks]
    if len(set(texts)) == 1 and texts[0] and dates[0] != dates[last]:  # all in one day
        texts = [str(dates[i].astype("M8[m]"))[-len("hh:mm") :] for i in picks]
    if numbers is not None:
        texts = [f"{numbers[i]:,}\n{day}".strip() for i, day in zip(picks, texts, strict=True)]
    ticks.mark(axes.xaxis, [float(places[i]) for i in picks], texts)
