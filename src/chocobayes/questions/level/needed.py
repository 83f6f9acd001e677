"""How much more weighing would pin the mean down."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from chocobayes.arrays import Floats, Parameters
from chocobayes.inference.interval import Interval, tails

FEWEST_PACKS = 3  # to show how packs scatter
MORE_FOR_T = 50.0  # a t interval never needs this many more than a normal one


class Needed(NamedTuple):
    """More packs, in so many more lots like those so far. None where that cannot be told."""

    packs: int | None
    lots: int | None
    same_lots_would_do: bool


def find_needed(
    mean: Interval,
    draws: Parameters,
    sizes: tuple[int, int],
    precision: float,
    fixed_reach: float,
    mass: float,
) -> Needed:
    """`sizes` are the packs and lots so far, and `fixed_reach` what no weighing takes off ±."""
    (packs, lots), reach, upper = sizes, mean.width / 2, tails(mass)[1]
    if reach <= precision:
        return Needed(0, 0 if lots > 1 else None, True)
    if packs < FEWEST_PACKS or fixed_reach >= precision:
        return Needed(None, None, lots == 1)
    room = precision**2 - fixed_reach**2
    if lots == 1:
        return Needed(_more(packs, draws["pack_sd"] ** 2, room, upper), None, True)
    # Lots that follow each other count as fewer.
    alike = (1 + draws["correlation"]) / (1 - draws["correlation"])
    of_lots = draws["lot_sd"] ** 2 * alike
    more = _more(lots, of_lots + draws["pack_sd"] ** 2 * lots / packs, room, upper)
    # Endless packs from the same lots would leave the lots' own scatter.
    floor = np.median(of_lots) / lots * stdtrit(lots, upper) ** 2
    return Needed(math.ceil(more * packs / lots), more, bool(floor < room))


def _more(so_far: int, variances: Floats, room: float, upper: float) -> int:
    """More lots, or packs, each with this variance, for a t interval whose reach² is `room`."""
    variance = float(np.median(variances))
    totals = max(so_far + 1, int(variance * ndtri(upper) ** 2 / room)) + np.arange(MORE_FOR_T)
    enough = variance * stdtrit(totals - 1, upper) ** 2 <= room * totals
    return int(totals[enough.argmax()]) - so_far
