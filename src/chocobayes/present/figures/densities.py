"""Posterior densities with their credible intervals shaded, alone or in rows on one axis."""

from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from scipy.special import ndtri

from chocobayes.arrays import Floats
from chocobayes.inference.interval import Interval
from chocobayes.present.figures import axis, parts
from chocobayes.present.figures.style import BLUE, FAINT, PALE_BLUE
from chocobayes.present.language import _

ROW = 0.5  # inches
PEAK, WORDS, TOP = 0.46, 0.55, 0.86  # heights in a row: the density's, its text's, and its band's
LOWEST_PEAK = 0.25  # of the full height, for a density that is far wider than the axis
POINTS = 120
SMOOTHING = np.array([1, 2, 3, 2, 1]) / 9


class Density(NamedTuple):
    """A density at the points `x`, in any scale, and its credible interval."""

    x: Floats
    heights: Floats
    interval: Interval

    @classmethod
    def from_quantiles(cls, quantiles: Floats, shares: Floats, interval: Interval) -> Self:
        """Estimate a density from its quantiles at these shares.

        Against normal scores, quantiles lie nearly on a line, and so they interpolate smoothly.
        """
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
        """Return the corners of the part between two values, with the peak at 1."""
        lower, upper = max(lower, self.x[0]), min(upper, self.x[-1])
        at = np.r_[lower, self.x[(lower < self.x) & (self.x < upper)], upper]
        heights = np.interp(at, self.x, self.heights) / (self.heights.max() or 1)
        return np.c_[np.r_[lower, at, upper], np.r_[0, heights, 0]]


def draw_densities(
    axes: Axes, densities: Sequence[Density], floors: Floats, peaks: Floats, mass: float
) -> None:
    """Draw each density from its floor up to its peak, with its interval in a stronger colour."""
    placed = list(zip(densities, floors, peaks, strict=True))
    wholes = [density.outline() * (1, peak) + (0, floor) for density, floor, peak in placed]
    intervals = [
        density.outline(*density.interval[1:]) * (1, peak) + (0, floor)
        for density, floor, peak in placed
        if np.isfinite(density.interval.width)
    ]
    for shapes, colour, name in (
        (intervals, BLUE, parts.credible_interval(mass)),
        (wholes, PALE_BLUE, _("Less plausible")),
    ):
        # The edge keeps a density that is narrower than a pixel from vanishing.
        collection = PolyCollection(shapes, color=colour, linewidth=0.7, label=name)
        collection.set_zorder(1.5 if colour == BLUE else 1)
        axes.add_collection(collection, autolim=False)


def draw_rows(
    axes: Axes, densities: Sequence[Density], words: Sequence[str], mass: float
) -> Floats:
    """Draw densities from the top down, each under its words, and return the rows' floors.

    Set the x limits first. Each row needs `ROW` inches.
    """
    left, right = axes.get_xlim()
    floors = np.arange(len(densities), dtype=float)[::-1]
    _estimates, lower, upper = np.array([density.interval for density in densities]).T
    # A density that is wider than the axis is drawn lower, since it is spread more thinly.
    peaks = PEAK * np.clip((right - left) / (2 * (upper - lower)), LOWEST_PEAK, 1)
    draw_densities(axes, densities, floors, peaks, mass)
    across = axes.get_yaxis_transform()
    draw_bands(axes, floors)
    for side, off in enumerate((lower < left, upper > right)):
        if off.any():
            tips = np.full(off.sum(), (-0.025, 1.025)[side]), (floors + peaks / 2)[off]
            axes.plot(*tips, "<>"[side], color=BLUE, markersize=4, transform=across, clip_on=False)
    for floor, text in zip(floors, words, strict=True):
        axes.text(0.98, floor + WORDS, text, ha="right", transform=across)
    return floors


def draw_bands(axes: Axes, floors: Floats) -> None:
    """Put a band behind each row, which shows that a density and its words belong together."""
    corners = [[(0, y), (1, y), (1, y + TOP), (0, y + TOP)] for y in floors]
    bands = PolyCollection(corners, facecolor=FAINT, zorder=0, transform=axes.get_yaxis_transform())
    axes.add_collection(bands, autolim=False)
    axes.set_ylim(0, len(floors))
    axis.hide(axes.yaxis)


def clear_of_words(rows: int) -> Floats:
    """Return the course of an upright line that crosses each density, but not its words."""
    return np.add.outer(np.arange(rows), [0, PEAK, np.nan]).ravel() / rows


def name_rows(axes: Axes, floors: Floats, names: Sequence[str]) -> None:
    """Write a name to the left of each row."""
    axis.label_ticks(axes.yaxis, list(floors + TOP / 2), names)
    axes.yaxis.set_tick_params(length=0, pad=9)
