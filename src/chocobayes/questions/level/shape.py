"""The weight of one more pack: today's level and spread, in the shape that the packs show."""

from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Floats, Parameters, thinned
from chocobayes.config.keys import AnalysisConfig, PriorConfig
from chocobayes.ingest.product import Product
from chocobayes.models.level import Level
from chocobayes.models.predictive import Predictive
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.models.registry import MODELS
from chocobayes.questions.level.check import Check, check
from chocobayes.questions.subsets.fits import Posterior, fit_models

STRONG_EVIDENCE = 20.0  # a Bayes factor (Kass and Raftery 1995)
WIDE_PRIOR = 10.0  # a prior this many sds wide has no say in a shape


class Shape(NamedTuple):
    """The predictive distribution of a usual pack from a new lot, and how well it fits."""

    predictive: Predictive
    check: Check
    converged: bool  # whether emcee did, in the fits that the choice of shape rests on
    is_fallback: bool  # it is normal only because no other shape's fit converged

    @property
    def name(self) -> str:
        """The name of the model that was chosen, such as `normal` or `skewed`."""
        return self.predictive.model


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
    posteriors, shapes = on_all_packs, []
    if any(kind.suits(readings) for kind in others):
        if has_moved or not usual.all() or _has_a_say(posteriors[0].model.prior, readings):
            prior = Prior.of(readings.weights, None, PriorConfig())
            posteriors = fit_models(readings, prior, config)
        shapes = posteriors[1:]

    def predictives(means: Floats) -> dict[str, Predictive]:
        draws = {"mean": means, "sd": level.draws["sd"]}
        placing = _placing(draws, readings) if shapes else {}
        found = {normal.name: Predictive(normal.name, draws)}
        for shape in shapes:
            name, own = shape.model.name, thinned(shape.chains.draws, len(means))
            found[name] = Predictive(name, own | placing)
        return found

    # The check is of the shape alone, so it leaves out the doubt about where the level has gone.
    means = level.draws["mean"]
    checked = predictives(np.full_like(means, readings.mean) if has_moved else means)
    lot_sizes = np.bincount(product.lots.codes[usual])
    lot_share = float(np.mean((level.draws["lot_sd"] / level.draws["sd"]) ** 2))
    return Shape(
        predictive=predictives(means)[choose(posteriors[0], *shapes)],
        check=check(readings, lot_sizes, lot_share, list(checked.values())),
        converged=all(posterior.fit.converged for posterior in posteriors),
        is_fallback=bool(shapes) and not any(shape.fit.converged for shape in shapes),
    )


def choose(normal: Posterior, *others: Posterior) -> str:
    """Name the normal model, unless the evidence for another that converged is strong."""
    # The models share their prior on the mean, so the Bayes factor stands even where that is flat.
    needed = normal.chains.log_evidence + np.log(STRONG_EVIDENCE)
    better = [o.chains for o in others if o.fit.converged and o.chains.log_evidence >= needed]
    return max(better, key=lambda chains: chains.log_evidence, default=normal.chains).model


def _placing(draws: Parameters, readings: Readings) -> Parameters:
    """Return how far each draw of the level and the spread shifts and widens a shape.

    A shape is fitted as if the packs were independent, and already holds the doubt that such packs
    leave. Only the doubt that lots and time add is put on top: more would blur a firm lower edge.
    """
    means, sds = draws["mean"], draws["sd"]
    centre, of_independent_packs = np.median(means), np.mean(sds**2) / readings.n
    added = np.sqrt(1 - of_independent_packs / max(means.var(), of_independent_packs))
    variance = max(readings.sd**2 - readings.rounding_variance, readings.sd**2 / 2)
    widening = (sds / min(np.median(sds), variance**0.5)) ** added
    return {
        "shift": centre + added * (means - centre) - widening * readings.mean,
        "widening": widening,
    }


def _has_a_say(prior: Prior, readings: Readings) -> bool:
    narrow = min(prior.mean_sd, prior.sd_max) < WIDE_PRIOR * readings.sd
    return narrow or abs(prior.centre - readings.mean) > prior.mean_sd
