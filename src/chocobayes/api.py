"""The pipeline's sampler, for use from Python."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from chocobayes.arrays import Parameters
from chocobayes.config import AnalysisConfig
from chocobayes.inference.sampler import run
from chocobayes.models.normal import Normal
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.models.skewed import FEWEST_DISTINCT, FEWEST_PACKS, Skewed, can_show_shape
from chocobayes.packs.scale import scale_step as infer_step

DEFAULTS = AnalysisConfig()


def sample(
    weights: ArrayLike,
    label_weight: float | None = 28,
    model: str = "normal",
    seed: int = DEFAULTS.seed,
    *,
    scale_step: float | None = None,
) -> Parameters:
    """Draw from the posterior given net `weights` in grams.

    `model` is "normal" or "skewed". With `label_weight=None` the mean's prior is flat. The
    `scale_step` in grams is told from the weights unless it is given.

    Returns a mapping from parameter name (`mean`, `sd`, …) to an array shaped
    (ensemble, walker, step), warm-up removed. Warns if the chains did not converge.
    """
    values = np.asarray(weights, dtype=float)
    if values.ndim != 1 or not len(values) or not (np.isfinite(values) & (values > 0)).all():
        raise ValueError("weights must be a list of one or more positive, finite numbers")
    for name, value in (("label_weight", label_weight), ("scale_step", scale_step)):
        if value is not None and not 0 < value < np.inf:
            raise ValueError(f"{name} must be a positive number of grams, or None")
    if model not in (Normal.name, Skewed.name):
        raise ValueError(f"model must be 'normal' or 'skewed', not {model!r}")
    readings = Readings(values, scale_step or infer_step(values))
    if model == Skewed.name and not can_show_shape(readings):
        raise ValueError(
            f"the skewed model needs {FEWEST_PACKS} packs or more, with at least "
            f"{FEWEST_DISTINCT} different readings; use model='normal'"
        )
    kind = Skewed if model == Skewed.name else Normal
    prior = Prior.of(values, label_weight, DEFAULTS.priors)
    chains = run(kind(readings, prior), DEFAULTS.sampler, seed)
    if not chains.converged:
        message = f"emcee did not converge: ESS {chains.ess}, R-hat {chains.r_hat}"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return chains.draws
