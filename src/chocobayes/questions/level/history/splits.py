"""Where a series is best split into steady parts, by least squares."""

from functools import cache
from itertools import pairwise

import numpy as np

from chocobayes.arrays import Array, Floats


def best_splits(means: Floats, counts: Array, allowed: Array, most: int) -> list[int]:
    """Up to `most` places, found one by one. `allowed` tells for each item if a part may begin."""
    sizes = np.r_[0, counts.cumsum()]
    totals = np.r_[0, ((means - means.mean()) * counts).cumsum()]

    @cache
    def best(start: int, stop: int) -> tuple[float, int]:
        """The most that one split takes off this part's sum of squares, and its place."""
        places = start + 1 + np.flatnonzero(allowed[start + 1 : stop])
        if not len(places):
            return 0.0, start
        size, before = sizes[stop] - sizes[start], sizes[places] - sizes[start]
        excess = totals[places] - totals[start] - (totals[stop] - totals[start]) * before / size
        gains = excess**2 / (before * (1 - before / size))
        return float(gains.max()), int(places[gains.argmax()])

    edges = [0, len(means)]
    for _ in range(most):
        gain, place = max(best(*part) for part in pairwise(edges))
        if gain <= 0:
            break
        edges = sorted([*edges, place])
    return edges[1:-1]
