"""How usual lots and their packs vary, for judging one lot and for setting a filler."""

from dataclasses import replace
from typing import NamedTuple, Self

import numpy as np

from chocobayes.arrays import Array, Floats, Parameters, thinned
from chocobayes.config.keys import AnalysisConfig
from chocobayes.ingest.product import Product
from chocobayes.models.readings import Readings
from chocobayes.questions.level.corrections import unrounded
from chocobayes.questions.level.fit import Answer
from chocobayes.questions.level.series import DRAWS, fit_level


class Spreads(NamedTuple):
    """Joint draws."""

    lot_sd: Floats
    pack_sd: Floats

    @classmethod
    def of(cls, draws: Parameters) -> Self:
        """Given that lots differ at all.

        The answers allow that lots are exactly alike. No line's are, and a filler set by that would
        leave them no room. Such draws keep their total, and split it as the others do.
        """
        lot_sd, pack_sd = draws["lot_sd"], draws["pack_sd"]
        total, differ = np.hypot(lot_sd, pack_sd), lot_sd > 0
        if not differ.any():
            return cls(lot_sd, pack_sd)
        shares = lot_sd / total
        shares[~differ] = np.resize(shares[differ], np.count_nonzero(~differ))
        return cls(total * shares, total * np.sqrt(1 - shares**2))

    @classmethod
    def refitted(
        cls, product: Product, moves: Floats, answer: Answer, config: AnalysisConfig
    ) -> Self:
        """With each pack's weight moved by so much."""
        moved = replace(product, weights=product.weights + moves)
        level = fit_level(moved, answer.prior, config)
        readings = Readings(product.weights[level.basis], product.steps[level.basis])
        return cls.of(thinned(unrounded(level.chains, readings, answer.prior, config).draws, DRAWS))

    def own_weight(self, n: Array) -> Floats:
        """How far a lot's estimate goes from its level towards the average of its `n` packs."""
        return self.lot_sd**2 / (self.lot_sd**2 + self.pack_sd**2 / n)
