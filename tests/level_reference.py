"""The level model once more, written from docs/answers.md and sharing no code with the package.

It draws histories from the prior, builds the whole covariance matrix of the lots' means for each,
and weighs them by their likelihood. That is slow, and suits up to about a dozen lots.
"""

from typing import NamedTuple

import numpy as np
from scipy import stats
from scipy.special import ndtr, softmax

# Probability, drift, wander, and correlation between lots.
MOTIONS = np.array(
    [
        (0.50, 0, 0, 0),
        (0.20, 0, 0, 0.65),
        (0.20, 2, 0, 0),
        (0.02, 10, 0, 0),
        (0.06, 0, 2, 0),
        (0.02, 0, 8, 0),
    ]
)


class Reference(NamedTuple):
    """Weighted histories, each with one sd drawn given it, and the normal level at every lot."""

    weights: np.ndarray
    centres: np.ndarray
    scales: np.ndarray
    sd: np.ndarray
    share: np.ndarray
    in_excursion: np.ndarray

    def cdf(self, values, lot=-1):
        """Return the probability that the level at a lot was under each value."""
        scores = (np.asarray(values)[:, None] - self.centres[:, lot]) / self.scales[:, lot]
        return ndtr(scores) @ self.weights


def _histories(days, adjusted, count, rng):
    """Return covariances of the level and of the passing part, in units of the total variance."""
    lots, gaps = len(days), np.diff(days)
    ticks = np.r_[0, np.minimum(gaps / np.median(gaps), 20)]
    mean_gap = ticks[1:].mean()
    record = mean_gap * max(lots - 1, 20)
    _, drift, wander, correlation = MOTIONS[rng.choice(len(MOTIONS), count, p=MOTIONS[:, 0])].T
    steps = np.outer(wander**2, ticks / record)  # the variance that the level gains at each lot
    slopes, passing = np.zeros((2, count, lots))  # the variances of those born at each lot
    slopes[:, 0] = (drift / record) ** 2
    slope_of, excursion_of = np.zeros((count, lots), int), np.full((count, lots), -1)
    for t in range(lots):
        part = (ticks[t] + mean_gap) / (2 * record) if t else 0
        jump = 20 if adjusted[t] else 0.25 * part + (0.1 * gaps[t - 1] / 365 if t else 0)
        odds = np.array([1, jump, 0.2 * part, 0.02])
        event = rng.choice(4, count, p=odds / odds.sum())
        if t:
            born = excursion_of[:, t - 1]
            stays = np.array([0.6, 0.5, 0.4, 0.05, 0.7])[(t - 1 - born).clip(0, 4)] * (t > 1)
            ends = (born >= 0) & (rng.random(count) > stays * np.exp(-gaps[t - 1] / 100))
            event[ends] = 0
            excursion_of[:, t], slope_of[:, t] = np.where(ends, -1, born), slope_of[:, t - 1]
        steps[:, t] += (event == 1) * rng.choice([1.5, 6, 25], count, p=[0.5, 0.3, 0.2]) ** 2
        sizes = [3 / record, 0.3 / ticks[1:][-20:].mean(), 1]
        slopes[:, t] += (event == 2) * rng.choice(sizes, count, p=[0.35, 0.55, 0.1]) ** 2
        passing[:, t] = (event == 3) * rng.choice([3, 8, 25], count, p=[0.5, 0.35, 0.15]) ** 2
        slope_of[event == 2, t], excursion_of[event == 3, t] = t, t

    def spread(loadings, variances):
        return (loadings * variances[:, None]) @ np.swapaxes(loadings, -1, -2)

    order = np.arange(lots)
    climbed = (ticks[:, None] * (slope_of[..., None] == order)).cumsum(axis=1)
    level = spread(np.tri(lots), steps) + spread(climbed, slopes)
    share = rng.random(count) * (rng.random(count) < 0.5)
    of_lots = share[:, None, None] * correlation[:, None, None] ** np.abs(order - order[:, None])
    excursions = spread(1.0 * (excursion_of[..., None] == order), passing)
    return level, of_lots + excursions, share, excursion_of[:, -1] >= 0


def reference_posterior(product, count, rng):
    """Weigh so many histories, for a labelled product with one lot on each of its dates."""
    weights, lots = product.weights, product.lots.codes
    sizes, first = np.bincount(lots), np.unique(lots, return_index=True)[1]
    means = np.bincount(lots, weights) / sizes
    days = (product.dates[first] - product.dates[0]) / np.timedelta64(1, "D")
    level, rest, share, in_excursion = _histories(days, product.adjusted[first], count, rng)
    matrix = level + rest + (1 - share)[:, None, None] * np.diag(1 / sizes)

    # Universal kriging, with a flat prior on the first level.
    inverse = np.linalg.inv(matrix)
    precision, gains = inverse.sum(axis=(1, 2)), level @ inverse
    first_level = inverse.sum(axis=1) @ means / precision
    residuals = means - first_level[:, None]
    centres = first_level[:, None] + np.einsum("nij,nj->ni", gains, residuals)
    variances = np.einsum("nii->ni", level) - np.einsum("nij,nij->ni", gains, level)
    variances += (1 - gains.sum(axis=2)) ** 2 / precision[:, None]
    squares = np.einsum("ni,nij,nj->n", residuals, inverse, residuals)
    squares += np.sum((weights - means[lots]) ** 2) / (1 - share)

    # The sd is drawn as if its logarithm had a flat prior, and the weights put that right.
    sd = np.sqrt(squares / rng.chisquare(len(weights) - 1, count))
    log_weights = stats.t.logpdf(np.log(sd), 10, np.log(0.025 * np.median(weights)), 1.1)
    log_weights -= (len(weights) - 1) / 2 * np.log(squares)
    log_weights -= (len(weights) - len(sizes)) / 2 * np.log(1 - share)
    log_weights -= (np.linalg.slogdet(matrix)[1] + np.log(precision)) / 2
    scales = sd[:, None] * np.sqrt(variances)
    return Reference(softmax(log_weights), centres, scales, sd, share, in_excursion)
