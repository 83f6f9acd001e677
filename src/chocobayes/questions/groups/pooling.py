"""The prior on how far groups differ, and drawing from a table of hypotheses.

It pools the groups partially, after Gelman (2006), "Prior distributions for variance parameters in
hierarchical models". That is what keeps chance from crowning one group among many.
"""

import numpy as np

from chocobayes.arrays import Array, Floats, midpoints

DRAWS = 4000
# The sd among groups is half-Cauchy. For amounts it is in sds of one pack, for rates in log odds.
TYPICAL_SPREAD = 0.4
SPREADS = np.geomspace(1e-3, 1e2, 28)
_density = SPREADS / (TYPICAL_SPREAD**2 + SPREADS**2)  # of the log, as the nodes are even in that
LOG_SPREAD_PRIOR = np.log(_density / _density.sum())
# One group may lie further out than that, by a normal step with one of these sds. Otherwise
# nineteen equal shops would drag a twentieth, truly different one in among them.
ODD_STEPS = np.array([0.7, 3.0])
ODD_CHANCE = 0.3


def with_odd_groups(log_none: Floats, log_factors: Floats) -> Floats:
    """Return log weights with a new last axis: no odd group, then each step of each group.

    `log_none` is the log weight with no odd group, and `log_factors`, shaped (…, step, group),
    are the log Bayes factors against that.
    """
    factors = log_factors.reshape(*log_none.shape, -1)
    odds = ODD_CHANCE / (1 - ODD_CHANCE) / factors.shape[-1]
    none = log_none[..., None]
    return np.concatenate([none, none + np.log(odds) + factors], axis=-1)


def odd_steps(hypotheses: Array, groups: int) -> Floats:
    """Return each group's step under some positions on that axis: 0 for all but the odd one."""
    table = np.kron(ODD_STEPS[:, None], np.eye(groups))
    return np.vstack([np.zeros(groups), table])[hypotheses]


def choose(log_weights: Floats, count: int) -> tuple[Array, ...]:
    """Pick indices into a table in proportion to its weights, by systematic sampling."""
    cumulative = np.exp(log_weights - log_weights.max()).cumsum()
    chosen = np.searchsorted(cumulative, midpoints(count) * cumulative[-1])
    return np.unravel_index(chosen, log_weights.shape)
