"""Today's level of any series of readings in lots, be they weights or counts of pieces."""

from dataclasses import dataclass, replace

import numpy as np

from chocobayes.arrays import Array, Parameters, thinned
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.sampler import Chains, run
from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.lot_series import LotSeries
from chocobayes.models.lots import Lots
from chocobayes.questions.level.history.record import History
from chocobayes.questions.level.history.trace import trace_history

DRAWS = 2000


@dataclass(frozen=True)
class Level:
    """The readings are taken as they stand: rounding and the tare are left to the caller."""

    history: History
    model: Lots
    chains: Chains
    basis: Array  # the positions of the packs that were fitted

    @property
    def draws(self) -> Parameters:
        return thinned(self.chains.draws, DRAWS)


def model_level(
    product: Product, prior: AnswerPrior, config: AnalysisConfig
) -> tuple[History, Lots, Array]:
    """The history, the model of today's level, and the positions of the packs that it rests on."""
    history, era = trace_history(product, prior, config.find_changes)
    packs = era.packs
    # One reading's worth of rounding keeps equal readings from proving that the sd is zero.
    series = LotSeries.of(packs.weights, packs.lots, era.edges, packs.rounding_variance)
    return history, Lots(series, era.courses, prior), packs.positions


def fit_level(product: Product, prior: AnswerPrior, config: AnalysisConfig) -> Level:
    history, model, basis = model_level(product, prior, config)
    chains = run(model, config.sampler, config.seed)
    if history.changes:  # so that a change is told as ending where the answer is
        today = float(np.median(chains.draws["mean"]))
        history = replace(
            history,
            levels=[*history.levels[:-1], history.levels[-1]._replace(mean=today)],
            changes=[*history.changes[:-1], history.changes[-1]._replace(after=today)],
        )
    return Level(history, model, chains, basis)
