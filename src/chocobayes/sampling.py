"""The pipeline's sampler, for use from Python."""

import warnings

import numpy as np
from numpy.typing import ArrayLike

from chocobayes.arrays import Parameters
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.sampler import run
from chocobayes.ingest.scale import scale_step as infer_step
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.models.registry import MODELS, model_named

DEFAULTS = AnalysisConfig()


def sample(
    weights: ArrayLike,
    label_weight: float | None = None,
    model: str = MODELS[0].name,
    seed: int = DEFAULTS.seed,
    *,
    scale_step: float | None = None,
) -> Parameters:
    """Draw from the posterior given net `weights` in grams.

    With no `label_weight` the mean's prior is flat. `model` is a name in estimates.csv. The
    `scale_step` in grams is told from the weights unless it is given.

    Returns a mapping from parameter name (`mean`, `sd`, …) to an array shaped
    (ensemble, walker, step), thinned and without warm-up.
    Warns if the chains did not converge.
    """
    values = np.asarray(weights, dtype=float)
    if values.ndim != 1 or not len(values) or not (np.isfinite(values) & (values > 0)).all():
        raise ValueError("weights must be a list of one or more positive, finite numbers")
    for name, value in (("label_weight", label_weight), ("scale_step", scale_step)):
        if value is not None and not 0 < value < np.inf:
            raise ValueError(f"{name} must be a positive number of grams, or None")
    kind, readings = model_named(model), Readings(values, scale_step or infer_step(values))
    if not kind.suits(readings):
        raise ValueError(
            f"the {model} model needs {kind.fewest_packs} packs or more, with at least "
            f"{kind.fewest_distinct} different readings; use model={MODELS[0].name!r}"
        )
    prior = Prior.of(values, label_weight, DEFAULTS.priors)
    chains = run(kind(readings, prior), DEFAULTS.sampler, seed)
    if not chains.converged:
        message = f"emcee did not converge: {chains.diagnostics}"
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return chains.draws
