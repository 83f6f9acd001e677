"""Binary segmentation, for the places where a series is too long or too unordered to filter."""

import heapq
from itertools import pairwise

import numpy as np
from scipy.ndimage import median_filter
from scipy.special import betaln

from chocobayes.arrays import Floats

MOST_SPLITS = 32
LEAST_GAIN = 25.0  # in variances, which is a difference of five standard errors
OVER_USUAL_GAIN = 8.0
PLAIN_SDS = 6.0
# These are shares of the weight. Packs with one piece more or less can differ by the larger share,
# so a smaller jump must also lie in an order that chance would hardly give.
LEAST_SHARE, PLAIN_SHARE, RARE_ORDER = 0.03, 0.10, 1e-3
FEWEST_SORTED = 7  # so many moves, all one way, show a list that was sorted by weight


def best_splits(values: Floats, edges: list[int], step: float) -> list[int]:
    """Return further edges at which the mean of the values clearly shifts, best first.

    This is binary segmentation (Scott and Knott 1974), starting from the given edges.
    """
    least = LEAST_GAIN * (np.median(np.diff(values) ** 2) + step**2 / 12)

    def best(start: int, stop: int) -> tuple[float, int, int, int]:
        part, before = values[start:stop], np.arange(1, stop - start)
        gains = (part - part.mean()).cumsum()[:-1] ** 2 / (before * (1 - before / len(part)))
        gains = np.r_[0, gains]
        return -gains.max(), start, start + int(gains.argmax()), stop

    waiting = [best(*pair) for pair in pairwise(edges)]
    if len(waiting) > 1:  # where neighbours are alike, every segment has a split that looks good
        usual = np.median(np.repeat([-split[0] for split in waiting], np.diff(edges)))
        least = max(least, OVER_USUAL_GAIN * usual)
    heapq.heapify(waiting)
    splits: list[int] = []
    while len(splits) < MOST_SPLITS and -waiting[0][0] > least:
        _, start, split, stop = heapq.heappop(waiting)
        splits.append(split)
        heapq.heappush(waiting, best(start, split))
        heapq.heappush(waiting, best(split, stop))
    return splits


def unmistakable_jumps(weights: Floats, step: float) -> list[int]:
    """Return the first row after each jump that is too large to come from the order of picking.

    People tend to pick up the big ones first, so nothing less counts in rows that have no dates.
    """
    moves = np.diff(weights)
    is_sorted = (moves >= 0).all() or (moves <= 0).all()
    if len(weights) < 4 or (is_sorted and np.count_nonzero(moves) >= FEWEST_SORTED):
        return []
    smooth = median_filter(weights, 3, mode="mirror")  # keeps a step, and drops a lone value
    smooth[[0, -1]] = smooth[[1, -2]]
    calm = np.where(np.abs(weights - smooth) > PLAIN_SHARE * smooth, smooth, weights)
    cuts = sorted(best_splits(calm, [0, len(calm)], step))
    while cuts:
        parts = np.split(calm, cuts)
        sizes, means, variances = np.array([(len(p), p.mean(), p.var()) for p in parts]).T
        sd = np.sqrt(sizes @ variances / max(len(calm) - len(parts), 1) + step**2 / 12)
        before, after, gaps = sizes[:-1], sizes[1:], np.abs(np.diff(means))
        by_chance = 2 * (before + after + 1) * np.exp(betaln(before + 1, after + 1))
        least = np.where(by_chance < RARE_ORDER, LEAST_SHARE, PLAIN_SHARE)
        least = np.maximum(least * np.maximum(means[:-1], means[1:]), PLAIN_SDS * sd)
        plain = (gaps >= least) & (np.minimum(before, after) > 1)
        if plain.all():
            break
        del cuts[np.where(plain, np.inf, gaps).argmin()]
    return cuts
