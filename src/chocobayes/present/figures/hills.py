"""Beliefs as hills, with their credible intervals shaded: alone, or in rows on one linear axis."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from scipy.special import ndtri

from chocobayes.arrays import Floats
from chocobayes.inference.interval import Interval
from chocobayes.present.figures import ticks
from chocobayes.present.figures.style import BLUE, GREY, PALE_BLUE
from chocobayes.present.language import _
from chocobayes.questions import marks

ROW = 0.46  # inches
PEAK, WORDS = 0.48, 0.57  # heights within a row, of the hill's top and of the text over it
LOWEST_PEAK = 0.25  # of the full height, for a hill that is far wider than the axis
POINTS = 120
SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9


class Hill(NamedTuple):
    x: Floats
    density: Floats  # up to a constant
    interval: Interval

    @classmethod
    def from_quantiles(cls, quantiles: Floats, shares: Floats, interval: Interval) -> Self:
        """Against normal scores, quantiles lie nearly on a line, and so interpolate smoothly."""
        scores = ndtri(shares)
        log_slopes = np.log(np.maximum(np.gradient(quantiles, scores), 1e-300))
        # The quantiles are those of a sample, whose noise would show as bumps.
        extended = np.pad(log_slopes, len(SMOOTHING) // 2, "reflect", reflect_type="odd")
        log_slopes = np.convolve(extended, SMOOTHING, "valid")
        fine = np.linspace(scores[0], scores[-1], POINTS)
        log_density = -(fine**2) / 2 - np.interp(fine, scores, log_slopes)
        density = np.exp(log_density - log_density.max())
        return cls(np.interp(fine, scores, quantiles), density, interval)

    def outline(self, lower: float = -np.inf, upper: float = np.inf) -> Floats:
        """The corners of the part between two values, with the peak at 1."""
        lower, upper = max(lower, self.x[0]), min(upper, self.x[-1])
        at = np.r_[lower, self.x[(lower < self.x) & (self.x < upper)], upper]
        heights = np.interp(at, self.x, self.density) / (self.density.max() or 1)
        return np.c_[np.r_[lower, at, upper], np.r_[0, heights, 0]]


def draw_hills(
    axes: Axes, hills: Sequence[Hill], floors: Floats, peaks: Floats, mass: float
) -> None:
    placed = list(zip(hills, floors, peaks, strict=True))
    wholes = [hill.outline() * (1, peak) + (0, floor) for hill, floor, peak in placed]
    parts = [
        hill.outline(*hill.interval[1:]) * (1, peak) + (0, floor)
        for hill, floor, peak in placed
        if np.isfinite(hill.interval.width)
    ]
    for shapes, colour, name in (
        (parts, BLUE, marks.credible_interval(mass)),
        (wholes, PALE_BLUE, _("Less plausible")),
    ):
        # The edge keeps a hill that is narrower than a pixel from vanishing.
        collection = PolyCollection(shapes, color=colour, linewidth=0.7, label=name)
        collection.set_zorder(1.5 if colour == BLUE else 1)
        axes.add_collection(collection, autolim=False)


def draw_rows(axes: Axes, hills: Sequence[Hill], words: Sequence[str], mass: float) -> Floats:
    """From the top down, each under its words. Set the x limits first. Gives each row's floor."""
    left, right = axes.get_xlim()
    floors = np.arange(len(hills), dtype=float)[::-1]
    ends = np.array([hill.interval[1:] for hill in hills])
    lower, upper = np.where(np.isnan(ends), (-np.inf, np.inf), ends).T
    # A hill that is wider than the axis is drawn lower, as the belief that it spreads out is.
    peaks = PEAK * np.clip((right - left) / (2 * (upper - lower)), LOWEST_PEAK, 1)
    draw_hills(axes, hills, floors, peaks, mass)
    across = axes.get_yaxis_transform()
    ground = np.tile([0, 1, np.nan], len(hills)), floors.repeat(3)
    axes.plot(*ground, color=GREY, linewidth=0.6, transform=across)
    for side, off in enumerate((lower < left, upper > right)):
        if off.any():
            tips = np.full(off.sum(), (-0.025, 1.025)[side]), (floors + peaks / 2)[off]
            axes.plot(*tips, "<>"[side], color=BLUE, markersize=4, transform=across, clip_on=False)
    for floor, text in zip(floors, words, strict=True):
        axes.text(1, floor + WORDS, text, ha="right", transform=across)
    axes.set_ylim(0, len(hills))
    marks.no_marks(axes.yaxis)
    return floors


def clear_of_words(rows: int) -> Floats:
    """The course of an upright line that crosses each hill, but not the words over it."""
    return np.add.outer(np.arange(rows), [0, PEAK, np.nan]).ravel() / rows


def name_rows(axes: Axes, floors: Floats, names: Sequence[str]) -> None:
    ticks.mark(axes.yaxis, list(floors + PEAK / 2), names)
    axes.yaxis.set_tick_params(length=0, pad=9)
