"""From the level of a scale's readings to what the packs hold: rounding, and a shared tare."""

from dataclasses import replace

import numpy as np
from scipy.special import ndtr

from chocobayes.arrays import Floats, Parameters
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.diagnostics import diagnose
from chocobayes.inference.sampler import Chains, run
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.readings import Readings
from chocobayes.models.registry import MODELS

# Readings with an sd under this many scale steps are biased by where the steps happen to lie.
# Above it, rounding only adds step²/12 to their variance (Sheppard).
COARSE_SD = 0.6
LEAST_VARIANCE_LEFT = 0.25  # share of a draw's, which that correction may not go below
CELLS = np.arange(-5, 6)  # scale steps around the mean, enough for an sd of up to one step


def unrounded(
    chains: Chains, readings: Readings, prior: AnswerPrior, config: AnalysisConfig
) -> Chains:
    """`readings` are those of today's level."""
    if not readings.coarse:
        return chains
    draws, step = chains.draws, float(np.median(readings.steps))
    if readings.sd >= COARSE_SD * step:
        variance = draws["pack_sd"] ** 2
        pack_sd = np.maximum(variance - step**2 / 12, LEAST_VARIANCE_LEFT * variance) ** 0.5
        return _with(chains, {"pack_sd": pack_sd, "sd": np.hypot(pack_sd, draws["lot_sd"])})
    # The exact likelihood of the readings says how far their average may be from the true one.
    exact = run(MODELS[0](readings, prior), config.sampler, config.seed)
    rng = np.random.default_rng(config.seed)
    picks = rng.integers(exact.draws["sd"].size, size=draws["sd"].shape)
    true = {name: values.ravel()[picks] for name, values in exact.draws.items()}
    bias = _rounding_bias(true["mean"], true["sd"], float(readings.weights.min()), step)
    spreads = {name: draws[name] * true["sd"] / draws["sd"] for name in ("sd", "lot_sd", "pack_sd")}
    corrected = _with(chains, {"mean": draws["mean"] - bias, **spreads})
    return replace(corrected, converged=chains.converged and exact.converged)


def tare_error(empties: tuple[float, ...]) -> float:
    """The standard error of their average. One tare alone is taken as exact."""
    return float(np.std(empties, ddof=1) / len(empties) ** 0.5) if len(empties) > 1 else 0.0


def with_tare_doubt(chains: Chains, error: float, empties: int, seed: int) -> Chains:
    if not error:
        return chains
    means = chains.draws["mean"]
    noise = np.random.default_rng([seed, empties]).standard_t(empties - 1, means.shape)
    return _with(chains, {"mean": means + error * noise})


def _rounding_bias(mean: Floats, sd: Floats, reading: float, step: float) -> Floats:
    """The average reading less the mean, for normal packs on a scale that can show `reading`."""
    nearest = reading + step * np.round((mean - reading) / step)
    offsets = (nearest - mean)[..., None] + step * CELLS
    shares = ndtr((offsets + step / 2) / sd[..., None]) - ndtr((offsets - step / 2) / sd[..., None])
    return np.where(sd < step, (shares * offsets).sum(axis=-1), 0)


def _with(chains: Chains, changed: Parameters) -> Chains:
    """The diagnostics stay those of the draws that are saved."""
    checks = {name: diagnose(changed[name]) for name in chains.diagnostics if name in changed}
    return replace(chains, draws=chains.draws | changed, diagnostics=chains.diagnostics | checks)
