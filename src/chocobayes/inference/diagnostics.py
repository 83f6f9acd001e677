"""Bulk ESS, tail ESS and R-hat, as defined by Vehtari et al. (2021).

The values are ArviZ's, and the tests hold them to that. ArviZ itself takes several times as long
as sampling the draws does, since it ranks them anew for each statistic and works out every lag.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from scipy.special import ndtri

from chocobayes.arrays import Floats

TAILS = (0.05, 0.95)  # the quantiles whose ESS is the tail's
BLOM = 3 / 8  # the offset that turns ranks into normal scores
DIRECT_LAGS = 128  # about as costly, one by one, as all lags by a Fourier transform


class Diagnostics(NamedTuple):
    ess: float  # of the bulk
    ess_tail: float
    r_hat: float

    def meet(self, ess: float, r_hat: float) -> bool:
        """NaN meets nothing."""
        return self.ess >= ess and self.ess_tail >= ess and self.r_hat <= r_hat


def diagnose(draws: Floats) -> Diagnostics:
    """Of draws shaped (ensemble, walker, step), with an even number of walkers.

    A chain is an ensemble, with its walkers' series one after another, as in the saved files.
    Walkers of one ensemble share a proposal, so they are no independent check on each other.
    """
    halves = draws.reshape(2 * len(draws), -1)
    scores, ordered = _normal_scores(halves)
    if not (np.isfinite(ordered[[0, -1]]).all() and ordered[0] < ordered[-1]):
        return Diagnostics(np.nan, np.nan, np.nan)
    count = len(ordered)
    ess_tail = min(_ess(halves <= ordered[int(tail * (count - 1))]) for tail in TAILS)
    median = (ordered[count // 2 - 1] + ordered[count // 2]) / 2
    folded_scores, _ = _normal_scores(np.abs(halves - median))
    r_hat = np.maximum(_r_hat(scores), _r_hat(folded_scores))
    return Diagnostics(_ess(scores), ess_tail, float(r_hat))


def _normal_scores(chains: Floats) -> tuple[Floats, Floats]:
    """Each draw's rank as a normal score, ties sharing their average rank; and the draws sorted."""
    order = np.argsort(chains, axis=None)
    ordered = chains.take(order)
    bounds = np.flatnonzero(np.concatenate([[True], ordered[1:] != ordered[:-1], [True]]))
    first, last = bounds[:-1], bounds[1:] - 1  # of each run of equal draws
    scores = np.empty(chains.size)
    scores[order] = _scores_by_half_rank(chains.size)[first + last].repeat(np.diff(bounds))
    return scores.reshape(chains.shape), ordered


@lru_cache(maxsize=4)
def _scores_by_half_rank(count: int) -> Floats:
    ranks = 1 + np.arange(2 * count - 1) / 2
    return ndtri((ranks - BLOM) / (count + 1 - 2 * BLOM))


def _r_hat(chains: Floats) -> float:
    _, within, pooled = _variances(chains)
    return (pooled / within) ** 0.5 if within else np.nan


def _ess(chains: Floats) -> float:
    """By Geyer's initial monotone sequence.

    Autocorrelations are summed in pairs of lags, for as long as the pairs are positive, and no pair
    may exceed the one before it.
    """
    offsets, within, pooled = _variances(chains)
    if not pooled:
        return float(chains.size)
    correlations = (1 - (within - lagged) / pooled for lagged in _autocovariances(offsets))
    even, odd = 1.0, next(correlations)
    total, pair = 0.0, np.inf
    for _ in range(1, chains.shape[1] - 3, 2):
        if even + odd <= 0:
            break
        pair = min(pair, even + odd)
        total += pair
        even, odd = next(correlations), next(correlations)
    # Of the pair that ended the sequence, the even lag still counts, as in Stan and ArviZ.
    last = even if even + odd >= 0 else max(even, 0)
    steps_a_draw = max(2 * total - 1 + last, 1 / np.log10(chains.size))
    return float(chains.size / steps_a_draw)


def _variances(chains: Floats) -> tuple[Floats, float, float]:
    """Each draw less its chain's mean; the variance within chains; and that with chains pooled."""
    length = chains.shape[1]
    means = chains.mean(axis=1, keepdims=True)
    offsets = chains - means
    variance = float(np.vdot(offsets, offsets)) / chains.size
    return offsets, variance * length / (length - 1), variance + float(means.var(ddof=1))


def _autocovariances(offsets: Floats) -> Iterator[float]:
    """From lag 1 on, averaged over the chains. A good run needs only the first few."""
    length = offsets.shape[1]
    for lag in range(1, DIRECT_LAGS):
        yield float(np.vecdot(offsets[:, lag:], offsets[:, :-lag]).sum()) / offsets.size
    power = np.abs(np.fft.rfft(offsets, 2 * length)) ** 2
    yield from np.fft.irfft(power.sum(axis=0))[DIRECT_LAGS:length] / offsets.size
