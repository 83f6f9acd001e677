"""Where a smooth log density is highest, and how wide it is there."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize

from chocobayes.arrays import Floats

# Of the differences that stand for derivatives, in coordinates of about unit size.
SLOPE_STEP = 1e-4
CURVATURE_STEP = 1e-3
FLATTEST = 1e-3  # a curvature; along a ridge, the covariance is large but finite
CLIFF = 1e12  # stands for an infinite drop, which the search could not step back from
MOST_CLIMBS = 5

LogDensity = Callable[[Floats], Floats]
Bounds = Sequence[tuple[float | None, float | None]]


def find_peak(
    log_density: LogDensity,
    first: Floats,
    bounds: Bounds,
    packs: int,
    tolerance: float = 1e-5,
) -> tuple[Floats, Floats]:
    """The highest point near `first`, and the inverse of the curvature there: a covariance.

    `log_density` takes points in rows. The search ends when a step gains under `tolerance` in it.
    """
    point = first
    for _ in range(MOST_CLIMBS):
        drop = _Drop(log_density, point, packs)
        options = {"ftol": tolerance / packs, "gtol": 10 * tolerance / packs}
        found = minimize(drop, point, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
        point = found.x
        # `ftol` is relative to the height climbed, if that is over 1. So a long climb stops short.
        if found.fun > -1:
            break
    axes = np.eye(len(point))
    _, (ahead, behind) = drop(point + CURVATURE_STEP * np.stack([axes, -axes]))
    curvature = packs * (ahead - behind) / (2 * CURVATURE_STEP)
    # On a bound, or short of the very top, some direction may curve the wrong way.
    bends, directions = np.linalg.eigh((curvature + curvature.T) / 2)
    return point, (directions / np.maximum(np.abs(bends), FLATTEST)) @ directions.T


class _Drop:
    """How far a log density lies under its value at `origin`, for one pack; and the slope of that.

    Measured so, neither the unit of weight nor the number of packs bears on the search.
    """

    def __init__(self, log_density: LogDensity, origin: Floats, packs: int) -> None:
        self._log_density, self._baseline, self._packs = log_density, log_density(origin), packs
        axes = np.eye(len(origin))
        self._stencil = SLOPE_STEP * np.vstack([np.zeros(len(origin)), axes, -axes])

    def __call__(self, points: Floats) -> tuple[Floats, Floats]:
        values = self._log_density(points[..., None, :] + self._stencil)
        drops = np.minimum((self._baseline - values) / self._packs, CLIFF)
        size = points.shape[-1]
        ahead, behind = drops[..., 1 : size + 1], drops[..., size + 1 :]
        return drops[..., 0], (ahead - behind) / (2 * SLOPE_STEP)
