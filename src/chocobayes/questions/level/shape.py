"""The weight of one more pack: today's level and spread, in the shape that the packs show."""

from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Floats, Parameters, thinned
from chocobayes.config.keys import AnalysisConfig, PriorConfig
from chocobayes.ingest.product import Product
from chocobayes.models.level import Level
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.models.registry import MODELS
from chocobayes.questions.level.choice import Check, Choice, check, choose
from chocobayes.questions.subsets.fits import Posterior, fit_models
from chocobayes.questions.subsets.predictive import Predictive

WIDE_PRIOR = 10.0  # a prior this many sds wide has no say in a shape


class Shape(NamedTuple):
    """The predictive distribution of a pack from a new lot, with how it was chosen and checked."""

    choice: Choice
    predictive: Predictive
    check: Check
    converged: bool  # whether emcee did, in the fits that the choice rests on


def fit_shape(
    product: Product,
    level: Level,
    has_moved: bool,
    on_all_packs: list[Posterior],
    config: AnalysisConfig,
) -> Shape:
    """Fit each shape to the usual packs, after taking out the level's path if it `has_moved`.

    `on_all_packs` are the independent-packs fits, which are reused where they are the same fits.
    """
    usual = level.usual
    path = level.path.with_excursions[0][level.occasion_of_pack]
    to_today = level.mean.estimate - path if has_moved else 0
    readings = Readings((product.weights + to_today)[usual], product.steps[usual])
    normal, *others = MODELS
    posteriors = on_all_packs
    if all(objections := [kind.objection(readings) for kind in others]):
        choice, shapes = Choice(normal.name, objections[-1] or "weak evidence"), []
    else:
        if has_moved or not usual.all() or _has_a_say(posteriors[0].model.prior, readings):
            posteriors = fit_models(
                readings, Prior.of(readings.weights, None, PriorConfig()), config
            )
        choice, shapes = choose(*posteriors), posteriors[1:]

    def predictives(means: Floats) -> dict[str, Predictive]:
        draws = {"mean": means, "sd": level.draws["sd"]}
        placing = _placing(draws, readings) if shapes else {}
        found = [Predictive(normal.name, draws)]
        for shape in shapes:
            found.append(
                Predictive(shape.model.name, thinned(shape.chains.draws, len(means)) | placing)
            )
        return {predictive.model: predictive for predictive in found}

    # The check is of the shape alone, so it leaves out the doubt about where the level has gone.
    means = level.draws["mean"]
    checked = predictives(np.full_like(means, readings.mean) if has_moved else means)
    lot_sizes = np.bincount(product.lots.codes[usual])
    lot_share = float(np.mean((level.draws["lot_sd"] / level.draws["sd"]) ** 2))
    return Shape(
        choice=choice,
        predictive=predictives(means)[choice.model],
        check=check(readings, lot_sizes, lot_share, list(checked.values())),
        converged=all(posterior.fit.converged for posterior in posteriors),
    )


def _placing(draws: Parameters, readings: Readings) -> Parameters:
    """Return how far each draw of the level and the spread moves and stretches a shape.

    A shape is fitted as if the packs were independent, and already holds the doubt that such packs
    leave. Only the doubt that lots and time add is put on top: more would blur a firm lower edge.
    """
    means, sds = draws["mean"], draws["sd"]
    centre, of_independent_packs = np.median(means), np.mean(sds**2) / readings.n
    added = np.sqrt(1 - of_independent_packs / max(means.var(), of_independent_packs))
    variance = max(readings.sd**2 - readings.rounding_variance, readings.sd**2 / 2)
    stretch = (sds / min(np.median(sds), variance**0.5)) ** added
    return {
        "shift": centre + added * (means - centre) - stretch * readings.mean,
        "stretch": stretch,
    }


def _has_a_say(prior: Prior, readings: Readings) -> bool:
    narrow = min(prior.mean_sd, prior.sd_max) < WIDE_PRIOR * readings.sd
    return narrow or abs(prior.centre - readings.mean) > prior.mean_sd
