"""A proposal of several Student-t parts, for a posterior that is bent or has two peaks."""

from typing import Self

import numpy as np
from scipy.special import softmax

from chocobayes.arrays import Floats
from chocobayes.inference.proposal import Proposal

PARTS = 5
ROUNDS = 8  # of expectation-maximisation
MOST_STEPS = 32  # of a path, evenly spaced, that are fitted to
LEAST_SHARE = 0.02  # of a part, before the shares are scaled to add up to 1
SHARE_OF_WHOLE = 0.1


class Mixture:
    """It draws and gives densities as a Proposal does, at several times the cost."""

    def __init__(self, parts: list[Proposal], shares: Floats) -> None:
        """`shares` are shaped (part, ensemble)."""
        self._parts = parts
        self._shares = (shares / shares.sum(axis=0))[:, None, :, None]

    @classmethod
    def fitted(cls, whole: Proposal, path: Floats) -> Self:
        """The parts start as slices across the path's longest axis, and then share it out."""
        path = path[:, :: -(-path.shape[1] // MOST_STEPS)]
        claims = _slices(path)
        parts = PARTS * [whole]
        for _ in range(ROUNDS):
            parts = [part.refitted(path, claim) for part, claim in zip(parts, claims, strict=True)]
            shares = np.maximum(claims.mean(axis=(1, 3)), LEAST_SHARE)
            claims = softmax(cls(parts, shares)._log_shares(path), axis=0)
        # One wide part stays, for the places that the walkers have yet to find.
        return cls([whole, *parts], np.vstack([np.full(path.shape[2], SHARE_OF_WHOLE), shares]))

    def draw(self, steps: int, walkers: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        offers = np.stack([part.draw(steps, walkers, rng)[0] for part in self._parts])
        picks = (rng.random(offers.shape[2:]) > self._shares.cumsum(axis=0)[:-1]).sum(axis=0)
        points = np.take_along_axis(offers, picks[None, None], axis=0)[0]
        return points, self.log_density(points)

    def log_density(self, points: Floats) -> Floats:
        log_shares = self._log_shares(points)
        highest = log_shares.max(axis=0)
        return highest + np.log(np.exp(log_shares - highest).sum(axis=0))

    def _log_shares(self, points: Floats) -> Floats:
        """What each part adds to the density."""
        return np.log(self._shares) + np.stack([part.log_density(points) for part in self._parts])


def _slices(path: Floats) -> Floats:
    """For each of PARTS equal slices of each ensemble's points, 1 at the points that it holds."""
    offsets = path - path.mean(axis=(1, 3), keepdims=True)
    longest = np.linalg.eigh(np.einsum("isew,jsew->eij", offsets, offsets)).eigenvectors[..., -1]
    along = np.einsum("ei,isew->sew", longest, offsets)
    cuts = np.quantile(along, np.arange(1, PARTS) / PARTS, axis=(0, 2), keepdims=True)
    return np.equal.outer(np.arange(PARTS), (along > cuts).sum(axis=0)).astype(float)
