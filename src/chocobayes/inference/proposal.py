"""A Student-t distribution for each ensemble, from which its walkers are offered new points."""

from typing import Self

import numpy as np
from scipy.special import gammaln

from chocobayes.arrays import Array, Floats

FREEDOM = 6  # tails heavier than the posterior's, or a walker that gets there would stick
# The shape, over the walkers' covariance. Narrower starves the tails; wider wastes offers.
SCALE = 1.15
# A little of the old shape keeps a new one from collapsing if few walkers have moved.
KEPT_SHAPE = 0.02
LEAST_WEIGHT = 1e-6  # so that a fit to no points at all is a fit to all of them


class Proposal:
    """Points are shaped (coordinate, step, ensemble, walker). Ensembles share nothing."""

    def __init__(self, centres: Floats, shapes: Floats) -> None:
        """A centre for each ensemble, and a matrix that is to a t as the covariance to a normal."""
        self._dimensions = dimensions = centres.shape[-1]
        self._centres = centres.T[:, None, :, None]
        self._shapes = shapes
        self._roots: Array = np.linalg.cholesky(shapes)
        log_volumes = np.log(self._roots.diagonal(axis1=1, axis2=2)).sum(axis=-1, keepdims=True)
        self._log_peaks = (
            gammaln((FREEDOM + dimensions) / 2)
            - gammaln(FREEDOM / 2)
            - dimensions / 2 * np.log(FREEDOM * np.pi)
            - log_volumes
        )

    def refitted(self, path: Floats, weights: Floats | None = None) -> Self:
        """Each ensemble's proposal moved to where its own walkers have been."""
        weights = np.ones(path.shape[1:]) if weights is None else weights + LEAST_WEIGHT
        shares = weights / weights.sum(axis=(0, 2), keepdims=True)
        centres = (shares * path).sum(axis=(1, 3), keepdims=True)
        covariances = np.einsum("isew,jsew->eij", path - centres, shares * (path - centres))
        return type(self)(centres[:, 0, :, 0].T, SCALE * covariances + KEPT_SHAPE * self._shapes)

    def draw(self, steps: int, walkers: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Points, and the log density of each."""
        size = (steps, len(self._shapes), walkers)
        # A t is a normal over the root of a chi-square. For an even freedom, a product of uniform
        # draws gives that in under half the time of numpy's own method.
        chi_square = -2 * np.log(rng.random((FREEDOM // 2, *size)).prod(axis=0))
        standard = rng.standard_normal((self._dimensions, *size)) * np.sqrt(FREEDOM / chi_square)
        return self._centres + _times(self._roots, standard), self._log_density_at(standard)

    def log_density(self, points: Floats) -> Floats:
        return self._log_density_at(_times(np.linalg.inv(self._roots), points - self._centres))

    def _log_density_at(self, standard: Floats) -> Floats:
        squares = (standard * standard).sum(axis=0)
        return self._log_peaks - (FREEDOM + self._dimensions) / 2 * np.log(1 + squares / FREEDOM)


def _times(matrices: Array, points: Floats) -> Floats:
    """Each ensemble's points multiplied by its own matrix."""
    return np.einsum("eij,jsew->isew", matrices, points)
