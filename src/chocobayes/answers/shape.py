"""One more pack from a new lot: the lots' level and spread, in the shape that the packs show."""

import numpy as np

from chocobayes.answers.choice import Choice, choose
from chocobayes.answers.fits import Posterior, fit_models
from chocobayes.answers.level import Level
from chocobayes.answers.predictive import Predictive
from chocobayes.arrays import Parameters, thinned
from chocobayes.config import AnalysisConfig, PriorConfig
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.models.registry import MODELS
from chocobayes.packs.product import Product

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
    # A shape is fitted as if the packs were independent. Each draw of it is then moved and
    # stretched as a draw of the level and spread differs from the packs' own average and sd.
    sd = max(readings.sd**2 - readings.rounding_variance, readings.sd**2 / 2) ** 0.5
    stretch = draws["sd"] / (sd * (readings.n / (readings.n - 1)) ** 0.5)
    placing = {"shift": draws["mean"] - stretch * readings.mean, "stretch": stretch}
    for other in posteriors[1:]:
        shape = thinned(other.chains.draws, len(stretch))
        predictives[other.model.name] = Predictive(other.model.name, shape | placing)
    return choose(*posteriors), predictives


def _has_no_say(prior: Prior, readings: Readings) -> bool:
    wide = min(prior.mean_sd, prior.sd_max) >= LEVEL_PRIOR * readings.sd
    return wide and abs(prior.centre - readings.mean) <= prior.mean_sd
