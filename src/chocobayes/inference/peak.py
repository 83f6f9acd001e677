"""Find the mode of a smooth log density, and the covariance of its Laplace approximation."""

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
    """Return the mode near `first`, by L-BFGS-B, and the inverse of the Hessian there.

    `log_density` takes points in rows. The search ends when a step gains under `tolerance` in it.
    """
    point = first
    for _ in range(MOST_CLIMBS):
        loss = _Loss(log_density, point, packs)
        options = {"ftol": tolerance / packs, "gtol": 10 * tolerance / packs}
        found = minimize(loss, point, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
        point = found.x
        # `ftol` is relative to the height climbed, if that is over 1. So a long climb stops short.
        if found.fun > -1:
            break
    axes = np.eye(len(point))
    _, (ahead, behind) = loss(point + CURVATURE_STEP * np.stack([axes, -axes]))
    curvature = packs * (ahead - behind) / (2 * CURVATURE_STEP)
    # On a bound, or short of the very top, some direction may curve the wrong way.
    bends, directions = np.linalg.eigh((curvature + curvature.T) / 2)
    return point, (directions / np.maximum(np.abs(bends), FLATTEST)) @ directions.T


class _Loss:
    """The loss to minimise, with its gradient by central differences in one vectorised call.

    It is the fall in log density from `origin`, divided by the number of packs, so that neither the
    unit of weight nor that number bears on the search.
    """

    def __init__(self, log_density: LogDensity, origin: Floats, packs: int) -> None:
        self._log_density, self._baseline, self._packs = log_density, log_density(origin), packs
        axes = np.eye(len(origin))
        self._stencil = SLOPE_STEP * np.vstack([np.zeros(len(origin)), axes, -axes])

    def __call__(self, points: Floats) -> tuple[Floats, Floats]:
        values = self._log_density(points[..., None, :] + self._stencil)
        losses = np.minimum((self._baseline - values) / self._packs, CLIFF)
        size = points.shape[-1]
        ahead, behind = losses[..., 1 : size + 1], losses[..., size + 1 :]
        return losses[..., 0], (ahead - behind) / (2 * SLOPE_STEP)
