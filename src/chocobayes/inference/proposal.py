"""A multivariate Student-t proposal for each ensemble of walkers."""

from typing import Self

import numpy as np
from scipy.special import gammaln

from chocobayes.arrays import Floats

# The tails must be heavier than the posterior's, or a walker that gets there would stick.
DEGREES_OF_FREEDOM = 6
# A refitted scale matrix is this multiple of the walkers' covariance. A narrower one starves the
# tails, and a wider one wastes proposals.
INFLATION = 1.5
# A little of the old scale matrix keeps a new one from collapsing if few walkers have moved.
KEPT_SCALE = 0.02
LEAST_WEIGHT = 1e-6  # so that a fit to no points at all is a fit to all of them


class StudentT:
    """One distribution for each ensemble. Points are shaped (ensemble, point, coordinate)."""

    def __init__(self, centres: Floats, scales: Floats) -> None:
        """Take a centre and a scale matrix for each ensemble."""
        self._centres, self._scales = centres[:, None, :], scales
        self._roots = np.linalg.cholesky(scales, upper=True)
        self._inverse_roots = np.linalg.inv(self._roots)
        dimensions = centres.shape[-1]
        self._power = (DEGREES_OF_FREEDOM + dimensions) / 2
        self._log_peaks = (
            gammaln(self._power)
            - gammaln(DEGREES_OF_FREEDOM / 2)
            - dimensions / 2 * np.log(DEGREES_OF_FREEDOM * np.pi)
            - np.linalg.slogdet(self._roots).logabsdet[:, None]
        )

    def refitted(self, points: Floats, weights: Floats | None = None) -> Self:
        """Return a proposal fitted to the weighted moments of each ensemble's points."""
        weights = np.ones(points.shape[:2]) if weights is None else weights + LEAST_WEIGHT
        shares = (weights / weights.sum(axis=1, keepdims=True))[..., None]
        centres = shares.mT @ points
        covariances = (points - centres).mT @ (shares * (points - centres))
        return type(self)(centres[:, 0], INFLATION * covariances + KEPT_SCALE * self._scales)

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        """Draw so many points for each ensemble."""
        ensembles, _, dimensions = self._centres.shape
        normal = rng.standard_normal((ensembles, count, dimensions))
        chi_square = rng.chisquare(DEGREES_OF_FREEDOM, (ensembles, count, 1))
        return self._centres + normal @ self._roots * np.sqrt(DEGREES_OF_FREEDOM / chi_square)

    def log_density(self, points: Floats) -> Floats:
        """Return the log density of each point under its own ensemble's distribution."""
        standard = (points - self._centres) @ self._inverse_roots
        squares = np.einsum("epc,epc->ep", standard, standard)
        return self._log_peaks - self._power * np.log(1 + squares / DEGREES_OF_FREEDOM)
