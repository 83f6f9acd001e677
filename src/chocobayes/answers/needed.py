"""How much more weighing would pin the mean down."""

import math
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

from chocobayes.arrays import Parameters
from chocobayes.inference.interval import Interval, tails

FEWEST_PACKS = 3  # to show how packs scatter
PRIOR_FREEDOM = 1  # the prior on the spread is worth about this many more lots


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
    room, shrinking = precision**2 - fixed_reach**2, reach**2 - fixed_reach**2
    # The interval narrows with the root of the number of lots (or, in one lot, of packs), and a
    # little more as their scatter becomes known.
    units = lots if lots > 1 else packs
    scatter = shrinking * units / stdtrit(units - 1 + PRIOR_FREEDOM, upper) ** 2
    totals = max(units + 1, int(scatter * ndtri(upper) ** 2 / room)) + np.arange(50.0)
    enough = scatter * stdtrit(totals - 1 + PRIOR_FREEDOM, upper) ** 2 <= room * totals
    more = int(totals[enough.argmax()]) - units
    if lots == 1:
        return Needed(more, None, True)
    # Endless packs from the same lots would leave the lots' own scatter. Lots that follow each
    # other count as fewer.
    alike = (1 + draws["correlation"]) / (1 - draws["correlation"])
    errors = draws["lot_sd"] * np.sqrt(np.minimum(alike / lots, 1))
    scores = ndtri((np.arange(len(errors)) % 20 + 0.5) / 40 + 0.5)  # sizes of a normal error
    floor = np.quantile(errors * scores, mass)
    return Needed(math.ceil(more * packs / lots), more, bool(floor**2 < room))
