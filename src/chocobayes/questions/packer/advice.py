"""Whether to ship, recheck or hold each lot, and why."""

from typing import Literal

import numpy as np
from scipy.special import ndtri

from chocobayes.arrays import Array, Floats
from chocobayes.config.tolerance import is_under
from chocobayes.ingest.product import Product
from chocobayes.models.level import Level
from chocobayes.questions.lots.fit import Lots

SAFE, LOST = 0.95, 0.5  # chances of passing

Advice = Literal["hold", "recheck", "ship"]
# Each reason with its advice. A lot gets the first reason that is true of it.
ADVICE: dict[str, Advice] = {
    "forbidden pack": "hold",  # a pack was under the weight that none may be under
    "fails": "hold",
    "surely light": "hold",  # its mean is under the label with the probability `SAFE`
    "light average": "recheck",  # the packs weighed average less than the label
    "at risk": "recheck",
    "light spell": "recheck",  # the level moved during the lot, and was under the label for a time
    "erratic": "recheck",  # its packs vary much more than usual, and some are under the label
    "passes": "ship",
}


def find_reasons(
    product: Product, level: Level, lots: Lots, chance: Floats, forbidden: Array, least_mean: float
) -> Array:
    """Return each lot's reason, as a key of `ADVICE`.

    `forbidden` counts its packs that no lot may hold, and `least_mean` is what the rules ask of its
    average: the label, or 0 where they ask nothing.
    """
    lot, made_at = product.lots.pruned().codes, level.path.with_excursions[0]
    light = np.bincount(lot, (made_at < least_mean)[level.occasion_of_pack])
    holds = [
        forbidden > 0,
        chance < LOST,
        is_under(lots.mean + ndtri(SAFE) * lots.error, least_mean),
        is_under(lots.average, least_mean),
        chance < SAFE,
        (light > 0) & (light < lots.n),
        lots.erratic & (np.bincount(lot, is_under(product.weights, product.label or 0)) > 0),
        np.ones(len(chance), bool),
    ]
    return np.array(list(ADVICE))[np.argmax(holds, axis=0)]
