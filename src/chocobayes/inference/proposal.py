"""A Student-t independence proposal, one for each ensemble."""

import numpy as np
from scipy.special import gammaln

from chocobayes.arrays import Floats

DEGREES_OF_FREEDOM = 6
# No posterior here has mass beyond this, and the models' exponentials stay finite within it.
REACH = 60.0


class Proposal:
    """Points are shaped (ensemble, walker, coordinate). Ensembles share nothing."""

    def __init__(self, centres: Floats, covariances: Floats, rng: np.random.Generator) -> None:
        self._rng = rng
        self._place(centres, covariances)

    def refit(self, points: Floats) -> None:
        """Move each ensemble's proposal to where its own walkers have been."""
        centres = points.mean(axis=1)
        offsets = points - centres[:, None]
        covariances = offsets.mT @ offsets / points.shape[1]
        # A little of the old shape keeps the new one from collapsing if few walkers have moved.
        self._place(centres, 0.85 * covariances + 0.02 * self._covariances)

    def draw(self, walkers: int) -> tuple[Floats, Floats]:
        """Points, and the log density of each."""
        ensembles, _, dimensions = self._centres.shape
        standard = self._rng.standard_normal((ensembles, walkers, dimensions))
        mixing = self._rng.standard_gamma(DEGREES_OF_FREEDOM / 2, (ensembles, walkers, 1))
        standard *= np.sqrt(DEGREES_OF_FREEDOM / 2 / mixing)
        return self._centres + standard @ self._roots, self._log_standard(standard)

    def log_density(self, points: Floats) -> Floats:
        return self._log_standard((points - self._centres) @ self._inverse_roots)

    def _place(self, centres: Floats, covariances: Floats) -> None:
        dimensions = centres.shape[-1]
        self._centres, self._covariances = centres[:, None], covariances
        self._roots = np.ascontiguousarray(np.linalg.cholesky(covariances).mT)
        self._inverse_roots = np.linalg.inv(self._roots)
        self._power = (DEGREES_OF_FREEDOM + dimensions) / 2
        self._log_constant = (
            gammaln(self._power)
            - gammaln(DEGREES_OF_FREEDOM / 2)
            - dimensions / 2 * np.log(DEGREES_OF_FREEDOM * np.pi)
            - np.linalg.slogdet(self._roots)[1][:, None]
        )

    def _log_standard(self, standard: Floats) -> Floats:
        squares = (standard * standard) @ np.full(standard.shape[-1], 1 / DEGREES_OF_FREEDOM)
        return self._log_constant - self._power * np.log(1 + squares)
