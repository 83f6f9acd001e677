"""Run emcee until the diagnostics are met, or the effort allowed is spent."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

import emcee
import numpy as np
from scipy.special import logsumexp

from chocobayes.arrays import Floats, Parameters
from chocobayes.config import SamplerConfig
from chocobayes.inference.diagnostics import Diagnostics, diagnose
from chocobayes.inference.proposal import REACH, Proposal
from chocobayes.inference.target import Target

ENSEMBLES = 4
STEPS_PER_REFIT = 4
SETTLING_STEPS = 6  # with the proposal frozen, before any draw is kept

TRACED_WALKERS = 3


@dataclass(frozen=True)
class Chains:
    """Arrays are shaped (ensemble, walker, step)."""

    model: str
    packs: int
    coordinates: Floats  # in a further, last axis
    draws: Parameters
    warm_up: Parameters  # of the first few walkers
    diagnostics: dict[str, Diagnostics]
    converged: bool
    log_evidence: float


def run(model: Target, config: SamplerConfig, seed: int) -> Chains:
    """Sample the posterior. The same model, readings and seed give the same draws."""
    walk = _Walk(model, np.random.default_rng([seed, model.packs]))
    target = model.ess_target(config)
    history = []
    for _ in range(model.refits):
        history.append(walk.advance(STEPS_PER_REFIT))
        walk.refit(history[-1][:, :, 1:])
    steps = min(model.steps, config.max_steps)
    left = config.max_steps
    while True:
        history.append(walk.advance(max(SETTLING_STEPS, steps // 8)))
        kept = walk.advance(steps)
        left -= steps
        draws = model.parameters(kept)
        checks = {name: diagnose(draws[name]) for name in model.reported}
        converged = all(check.meet(target, config.r_hat) for check in checks.values())
        if converged or left <= steps:
            break
        # A miss becomes warm-up for a longer run, so that kept draws share one frozen proposal.
        history.append(kept)
        walk.refit(kept)
        least = np.nan_to_num([check[:2] for check in checks.values()], nan=1).min()
        steps = min(int(steps * np.clip(1.3 * target / least, 1.5, 5)), left)
    warm_up = np.concatenate([part[:, :TRACED_WALKERS] for part in history], axis=2)
    return Chains(
        model.name,
        model.packs,
        kept,
        draws,
        model.parameters(warm_up),
        checks,
        converged,
        walk.log_evidence(),
    )


class _Sampler(emcee.EnsembleSampler):
    def compute_log_prob(self, coords: Floats) -> tuple[Floats, None]:
        # emcee's own method looks for blobs walker by walker, which takes most of a run's time.
        return self.log_prob_fn(coords), None


class _Walk:
    """All ensembles, stepped side by side in one sampler so that they share its overhead."""

    def __init__(self, model: Target, rng: np.random.Generator) -> None:
        self._model = model
        centre, covariance = model.start()
        self._shape = (ENSEMBLES, model.walkers, len(centre))
        centres = rng.multivariate_normal(centre, covariance / 4, ENSEMBLES, method="cholesky")
        self._proposal = Proposal(centres, np.stack(ENSEMBLES * [2 * covariance]), rng)
        self._log_weights: list[Floats] = []
        coords = self._proposal.draw(model.walkers)[0].reshape(-1, len(centre))
        self._log_proposed = np.zeros(len(coords))
        move = emcee.moves.MHMove(self._propose)
        sampler = _Sampler(*coords.shape, self._log_posterior, moves=move, vectorize=True)
        # Only a State seeds emcee: it ignores a RandomState assigned to the sampler.
        seeded = np.random.RandomState(rng.integers(2**32)).get_state()
        self._states: Iterator[emcee.State] = sampler.sample(
            emcee.State(coords.clip(-REACH, REACH), random_state=seeded),
            iterations=None,
            store=False,
            skip_initial_state_check=True,
        )

    def advance(self, steps: int) -> Floats:
        """Coordinates shaped (ensemble, walker, step, coordinate)."""
        self._log_weights.clear()
        path = np.empty((steps, *self._shape))
        for step, state in enumerate(islice(self._states, steps)):
            path[step] = state.coords.reshape(self._shape)
        return np.moveaxis(path, 0, 2)

    def refit(self, path: Floats) -> None:
        self._proposal.refit(path.reshape(ENSEMBLES, -1, self._shape[-1]))

    def log_evidence(self) -> float:
        """By importance sampling from the points proposed in the last advance."""
        log_weights = np.concatenate(self._log_weights)
        return float(logsumexp(log_weights) - np.log(len(log_weights)))

    def _propose(self, coords: Floats, _: object) -> tuple[Floats, Floats]:
        points, log_proposed = self._proposal.draw(self._model.walkers)
        self._log_proposed = log_proposed.ravel()
        log_current = self._proposal.log_density(coords.reshape(self._shape)).ravel()
        return points.reshape(coords.shape), log_current - self._log_proposed

    def _log_posterior(self, coords: Floats) -> Floats:
        within = coords.clip(-REACH, REACH)
        # Each walker starts at a finite value, even outside the prior, so that it can move.
        values = np.maximum(self._model.log_posterior(within), -1e300)
        if (outside := within != coords).any():
            values[outside.any(axis=-1)] = -np.inf
        self._log_weights.append(values - self._log_proposed)
        return values
