"""What many figures of a product show alike: its label, and the packs that were set apart."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from chocobayes.arrays import Array
from chocobayes.present import wording
from chocobayes.present.figures.axis import widened
from chocobayes.present.figures.style import INK, LABEL_LINE, RED
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.cautions import weight_range

WIDEN_FOR_OUTLIERS = 0.5  # as `widen_by` in `show_label`


def names_of_packs(analysis: Analysis) -> tuple[str, str]:
    """Return a legend's names for the packs made at today's level, and for earlier ones."""
    answer = analysis.answer
    today = int(answer.today.sum())
    packs, earlier = wording.packs(today), analysis.n - today - len(answer.outliers)
    if earlier:
        return (
            _("At today's level: {packs}", packs=packs),
            _("Earlier: {packs}", packs=wording.packs(earlier)),
        )
    if 1 < answer.lots < answer.packs:
        return _("{packs} in {lots}", packs=packs, lots=wording.lots(answer.lots)), ""
    text = _("Used: {packs}") if answer.outliers else _("Weighed: {packs}")
    return text.format(packs=packs), ""


def outliers_note(analysis: Analysis) -> str:
    """Return a note that the average drawn leaves out the outliers, if it does."""
    answer = analysis.answer
    if answer.mean_with_outliers is None:
        return ""
    mean = wording.rounded(answer.mean_with_outliers, answer.mean.width, analysis.unit)
    return _("The average shown is of the usual packs. With all packs, it is {mean}.", mean=mean)


def label_name(analysis: Analysis) -> str:
    """Return a legend's name for the label, with the amount as its owner typed it."""
    assert analysis.label
    typed = analysis.label_text or wording.amount(analysis.label, analysis.unit)
    text = _("Label, {label}: mistyped?") if analysis.answer.queries.label else _("Label, {label}")
    return text.format(label=typed)


def show_label(
    axes: Axes,
    analysis: Analysis,
    *,
    upright: bool = True,
    widen_by: float = 2,
    along: ArrayLike = (0, 1),
) -> None:
    """Draw the label as a line. Set the limits first, as they are widened to hold it.

    A label further off than `widen_by` times their range gets an arrow that points to it instead.
    `along` is the line's way across the panel, from 0 to 1, with NaN for a break.
    """
    if not analysis.label:
        return
    label, name = analysis.label / analysis.unit.size, label_name(analysis)
    [side] = _take_in(axes, np.array([label]), widen_by, upright)
    across = axes.get_xaxis_transform() if upright else axes.get_yaxis_transform()
    if side:
        edge = (axes.get_xlim() if upright else axes.get_ylim())[int(side > 0)]
        _point_off(
            axes, [edge], [0 if upright else 1], side, upright, name, color=INK, transform=across
        )
    else:
        line = np.full(np.shape(along), label), along
        axes.plot(*line[:: 1 if upright else -1], transform=across, label=name, **LABEL_LINE)


def show_outliers(axes: Axes, analysis: Analysis, places: Array, *, upright: bool = True) -> None:
    """Draw a cross for each pack that was set apart, at these places along the other axis."""
    weights = np.array([outlier.weight for outlier in analysis.answer.outliers])
    if not len(weights):
        return
    sides = _take_in(axes, weights / analysis.unit.size, WIDEN_FOR_OUTLIERS, upright)
    at = np.clip(weights / analysis.unit.size, *(axes.get_xlim() if upright else axes.get_ylim()))
    for side in np.unique(sides):
        these = sides == side
        told = weight_range(weights[these].tolist(), analysis.unit)
        if (count := int(these.sum())) > 1:
            told = _("{packs} of {weights}", packs=wording.packs(count), weights=told)
        name = _("Set apart: {packs}", packs=told)
        if side:
            _point_off(axes, at[these], places[these], side, upright, name, color=RED)
        else:
            points = (at[these], places[these])[:: 1 if upright else -1]
            axes.plot(*points, "X", color=RED, markersize=7, clip_on=False, label=name)


def _take_in(axes: Axes, values: Array, widen_by: float, upright: bool) -> Array:
    """Widen the limits, and return -1 or 1 for each value that is still outside them, else 0."""
    lower, upper = widened(axes.get_xlim() if upright else axes.get_ylim(), values, widen_by)
    (axes.set_xlim if upright else axes.set_ylim)(lower, upper)
    return (values > upper).astype(int) - (values < lower)


def _point_off(
    axes: Axes, at: ArrayLike, places: ArrayLike, side: int, upright: bool, name: str, **looks: Any
) -> None:
    arrow = ("<>" if upright else "v^")[int(side > 0)]
    name = _("{name} (off the axis)", name=name)
    points = (at, places)[:: 1 if upright else -1]
    axes.plot(*points, arrow, markersize=7, clip_on=False, zorder=4, label=name, **looks)
