"""Whether whole pieces split the weights of packs into clusters."""

from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Floats

GAP = 2.5  # sds between neighbouring counts; under 2, two normal curves add up to a single hump
FEWEST_IN_ONE, FEWEST_IN_ALL, LEAST_SHARE = 3, 10, 0.8  # of the packs


class Cluster(NamedTuple):
    """The packs that hold the same number of pieces, with their average weight."""

    pieces: float
    packs: int
    weight: float


def find_clusters(counts: Floats, weights: Floats) -> list[Cluster]:
    """List the clusters, if most packs are in one and each piece more makes a heavier one."""
    values, codes, packs = np.unique(counts, return_inverse=True, return_counts=True)
    means = np.bincount(codes, weights) / packs
    full = (packs >= FEWEST_IN_ONE) & (values > 0)
    inside = full[codes]
    if full.sum() < 2 or inside.sum() < max(FEWEST_IN_ALL, LEAST_SHARE * len(counts)):
        return []
    sd = (weights - means[codes])[inside].std(ddof=full.sum())
    if np.diff(means[full]).min() <= GAP * sd or not np.ptp(weights[inside]):
        return []
    return list(map(Cluster, values[full].tolist(), packs[full].tolist(), means[full].tolist()))
