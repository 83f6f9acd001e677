"""Find where a density with one peak holds its mass, so that a small grid can integrate it."""

from collections.abc import Callable

import numpy as np

from chocobayes.arrays import Floats

NODES = 17
NEGLIGIBLE = 20.0  # in log density, below the peak


def zoom(
    log_density: Callable[[Floats], Floats], lower: Floats, upper: Floats
) -> tuple[Floats, Floats]:
    """Narrow each of the brackets [lower, upper] to where its density is not negligible.

    `log_density` is given an array with a row of points for each bracket.
    """
    rows = np.arange(len(lower))
    for _ in range(20):
        points = np.linspace(lower, upper, NODES, axis=-1)
        values = log_density(points)
        inside = values >= values.max(axis=-1, keepdims=True) - NEGLIGIBLE
        first = np.maximum(inside.argmax(axis=-1) - 1, 0)
        last = np.minimum(NODES - inside[:, ::-1].argmax(axis=-1), NODES - 1)
        lower, upper = points[rows, first], points[rows, last]
        if (last - first >= NODES // 2).all():
            break
    return lower, upper
