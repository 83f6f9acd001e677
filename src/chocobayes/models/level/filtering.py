"""The posterior over histories of events, by a discrete particle filter.

A particle is a share, a motion and a history of events, with the Kalman filter that they imply. On
each occasion every particle branches into every event, and the branches are thinned without bias
and without duplicates (Fearnhead and Clifford 2003, "On-line inference for hidden Markov models
via particle filters"). The result is exact for as long as all the branches fit.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, softmax

from chocobayes.arrays import Array, Floats
from chocobayes.models.answer_prior import LOTS_ALIKE
from chocobayes.models.level.dynamics import (
    END,
    EVENTS,
    EXCURSION_STAYS,
    MOTIONS,
    STARTS,
    Dynamics,
    is_among,
)
from chocobayes.models.level.kalman import State
from chocobayes.models.level.series import Observations, Series

PARTICLES = 1200
POWER = 0.6  # of the weights, for thinning
NEGLIGIBLE = 1e-12  # a weight, against the heaviest
LARGEST_LOGIT = 10  # of the share: lots that differ by 150 pack sds
REFINEMENTS, CROWDED = 3, 0.8  # the grid of shares is refined while one cell holds this much


@dataclass(frozen=True)
class Particles:
    """The particles after the last occasion, and the record of how they came about."""

    observations: Observations
    dynamics: Dynamics
    spacing: float  # of the grid of shares, in logits
    point: Array  # on the grid of shares and motions, which the observations' last axis runs over
    state: State
    squares: Floats  # the likelihood is exp(log_factor - squares / (2 sd^2)) / sd^(packs - 1)
    log_factor: Floats  # includes the prior of everything but the sd
    weights: Floats  # approximate, since they assume a simpler prior on the sd
    branches: list[Array]  # for each occasion: parent * EVENTS + event

    @property
    def share(self) -> Floats:
        """Each particle's share."""
        return self.observations.shares[self.point]

    @property
    def motion(self) -> Array:
        """Each particle's motion, as an index into `MOTIONS`."""
        return self.point % len(MOTIONS)

    def events(self, particles: Array) -> Array:
        """Trace some particles back, and return their events with a row for each occasion."""
        events = np.empty((len(self.branches), len(particles)), int)
        for t in reversed(range(len(events))):
            particles, events[t] = np.divmod(self.branches[t][particles], EVENTS)
        return events


def run_filter(series: Series, rng: np.random.Generator) -> Particles:
    """Filter the series on a grid of shares, and again on a finer one if that was too coarse."""
    dynamics, spacing = Dynamics.of(series), 1.0
    logits = np.arange(-3 - np.ceil(np.log(series.sums.size.max())), LARGEST_LOGIT + 1)
    if series.lots_begun.sum() == 1:
        logits = logits[:0]  # one lot cannot show how lots differ, so it speaks for itself
    for _ in range(REFINEMENTS + 1):
        particles = _filter(series, dynamics, logits, spacing, rng)
        shares = particles.point // len(MOTIONS)
        masses = np.bincount(shares, particles.weights, len(logits) + 1)[1:]
        if masses.max(initial=0) < CROWDED:
            break
        near = np.convolve(masses > 1e-3, np.ones(3), "same") > 0
        logits = np.add.outer(logits[near], spacing * np.arange(-2, 3) / 5).ravel()
        spacing /= 5
    return particles


def _filter(
    series: Series, dynamics: Dynamics, logits: Floats, spacing: float, rng: np.random.Generator
) -> Particles:
    of_shares = np.r_[LOTS_ALIKE, (1 - LOTS_ALIKE) * spacing * expit(logits) * expit(-logits)]
    point = np.arange(len(of_shares) * len(MOTIONS))
    share, motion = np.divmod(point, len(MOTIONS))
    seen = series.observations(np.r_[0, expit(logits)][share], dynamics.own[:, motion])
    log_factor = np.log(np.outer(of_shares, [kind.prior for kind in MOTIONS]).ravel())
    log_factor -= seen.log_determinant / 2
    state, cells, branches = State.unknown(len(point)), series.cells, []
    age = np.zeros(len(point), int)  # of the excursion under way, in lots

    # The residuals within all the occasions count from the start, so the sd is known early. For
    # thinning, its prior is a conjugate one that is worth one pack.
    squares, prior_squares = seen.squares, 2 * np.median(series.distances) ** 2
    freedom = series.packs - np.count_nonzero(cells) + (cells > 0).cumsum()
    for t, gap in enumerate(dynamics.gaps):
        state.disturb(dynamics.of_motions(t, motion[point], seen.shares[point]))
        # These arrays have a row for each event and a column for each particle.
        log_factors = log_factor + dynamics.log_priors[t].take(age, 1)
        all_squares = np.broadcast_to(squares, log_factors.shape)
        if cells[t]:
            expected, variance = state.forecasts(dynamics.events, gap)
            variance += seen.noise[t, point]
            all_squares = squares + (seen.means[t, point] - expected) ** 2 / variance
            log_factors -= np.log(variance) / 2
        log_weights = log_factors - freedom[t] / 2 * np.log(all_squares + prior_squares)

        chosen, chances = _thin(log_weights.T.ravel(), rng)
        branches.append(chosen)
        parent, event = np.divmod(chosen, EVENTS)
        point, squares = point[parent], all_squares[event, parent]
        log_factor = log_factors[event, parent] - np.log(chances)
        age = age[parent]
        age += (age > 0) & (age < len(EXCURSION_STAYS)) & (series.lots_begun[t] > 0)
        age[event == END], age[is_among(event, STARTS)] = 0, 1
        state = State(state.mean.take(parent, -1), state.covariance.take(parent, -1))
        state.disturb(dynamics.of_events(event))
        state.advance(gap)
        if cells[t]:
            state.update(seen.means[t, point], seen.noise[t, point])
    weights = softmax(log_weights[event, parent] - np.log(chances))
    return Particles(seen, dynamics, spacing, point, state, squares, log_factor, weights, branches)


def _thin(log_weights: Floats, rng: np.random.Generator) -> tuple[Array, Floats]:
    """Choose up to `PARTICLES` branches, and return them with the chance that each one had.

    Those over a threshold are certain, and the others are sampled systematically. Chances go by a
    power of the weights, which spares more of the unlikely histories that later packs may bear out.
    """
    weights = np.exp(POWER * (log_weights - log_weights.max()))
    ordered = np.sort(weights)
    heaviest, rest = ordered[::-1][:PARTICLES], ordered.cumsum()[::-1][:PARTICLES]
    thresholds = rest / (PARTICLES - np.arange(len(rest)))
    threshold = max(thresholds[heaviest <= thresholds][:1].sum(), NEGLIGIBLE)
    chances = np.minimum(weights / threshold, 1)
    chosen = np.flatnonzero(np.diff((chances.cumsum() + rng.random()).astype(int), prepend=0))
    return chosen, chances[chosen]
