"""A mixture of Student-t proposals, for a posterior that is bent or has two peaks."""

from typing import Self

import numpy as np
from scipy.special import softmax

from chocobayes.arrays import Floats
from chocobayes.inference.proposal import StudentT

COMPONENTS = 5
ROUNDS = 8  # of expectation-maximisation
MOST_POINTS = 4096  # of each ensemble, evenly spaced, that are fitted to
LEAST_SHARE = 0.02  # of a component, before the shares are scaled to add up to 1
SHARE_OF_WHOLE = 0.1


class Mixture:
    """It draws and gives densities as a `StudentT` does, at several times the cost."""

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
