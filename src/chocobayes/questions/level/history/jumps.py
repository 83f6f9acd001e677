"""Jumps that nobody could mistake, where there are no lots to judge a change against.

That is within one lot, and among the undated rows of one file. Their order may only be how a hand
picked the packs up, and a hand takes the big ones first; so nothing less counts there.
"""

import math
from itertools import pairwise

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.questions.level.history.splits import best_splits
from chocobayes.questions.level.history.stretch import Stretch, running_median, tamed

FEWEST_PACKS = 2  # on each side
MOST_JUMPS = 10
FEWEST_SDS = 6.0
# As shares of the weight. Packs with one piece more or less differ by up to the larger share, so
# a jump under that must also be in an order that chance would hardly give.
LEAST_SHARE, PLAIN_SHARE = 0.03, 0.10
RARE_ORDER = 1e-3
FEWEST_SORTED = 7  # moves, all one way, which show a list that was sorted by weight


def find_jumps(packs: Stretch, undated: Array) -> list[int]:
    """The first pack after each jump."""
    later = np.r_[False, np.diff(packs.moments) > 0]
    lot_begins = np.isin(packs.moments, packs.starts)
    unjudged = np.where(later, ~lot_begins, undated)
    if not unjudged[1:].any() or _sorted_by_weight(packs.weights[undated]):
        return []
    # Dated packs of one moment have no order, so give them one that shuffling cannot change.
    weights = packs.weights[np.lexsort((np.where(undated, 0, packs.weights), packs.moments))]
    calm = tamed(weights, running_median(weights), packs.step)
    cuts = best_splits(calm, np.ones(len(calm)), later | undated, MOST_JUMPS)
    while cuts:
        parts = np.split(calm, cuts)
        squares = sum(part.var() * len(part) for part in parts)
        sd = math.sqrt(squares / max(len(calm) - len(parts), 1) + packs.rounding_variance)
        verdicts = [
            (_is_plain(before, after, sd), abs(after.mean() - before.mean()))
            for before, after in pairwise(parts)
        ]
        if min(verdicts)[0]:
            break
        del cuts[verdicts.index(min(verdicts))]
    return [cut for cut in cuts if unjudged[cut]]


def _sorted_by_weight(weights: Floats) -> bool:
    moves = np.diff(weights)
    one_way = (moves >= 0).all() or (moves <= 0).all()
    return bool(one_way and np.count_nonzero(moves) >= FEWEST_SORTED)


def _is_plain(before: Floats, after: Floats, sd: float) -> bool:
    fewer, both = min(len(before), len(after)), len(before) + len(after)
    gap = abs(after.mean() - before.mean())
    if fewer < FEWEST_PACKS or gap < FEWEST_SDS * sd:
        return False
    log_orders = math.lgamma(both + 1) - math.lgamma(fewer + 1) - math.lgamma(both - fewer + 1)
    rare = 2 * math.exp(-log_orders) < RARE_ORDER
    return gap >= (LEAST_SHARE if rare else PLAIN_SHARE) * max(before.mean(), after.mean())
