"""The limits of an axis, and the choice of matplotlib's locator and formatter for its ticks."""

from collections.abc import Sequence

import numpy as np
from matplotlib import dates as mdates
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FixedLocator, FuncFormatter, MaxNLocator, StrMethodFormatter
from numpy.typing import ArrayLike

from chocobayes.arrays import Array
from chocobayes.present import wording
from chocobayes.present.figures.text import LINE, shorten_apart, width

# All lengths are in inches.
ROW = 0.22  # for each of `name_rows`
NAME_IN_ROW = 1.9
TICK_SPACING = {"x": 0.55, "y": 0.3}  # at least, where there is a choice
LABEL_GAP = 0.1  # at least, between tick labels that stand side by side
ROUND_STEPS = [1, 2, 5, 10]

Limits = tuple[float, float]


class _RoundNumbers(MaxNLocator):
    """A locator that leaves out the tick beyond each end, which would be built but not shown."""

    def tick_values(self, vmin: float, vmax: float) -> list[float]:
        lower, upper = padded([vmin, vmax], 1e-9)
        return [tick for tick in super().tick_values(vmin, vmax) if lower <= tick <= upper]


def padded(values: ArrayLike, share: float = 0.06) -> Limits:
    """Return limits that hold these values, with this share of their range to spare."""
    lower, upper = float(np.nanmin(values)), float(np.nanmax(values))
    spare = share * (upper - lower or abs(upper) or 1)
    return lower - spare, upper + spare


def widened(limits: Limits, values: ArrayLike, widen_by: float) -> Limits:
    """Widen limits to hold those of the values that lie within `widen_by` times their range."""
    lower, upper = limits
    values = np.atleast_1d(values)
    near = values[np.abs(values - np.clip(values, lower, upper)) <= widen_by * (upper - lower)]
    spare = 0.04 * np.ptp([lower, upper, *near])
    return min([lower, *near - spare]), max([upper, *near + spare])


def numbers(axis: Axis, length: float) -> None:
    """Put ticks at round numbers, two or more. Every axis of a canvas starts like this."""
    bins = max(2, int(length / TICK_SPACING[_name(axis)]))
    axis.set_major_locator(_RoundNumbers(bins, steps=ROUND_STEPS))


def counts(axis: Axis) -> None:
    """Put ticks only at whole numbers. Set the limits first: they widen to hold two of those."""
    lower, upper = axis.get_view_interval()
    if np.floor(upper) - np.ceil(lower) in (-1, 0):
        set_limits = axis.axes.set_xlim if _name(axis) == "x" else axis.axes.set_ylim
        middle = round((lower + upper) / 2)
        set_limits(max(middle - 1, 0) - 0.1, middle + 1.1)
    axis.set_major_locator(_RoundNumbers(6, steps=ROUND_STEPS, integer=True))
    axis.set_major_formatter(StrMethodFormatter("{x:,.12g}"))


def calendar(axis: Axis) -> None:
    """Put ticks at round dates or times, in digits, which read the same in every language."""
    locator = mdates.AutoDateLocator(tz="UTC", minticks=3, maxticks=7)
    formats = ["%Y", "%Y-%m", "%Y-%m-%d", "%H:%M", "%H:%M", "%H:%M:%S"]
    zero_formats = [*formats[:3], "%m-%d", *formats[4:]]  # Midnight is marked by its day.
    offsets = ["", "", "", *["%Y-%m-%d"] * 3]
    axis.set_major_locator(locator)
    axis.set_major_formatter(
        mdates.ConciseDateFormatter(locator, "UTC", formats, offsets, zero_formats, usetex=False)
    )


def label_ticks(axis: Axis, places: Sequence[float], labels: Sequence[str]) -> None:
    """Set ticks of your own, the most wanted first. One that would touch an earlier is dropped."""
    by_place = dict(zip(places, labels, strict=True))
    axis.set_major_locator(FixedLocator(list(by_place)))
    axis.set_major_formatter(FuncFormatter(lambda place, _: by_place.get(place, "")))


def hide(axis: Axis) -> None:
    """Remove an axis's ticks, and the line of a y axis too."""
    label_ticks(axis, [], [])
    if _name(axis) == "y":
        axis.axes.spines["left"].set_visible(False)


def name_rows(axes: Axes, names: Sequence[str], room: float = NAME_IN_ROW) -> None:
    """Write names down the left, at y = 0, 1, 2, … from the top. Each needs `ROW` inches."""
    label_ticks(axes.yaxis, range(len(names)), shorten_apart(names, room))
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.spines["left"].set_visible(False)
    axes.yaxis.set_tick_params(length=0, pad=7)


def date_ticks(axes: Axes, places: Array, dates: Array, numbers: Array | None = None) -> None:
    """On an x axis of packs or lots in order, label some with their dates, under any `numbers`."""
    last = len(places) - 1
    picks = dict.fromkeys(round(share * last) for share in (0, 1, 1 / 3, 2 / 3))
    texts = [wording.day(dates[i]) for i in picks]
    if len(set(texts)) == 1 and texts[0] and dates[0] != dates[last]:  # all in one day
        texts = [str(dates[i].astype("M8[m]"))[-len("hh:mm") :] for i in picks]
    if numbers is not None:
        texts = [f"{numbers[i]:,}\n{day}".strip() for i, day in zip(picks, texts, strict=True)]
    label_ticks(axes.xaxis, [float(places[i]) for i in picks], texts)


def thin(axis: Axis, length: float) -> bool:
    """Drop ticks until no labels touch on an axis of this length, and say whether any went.

    matplotlib's locators do not look at the labels, which may be long numbers, dates or names.
    """
    labels = _labels(axis)
    if len(clear := _clear(axis, labels, length)) == len(labels):
        return False
    locator = axis.get_major_locator()
    if isinstance(locator, MaxNLocator):
        for bins in range(len(labels) - 1, 0, -1):
            locator.set_params(nbins=bins)
            labels = _labels(axis)
            if len(clear := _clear(axis, labels, length)) == len(labels):
                return True
        if len(clear) < 2:  # Keep just the two ticks of a finer step that lie furthest apart.
            locator.set_params(nbins=10)
            labels = _labels(axis)
            clear = [min(labels), max(labels)]
    if isinstance(axis.get_major_formatter(), mdates.ConciseDateFormatter):
        axis.set_major_locator(FixedLocator(clear))  # The formatter still writes the day.
    else:
        label_ticks(axis, clear, [labels[place] for place in clear])
    return True


def _labels(axis: Axis) -> dict[float, str]:
    """Return the label of each tick within the limits."""
    lower, upper = sorted(axis.get_view_interval())
    slack = 1e-9 * (upper - lower)
    places = list(axis.get_majorticklocs())
    texts = axis.get_major_formatter().format_ticks(places)
    return {p: t for p, t in zip(places, texts, strict=True) if lower - slack <= p <= upper + slack}


def _clear(axis: Axis, labels: dict[float, str], length: float) -> list[float]:
    """Return the places of the labels that touch no earlier one."""
    start, stop, *scaled = axis.get_transform().transform([*axis.get_view_interval(), *labels])
    kept: dict[float, tuple[float, float]] = {}
    for (place, text), position in zip(labels.items(), scaled, strict=True):
        centre = length * (position - start) / (stop - start)
        size = width(text) + LABEL_GAP if _name(axis) == "x" else LINE * (text.count("\n") + 1)
        if all(abs(centre - other) >= (size + room) / 2 for other, room in kept.values()):
            kept[place] = centre, size
    return list(kept)


def _name(axis: Axis) -> str:
    return "x" if axis is axis.axes.xaxis else "y"
