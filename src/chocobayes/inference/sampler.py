"""Run emcee until ArviZ's diagnostics are met, or the steps allowed are spent."""

import math
from dataclasses import dataclass

import numpy as np

from chocobayes.arrays import Parameters
from chocobayes.config.keys import SamplerConfig
from chocobayes.inference.diagnostics import Diagnostics, diagnose
from chocobayes.inference.ensembles import ENSEMBLES, Ensembles
from chocobayes.inference.posterior import LogPosterior

STEPS_PER_REFIT = 4
SETTLING_STEPS = 4  # at least, with the proposal frozen, before any draw is kept
SETTLING_SHARE = 1 / 8  # of the run before: a long run is long because walkers are slow
MOST_REPEATS = 0.2  # draws are thinned until no more than this share repeat the one before
SPARE = 1.15  # a run aims this far over the ESS wanted, so that it is likely to be the last
LEAST_ESS_PER_WALKER = 2  # R-hat needs this many, however low the ESS wanted
LEAST_GROWTH, MOST_GROWTH = 1.2, 3.0  # of a run over the one before
POOR_YIELD = 0.15  # ESS for each step of a walker, under which a mixture replaces the single t
TRACED_WALKERS = 6  # of each ensemble, whose warm-up is kept for a figure


@dataclass(frozen=True)
class Chains:
    """The outcome of sampling. Arrays are shaped (ensemble, walker, step)."""

    model: str
    packs: int
    draws: Parameters
    warm_up: Parameters  # of the first few walkers
    diagnostics: dict[str, Diagnostics]
    converged: bool
    log_evidence: float


def run(posterior: LogPosterior, config: SamplerConfig, seed: int) -> Chains:
    """Sample the posterior. The same posterior and seed give the same draws.

    A run that misses the diagnostics becomes warm-up for a longer one with a better proposal, so
    the draws that are kept always come from one frozen proposal.
    """
    ensembles = Ensembles(posterior, np.random.default_rng([seed, posterior.packs]))
    ess, walkers = posterior.wanted_ess(config), ENSEMBLES * posterior.walkers
    warm_up = []
    for _ in range(posterior.refits):
        warm_up.append(ensembles.advance(STEPS_PER_REFIT))
        ensembles.refit(warm_up[-1][:, :, 1:])  # at the first step, many are still where they were
    aim = SPARE * max(ess / walkers, LEAST_ESS_PER_WALKER)
    steps, steps_left, as_mixture = 0, config.max_steps, False
    while True:
        warm_up.append(ensembles.advance(max(SETTLING_STEPS, int(steps * SETTLING_SHARE))))
        stranded = ensembles.stranded
        length, thin_by = _plan(aim, ensembles.acceptance, steps_left)
        path = ensembles.advance(length, thin_by)
        steps = length * thin_by
        steps_left -= steps
        draws = posterior.parameters(path)
        diagnostics = {name: diagnose(draws[name]) for name in posterior.reported}
        converged = not stranded and all(d.meet(ess, config.r_hat) for d in diagnostics.values())
        if converged or steps_left <= steps:
            break
        warm_up.append(path[:, :TRACED_WALKERS].copy())
        reached = np.nan_to_num([(d.ess, d.ess_tail) for d in diagnostics.values()], nan=1).min()
        as_mixture = as_mixture or reached < POOR_YIELD * steps * walkers
        ensembles.refit(path, as_mixture)
        aim *= np.clip(SPARE * ess / reached, LEAST_GROWTH, MOST_GROWTH)
    with np.errstate(all="ignore"):  # a walker may start so far out that its parameters overflow
        traced = np.concatenate([part[:, :TRACED_WALKERS] for part in warm_up], axis=2)
        traced_draws = posterior.parameters(traced)
    return Chains(
        model=posterior.name,
        packs=posterior.packs,
        draws=draws,
        warm_up=traced_draws,
        diagnostics=diagnostics,
        converged=converged,
        log_evidence=ensembles.log_evidence(),
    )


def _plan(ess_per_walker: float, acceptance: float, most_steps: int) -> tuple[int, int]:
    """Return how many draws each walker needs for this ESS, and how many steps apart to take them.

    An accepted point is independent of the last, so the autocorrelation of the draws is about the
    chance that a walker has not moved between them. Thinning spares ArviZ the repeated draws.
    """
    rejection = min(max(1 - acceptance, 0.01), 0.9)
    thin_by = min(math.ceil(math.log(MOST_REPEATS, rejection)), most_steps)
    # Some points hold a walker longer than others, so thinning gains less than its full power.
    correlation = rejection ** (thin_by**0.7)
    length = math.ceil(ess_per_walker * (1 + correlation) / (1 - correlation))
    return min(length, most_steps // thin_by), thin_by
