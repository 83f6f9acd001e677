"""What many figures show, drawn the same way in each: names, the label, intervals and dates."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from numpy.typing import ArrayLike

from chocobayes.answers.analysis import Analysis
from chocobayes.arrays import Array
from chocobayes.present import wording
from chocobayes.present.figures import ticks
from chocobayes.present.figures.lettering import shorten, shorten_apart
from chocobayes.present.figures.style import BLUE, LABEL_LINE, TITLE
from chocobayes.present.language import _
from chocobayes.units import Unit

ROW = 0.22  # inches for each of `name_rows`
NAME_IN_TITLE, NAME_IN_ROW = 6.0, 1.9  # inches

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
    return _("Label, {label}", label=typed)


def padded(values: ArrayLike, share: float = 0.06) -> Limits:
    """Limits for an axis that holds these values, with this share of their range to spare."""
    lower, upper = float(np.nanmin(values)), float(np.nanmax(values))
    spare = share * (upper - lower or abs(upper) or 1)
    return lower - spare, upper + spare


def show_label(axes: Axes, analysis: Analysis, *, upright: bool = True, reach: float = 2) -> None:
    """The label as a line, once the limits are set. They grow by up to `reach` times to take it in.

    A label further off would squeeze all else into a line, so an arrow points to it instead.
    """
    if not analysis.label:
        return
    label, name = analysis.label / analysis.unit.size, label_name(analysis)
    lower, upper = axes.get_xlim() if upright else axes.get_ylim()
    span = upper - lower
    if lower - reach * span < label < upper + reach * span:
        first, last = padded([lower, upper, label], 0.04)
        limits = (
            first if label < lower + span / 50 else lower,
            (last if label > upper - span / 50 else upper),
        )
        (axes.set_xlim if upright else axes.set_ylim)(limits)
        across = axes.get_xaxis_transform() if upright else axes.get_yaxis_transform()
        line = ([label] * 2, [0, 1]) if upright else ([0, 1], [label] * 2)
        axes.plot(*line, transform=across, label=name, **LABEL_LINE)
        return
    side = int(label > upper)
    axes.plot(
        *((side, 0.03) if upright else (0.03, side)),
        marker=("<>" if upright else "v^")[side],
        linestyle="",
        color=LABEL_LINE["color"],
        transform=axes.transAxes,
        clip_on=False,
        label=_("{name} (off the axis)", name=name),
    )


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
    if numbers is not None:
        texts = [f"{numbers[i]:,}\n{day}".strip() for i, day in zip(picks, texts, strict=True)]
    ticks.mark(axes.xaxis, [float(places[i]) for i in picks], texts)
