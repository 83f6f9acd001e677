"""Ensembles of emcee walkers, stepped side by side so that they share emcee's overhead."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.inference.lean_emcee import emcee
from chocobayes.inference.mixture import Mixture
from chocobayes.inference.proposal import Proposal
from chocobayes.inference.target import Target

ENSEMBLES = 4
# No posterior here has mass this far from its start, and exponentials stay finite within it.
REACH = 60.0


class IndependenceMove(emcee.moves.Move):
    """Metropolis-Hastings with offers that do not depend on where a walker is.

    So the offers of many steps can be drawn and evaluated at once, which is several times faster.
    An offer's weight is the posterior over the proposal's density. A walker takes it with the
    probability min(1, its weight / the weight of the point that the walker holds).
    """

    def __init__(self, target: Target, centre: Floats, rng: np.random.Generator) -> None:
        self._target, self._rng = target, rng
        self._bounds = centre[:, None] - REACH, centre[:, None] + REACH
        self.log_weights: list[Floats] = []  # of the offers since `prepare`

    def prepare(self, proposal: Proposal | Mixture, state: emcee.State, steps: int) -> None:
        """Call this before the next `steps` steps."""
        points = state.coords.T.reshape(-1, 1, ENSEMBLES, self._target.walkers)
        self._held = state.log_prob - proposal.log_density(points).ravel()
        self._offers = self._make_offers(proposal, steps)
        self.log_weights = []

    def propose(self, _: Any, state: emcee.State) -> tuple[emcee.State, Array]:
        points, log_posterior, log_weight, luck = next(self._offers)
        accepted = log_weight + luck > self._held
        self._held = np.where(accepted, log_weight, self._held)
        state.log_prob = np.where(accepted, log_posterior, state.log_prob)
        state.coords = np.where(accepted, points, state.coords.T).T
        return state, accepted

    def log_posterior(self, points: Floats) -> Floats:
        """Minus infinity beyond REACH, and where the target gives NaN."""
        columns = points.reshape(len(points), -1)
        within = columns.clip(*self._bounds)
        values = self._target.log_posterior(within.T)
        return np.where((within != columns).any(axis=0) | np.isnan(values), -np.inf, values)

    def _make_offers(
        self, proposal: Proposal | Mixture, steps: int
    ) -> Iterator[tuple[Floats, ...]]:
        walkers = self._target.walkers
        at_once = max(self._target.batch // (ENSEMBLES * walkers), 1)
        for done in range(0, steps, at_once):
            count = min(at_once, steps - done)
            points, log_proposed = proposal.draw(count, walkers, self._rng)
            log_posterior = self.log_posterior(points).reshape(count, -1)
            log_weights = log_posterior - log_proposed.reshape(count, -1)
            self.log_weights.append(log_weights.ravel())
            luck = self._rng.standard_exponential(log_weights.shape)  # minus the log of a uniform
            by_step = points.reshape(len(points), count, -1).swapaxes(0, 1)
            yield from zip(by_step, log_posterior, log_weights, luck, strict=True)


class _Sampler(emcee.EnsembleSampler):
    # The move has its own generator. emcee would copy the state of one that is not used at each
    # step, which takes as long as the step.
    random_state = None


class Walk:
    """Paths are shaped (coordinate, step, ensemble, walker), as a proposal's points are."""

    def __init__(self, target: Target, rng: np.random.Generator) -> None:
        centre, covariance = target.start()
        # Ensembles start apart and too wide, so that R-hat can tell if they fail to meet.
        apart = rng.standard_normal((ENSEMBLES, len(centre))) @ np.linalg.cholesky(covariance).T / 2
        self._whole = Proposal(centre + apart, np.stack(ENSEMBLES * [2 * covariance]))
        self._proposal: Proposal | Mixture = self._whole
        points = self._proposal.draw(1, target.walkers, rng)[0]
        coords = points.reshape(len(centre), -1).T
        self._move = IndependenceMove(target, centre, rng)
        self._state = emcee.State(coords, log_prob=self._move.log_posterior(points))
        sampler = _Sampler(*coords.shape, target.log_posterior, moves=self._move)
        self._states = sampler.sample(
            self._state, iterations=None, store=False, skip_initial_state_check=True
        )

    @property
    def stranded(self) -> bool:
        """Whether some walker has yet to find a point that the posterior allows."""
        return not np.isfinite(self._state.log_prob).all()

    def advance(self, steps: int) -> Floats:
        self._move.prepare(self._proposal, self._state, steps)
        walkers, dimensions = self._state.coords.shape
        path = np.empty((dimensions, steps, walkers))
        for step in range(steps):
            self._state = next(self._states)
            path[:, step] = self._state.coords.T
        return path.reshape(dimensions, steps, ENSEMBLES, -1)

    def refit(self, path: Floats, in_parts: bool = False) -> None:
        self._whole = self._whole.refitted(path)
        self._proposal = Mixture.fitted(self._whole, path) if in_parts else self._whole

    def log_evidence(self) -> float:
        """By importance sampling from the offers of the last advance."""
        log_weights = np.concatenate(self._move.log_weights)
        if not np.isfinite(highest := log_weights.max()):
            return np.nan
        return float(highest + np.log(np.exp(log_weights - highest).mean()))
