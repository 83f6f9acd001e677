"""The proposals of the ensembles of walkers: a multivariate Student-t, or a mixture of those."""

from typing import Self

import numpy as np
from scipy.special import gammaln, softmax

from chocobayes.arrays import Floats

# The tails must be heavier than the posterior's, or a walker that gets there would stick.
DEGREES_OF_FREEDOM = 6
# A refitted scale matrix is this multiple of the walkers' covariance. A narrower one starves the
# tails, and a wider one wastes proposals.
INFLATION = 1.5
# A little of the old scale matrix keeps a new one from collapsing if few walkers have moved.
KEPT_SCALE = 0.02
LEAST_WEIGHT = 1e-6  # so that a fit to no points at all is a fit to all of them

COMPONENTS = 5  # of a mixture
ROUNDS = 8  # of expectation-maximisation
MOST_POINTS = 4096  # of each ensemble, evenly spaced, that are fitted to
LEAST_SHARE = 0.02  # of a component, before the shares are scaled to add up to 1
SHARE_OF_WHOLE = 0.1


class StudentT:
    """A Student-t for each ensemble. Points are shaped (ensemble, point, coordinate)."""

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


class Mixture:
    """A mixture of Student-t's, for a posterior that is bent or has two peaks.

    It draws and gives densities as a `StudentT` does, at several times the cost.
    """

    def __init__(self, components: list[StudentT], shares: Floats) -> None:
        """Mix the components by `shares`, which are shaped (component, ensemble)."""
        self._components = components
        self._shares = (shares / shares.sum(axis=0))[..., None]

    @classmethod
    def fitted(cls, whole: StudentT, points: Floats) -> Self:
        """Fit by expectation-maximisation, from slices across the points' longest axis.

        `whole` stays as one wide component, for the places that the walkers have yet to find.
        """
        points = points[:, :: points.shape[1] // MOST_POINTS + 1]
        memberships = _slices(points)
        components = COMPONENTS * [whole]
        for _ in range(ROUNDS):
            pairs = zip(components, memberships, strict=True)
            components = [component.refitted(points, weights) for component, weights in pairs]
            shares = np.maximum(memberships.mean(axis=-1), LEAST_SHARE)
            memberships = softmax(cls(components, shares)._log_terms(points), axis=0)
        return cls([whole, *components], np.vstack([np.full(len(points), SHARE_OF_WHOLE), shares]))

    def draw(self, count: int, rng: np.random.Generator) -> Floats:
        """Draw so many points for each ensemble."""
        points = np.stack([component.draw(count, rng) for component in self._components])
        picks = (rng.random(points.shape[1:3]) > self._shares.cumsum(axis=0)[:-1]).sum(axis=0)
        return np.take_along_axis(points, picks[None, ..., None], axis=0)[0]

    def log_density(self, points: Floats) -> Floats:
        """Return the log density of each point under its own ensemble's mixture."""
        return np.logaddexp.reduce(self._log_terms(points))

    def _log_terms(self, points: Floats) -> Floats:
        """Return the log of what each component adds to the density."""
        densities = [component.log_density(points) for component in self._components]
        return np.log(self._shares) + np.stack(densities)


def _slices(points: Floats) -> Floats:
    """Cut each ensemble's points into equal slices, and mark the points of each slice with 1."""
    offsets = points - points.mean(axis=1, keepdims=True)
    longest_axes = np.linalg.eigh(offsets.mT @ offsets).eigenvectors[..., -1:]
    along = (offsets @ longest_axes)[..., 0]
    cuts = np.quantile(along, np.arange(1, COMPONENTS) / COMPONENTS, axis=1, keepdims=True)
    return np.equal.outer(np.arange(COMPONENTS), (along > cuts).sum(axis=0)).astype(float)
