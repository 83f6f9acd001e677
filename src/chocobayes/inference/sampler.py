"""Run emcee until the diagnostics are met, or the effort allowed is spent."""

from dataclasses import dataclass

import numpy as np

from chocobayes.arrays import Floats, Parameters
from chocobayes.config.keys import SamplerConfig
from chocobayes.inference.diagnostics import Diagnostics, diagnose
from chocobayes.inference.target import Target
from chocobayes.inference.walk import Walk

STEPS_PER_REFIT = 4
SETTLING_STEPS = 4  # at least, with the proposal frozen, before any draw is kept
SETTLING_SHARE = 1 / 8  # of the steps to be kept: a long run is long because walkers are slow
SPARE = 1.3  # a longer run aims this far over the ESS wanted, so that it is the last
LEAST_GROWTH, MOST_GROWTH = 1.5, 3.0  # of a run over the one before
POOR_YIELD = 0.15  # ESS for each draw, under which one t does not fit and a mixture takes over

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


def run(target: Target, config: SamplerConfig, seed: int) -> Chains:
    """Sample the posterior. The same target and seed give the same draws."""
    walk = Walk(target, np.random.default_rng([seed, target.packs]))
    ess = target.ess_target(config)
    warm_up = []
    for _ in range(target.refits):
        warm_up.append(walk.advance(STEPS_PER_REFIT))
        walk.refit(warm_up[-1][:, 1:])  # at the first step, many are still where they were
    steps = min(target.steps, config.max_steps)
    left, in_parts = config.max_steps, False
    while True:
        warm_up.append(walk.advance(max(SETTLING_STEPS, int(steps * SETTLING_SHARE))))
        stranded = walk.stranded
        kept = walk.advance(steps)
        left -= steps
        coordinates = _by_walker(kept)
        draws = target.parameters(coordinates)
        diagnostics = {name: diagnose(draws[name]) for name in target.reported}
        converged = not stranded and all(d.meet(ess, config.r_hat) for d in diagnostics.values())
        if converged or left <= steps:
            break
        # A miss becomes warm-up for a longer run, so that kept draws share one frozen proposal.
        warm_up.append(kept[..., :TRACED_WALKERS].copy())
        reached = np.nan_to_num([(d.ess, d.ess_tail) for d in diagnostics.values()], nan=1).min()
        in_parts = in_parts or reached < POOR_YIELD * kept[0].size
        walk.refit(kept, in_parts)
        growth = np.clip(SPARE * ess / reached, LEAST_GROWTH, MOST_GROWTH)
        steps = min(int(steps * growth), left)
    traced = np.concatenate([part[..., :TRACED_WALKERS] for part in warm_up], axis=1)
    return Chains(
        model=target.name,
        packs=target.packs,
        coordinates=coordinates,
        draws=draws,
        warm_up=target.parameters(_by_walker(traced)),
        diagnostics=diagnostics,
        converged=converged,
        log_evidence=walk.log_evidence(),
    )


def _by_walker(path: Floats) -> Floats:
    """Shaped (ensemble, walker, step, coordinate), each coordinate in one piece of memory."""
    return np.moveaxis(np.ascontiguousarray(np.moveaxis(path, 1, -1)), 0, -1)
