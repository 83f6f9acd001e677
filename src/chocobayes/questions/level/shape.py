"""One more pack from a new lot: the lots' level and spread, in the shape that the packs show."""

import numpy as np

from chocobayes.arrays import Parameters, thinned
from chocobayes.config.keys import AnalysisConfig, PriorConfig
from chocobayes.ingest.product import Product
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.models.registry import MODELS
from chocobayes.questions.level.choice import Choice, choose
from chocobayes.questions.level.series import DRAWS, Level
from chocobayes.questions.subsets.fits import Posterior, fit_models
from chocobayes.questions.subsets.predictive import Predictive

LEVEL_PRIOR = 10.0  # a prior this many sds wide has no say in a shape


def predict(
    product: Product,
    level: Level,
    draws: Parameters,
    on_all_packs: list[Posterior],
    config: AnalysisConfig,
) -> tuple[Choice, dict[str, Predictive]]:
    """The shape that answers, and the predictive of each. `on_all_packs` are the article's fits."""
    means = np.array([span.mean for span in level.history.levels])
    to_today = (means[-1] - means)[level.history.level_of_pack[level.basis]]
    readings = Readings(product.weights[level.basis] + to_today, product.steps[level.basis])
    plain, *others = MODELS
    predictives = {plain.name: Predictive(plain.name, {k: draws[k] for k in ("mean", "sd")})}
    objections = [kind.objection(readings) for kind in others]
    if all(objections):
        return Choice(plain.name, objections[-1] or "weak evidence"), predictives

    posteriors = on_all_packs
    same_packs = readings.n == len(product.weights) and not to_today.any()
    if not (same_packs and _has_no_say(posteriors[0].model.prior, readings)):
        posteriors = fit_models(readings, Prior.of(readings.weights, None, PriorConfig()), config)
    placing = _placing(level, draws, readings)
    for other in posteriors[1:]:
        shape = thinned(other.chains.draws, len(draws["sd"]))
        predictives[other.model.name] = Predictive(other.model.name, shape | placing)
    return choose(*posteriors), predictives


def _placing(level: Level, draws: Parameters, readings: Readings) -> Parameters:
    """How far each draw of the level and the spread moves and stretches a shape.

    A shape is fitted as if the packs were independent, and already holds the doubt that such packs
    leave. Only what lots and changes add is put on top: more would blur a firm lower edge.
    """
    sampled = level.draws
    centre, scale = thinned(level.model.level_given(level.chains.coordinates), DRAWS).values()
    added = np.sqrt(np.maximum(1 - sampled["sd"] ** 2 / (readings.n * scale**2), 0))
    mean = draws["mean"] - (1 - added) * (sampled["mean"] - centre)
    variance = max(readings.sd**2 - readings.rounding_variance, readings.sd**2 / 2)
    stretch = (draws["sd"] / (variance * readings.n / (readings.n - 1)) ** 0.5) ** added
    return {"shift": mean - stretch * readings.mean, "stretch": stretch}


def _has_no_say(prior: Prior, readings: Readings) -> bool:
    wide = min(prior.mean_sd, prior.sd_max) >= LEVEL_PRIOR * readings.sd
    return wide and abs(prior.centre - readings.mean) <= prior.mean_sd
