"""Rank-normalised ESS and R-hat (Vehtari et al. 2021) for ensembles of walkers."""

from functools import lru_cache

import numpy as np
from arviz_stats.base import array_stats
from scipy.special import ndtri

from chocobayes.arrays import Floats


def diagnose(draws: Floats) -> tuple[float, float]:
    """ESS and R-hat of draws shaped (ensemble, walker, step).

    The ESS follows each walker's own series. R-hat compares the early and late halves of whole
    ensembles, because walkers of one ensemble share a proposal and are not independent checks.
    """
    ensembles, _, steps = draws.shape
    # ArviZ would rank the draws anew for each of its three statistics, at more than the cost
    # of sampling them.
    scores = np.empty(draws.shape)
    scores.ravel()[np.argsort(draws, axis=None)] = _normal_scores(draws.size)
    ess = array_stats.ess(scores.reshape(-1, steps), method="mean")
    in_time = scores.mT.reshape(ensembles, -1)
    r_hat = array_stats.rhat(np.stack([in_time, np.abs(in_time)]), method="split").max()
    return float(ess), float(r_hat)


@lru_cache(maxsize=4)
def _normal_scores(count: int) -> Floats:
    return ndtri((np.arange(count) + 5 / 8) / (count + 1 / 4))
