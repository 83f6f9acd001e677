"""How the level's movement over time enters a comparison of groups.

The level is fitted to all packs, whatever their group, so its path follows a shop that was visited
in turn. Taking the path off as if it were known would hide that shop. So the path is only the
centre of a prior, from which the comparison may move it again.
"""

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.models.level import Level
from chocobayes.models.level.occasions import ranks

MOST_MODES = 12
LIKELY = 0.5  # the probability of a change from which time may be confused with a group
IN_STEP = 0.7  # the share of the path's variance that the groups must explain


def path_modes(level: Level, lots: Array) -> Floats:
    """Return the main ways in which the path may be wrong, in total sds, with a row for each.

    The path may be scaled as a whole, and each step may be off by as much as the posterior says
    that the level moves there. So a jump leaves the two sides free, and a steady level stays so.
    Where the level's model finds that neighbouring `lots` are alike, what they share is added.
    """
    paths = level.path.draws / np.median(level.draws["sd"])
    walk = np.r_[0, np.mean(np.diff(paths) ** 2, axis=0).cumsum()]
    centre, centring = paths.mean(axis=0), np.eye(len(walk)) - 1 / len(walk)
    covariance = np.minimum.outer(walk, walk) + np.outer(centre, centre)
    place, correlation = ranks(lots)[level.path.first_pack], level.draws["correlation"]
    lags = np.abs(place[:, None] - place)
    shares = (level.draws["lot_sd"] / level.draws["sd"]) ** 2
    for value in np.unique(correlation[correlation > 0]):
        covariance += np.mean(shares * (correlation == value)) * value**lags
    variances, modes = np.linalg.eigh(centring @ covariance @ centring)
    return (modes * np.sqrt(variances.clip(0))).T[:0:-1][:MOST_MODES]


def groups_moved_the_level(level: Level, groups: Array, undated: bool) -> bool:
    """Say whether what passed for a movement over time is better put down to the groups.

    Undated rows that are listed group by group show nothing of time. Otherwise the path must keep
    step with the groups, and come back: a fall that stays may be a shrink. Any wandering path keeps
    step with enough groups in turn, so only one of those that were weighed apart may explain it.
    """
    if undated and np.count_nonzero(np.diff(groups)) == groups.max():
        return True
    path = level.path.with_excursions[0]
    crossings = np.count_nonzero(np.diff(path > (path.min() + path.max()) / 2))
    if crossings < 2:
        return False
    path, apart = path[level.occasion_of_pack], weighed_apart(level.occasion_of_pack, groups)
    sums, packs = np.bincount(groups, path - path.mean()), np.bincount(groups)
    # Each term is a part of the sum of squares between groups. Those weighed apart are taken as
    # two: one of them, and all the others.
    others = (sums[apart].sum() - sums[apart]) ** 2 / (packs[apart].sum() - packs[apart]).clip(1)
    between = sums**2 / packs
    explained = between[~apart].sum() + (between[apart] + others).max(initial=0)
    return bool(explained > IN_STEP * path.var() * len(path))


def weighed_apart(occasions: Array, groups: Array) -> Array:
    """Mark the groups whose span of time overlaps no other group's."""
    first, last = np.full(groups.max() + 1, occasions.max()), np.zeros(groups.max() + 1, int)
    np.minimum.at(first, groups, occasions)
    np.maximum.at(last, groups, occasions)
    return ((first[:, None] <= last) & (first <= last[:, None])).sum(axis=1) == 1
