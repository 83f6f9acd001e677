"""Helpers for integrating a density with one peak on a small, even grid."""

from collections.abc import Callable

import numpy as np

from chocobayes.arrays import Floats

NODES = 17
NEGLIGIBLE = 20.0  # in log density, below the peak
MOST_ZOOMS = 20
_PLACES = np.linspace(0, 1, NODES)


def zoom(
    log_density: Callable[[Floats], Floats], lower: Floats, upper: Floats
) -> tuple[Floats, Floats]:
    """Narrow each of the brackets [lower, upper] to where its density is not negligible.

    `log_density` is given an array with a row of points for each bracket.
    """
    rows = np.arange(len(lower))
    for _ in range(MOST_ZOOMS):
        points = lower[:, None] + (upper - lower)[:, None] * _PLACES
        values = log_density(points)
        inside = values >= values.max(axis=-1, keepdims=True) - NEGLIGIBLE
        first = np.maximum(inside.argmax(axis=-1) - 1, 0)
        last = np.minimum(NODES - inside[:, ::-1].argmax(axis=-1), NODES - 1)
        lower, upper = points[rows, first], points[rows, last]
        if (last - first >= NODES // 2).all():
            break
    return lower, upper


def between_nodes(integrals: Floats, heights: Floats, places: Floats) -> Floats:
    """Interpolate each row's running integral at its own place, counted in nodes from the first.

    This is cubic Hermite interpolation, with the heights as slopes. scipy's would evaluate every
    row at every place.
    """
    rows, nodes = np.arange(len(places)), heights.shape[-1]
    before = np.minimum(np.maximum(places, 0), nodes - 2).astype(int)
    past = np.minimum(np.maximum(places - before, 0), 1)
    start, rise = integrals[rows, before], integrals[rows, before + 1] - integrals[rows, before]
    bend = (1 - past) * (heights[rows, before] - rise) - past * (heights[rows, before + 1] - rise)
    return start + past * (rise + (1 - past) * bend)
