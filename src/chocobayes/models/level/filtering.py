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
from chocobayes.models.level import dynamics as priors
from chocobayes.models.level.dynamics import END, EVENTS, SLOPE, STARTS, Dynamics, is_among
from chocobayes.models.level.kalman import SEEN, State
from chocobayes.models.level.series import Observations, Series

PARTICLES = 1200
NEGLIGIBLE = 1e-12  # a weight, against the heaviest
LOTS_ALIKE = 0.5  # the prior probability of a share of 0; any other share is uniform
LARGEST_LOGIT = 10  # of the share: lots that differ by 150 pack sds
REFINEMENTS, CROWDED = 3, 0.8  # the grid of shares is refined while one cell holds this much


@dataclass(frozen=True)
class Particles:
    """The particles after the last occasion, and the record of how they came about."""

    observations: Observations
    dynamics: Dynamics
    spacing: float  # of the grid of shares, in logits
    share: Array  # an index into the observations' shares
    motion: Array
    state: State
    squares: Floats  # the likelihood is exp(log_factor - squares / (2 sd^2)) / sd^(packs - 1)
    log_factor: Floats  # includes the prior of everything but the sd
    weights: Floats  # approximate, since they assume a simpler prior on the sd
    branches: list[Array]  # for each occasion: parent * EVENTS + event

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
        masses = np.bincount(particles.share, particles.weights, len(logits) + 1)[1:]
        if masses.max(initial=0) < CROWDED:
            break
        near = np.convolve(masses > 1e-3, np.ones(3), "same") > 0
        logits = np.add.outer(logits[near], spacing * np.arange(-2, 3) / 5).ravel()
        spacing /= 5
    return particles


def _filter(
    series: Series, dynamics: Dynamics, logits: Floats, spacing: float, rng: np.random.Generator
) -> Particles:
    seen = series.observations(np.r_[0, expit(logits)])
    of_shares = np.r_[LOTS_ALIKE, (1 - LOTS_ALIKE) * spacing * expit(logits) * expit(-logits)]
    of_motions = np.array([motion.prior for motion in priors.MOTIONS])
    share, motion = np.indices((len(of_shares), len(of_motions))).reshape(2, -1)
    log_factor = np.log(of_shares[share] * of_motions[motion]) - seen.log_determinant[share] / 2
    state, age = State.unknown(len(share)), np.zeros(len(share), int)  # of an excursion, in lots
    # The residuals within all the occasions count from the start, so the sd is known early.
    squares, cells, new_lot = seen.squares[share], series.cells, series.lots_begun > 0
    freedom = series.packs - np.count_nonzero(cells) - 1 + (cells > 0).cumsum()
    # Here the sd's prior is a conjugate one, worth one pack. `today` puts the real one in its place.
    prior_squares = np.median(series.distances) ** 2 * 2
    branches = []
    for t, gap in enumerate(dynamics.gaps):
        # Weigh every event after every particle. These arrays have a row for each event.
        log_factors = log_factor + dynamics.log_priors[t].take(age, 1)
        all_squares = np.broadcast_to(squares, log_factors.shape)
        if cells[t]:
            ahead = SEEN + gap * np.eye(4)[SLOPE]
            rows = dynamics.kept[t].T * ahead
            pairs = (rows[:, :, None] * rows[:, None]).reshape(EVENTS, -1)
            variance = pairs @ state.covariance.reshape(16, -1)
            variance += (ahead**2 @ dynamics.event_variances)[:, None]
            variance += (ahead**2 @ dynamics.motion_variances[t])[motion]
            variance += (seen.noise[t] + seen.new_lot[t])[share]
            all_squares = squares + (seen.means[t, share] - rows @ state.mean) ** 2 / variance
            log_factors -= np.log(variance) / 2
        log_weights = log_factors - (freedom[t] + 1) / 2 * np.log(all_squares + prior_squares)

        chosen, chances = _thin(log_weights.T.ravel(), rng)
        parent, event = np.divmod(chosen, EVENTS)
        share, motion, squares = share[parent], motion[parent], all_squares[event, parent]
        log_factor = log_factors[event, parent] - np.log(chances)
        age = np.where(event == END, 0, age[parent] + (age[parent] > 0) * new_lot[t])
        age[is_among(event, STARTS)] = 1
        state = State(state.mean.take(parent, -1), state.covariance.take(parent, -1))
        added = dynamics.variances(t, event, motion, seen.new_lot[t, share])
        state.predict(dynamics.kept[t].take(event, 1), added, gap)
        if cells[t]:
            state.update(seen.means[t, share], seen.noise[t, share])
        branches.append(chosen)
    weights = softmax(log_weights[event, parent] - np.log(chances))
    return Particles(
        seen, dynamics, spacing, share, motion, state, squares, log_factor, weights, branches
    )


def _thin(log_weights: Floats, rng: np.random.Generator) -> tuple[Array, Floats]:
    """Choose up to `PARTICLES` branches, and return them with the chance that each one had.

    Those over a threshold are certain, and the others are sampled systematically.
    """
    weights = np.exp(log_weights - log_weights.max())
    ordered = np.sort(weights)
    heaviest, rest = ordered[::-1][:PARTICLES], ordered.cumsum()[::-1][:PARTICLES]
    thresholds = rest / (PARTICLES - np.arange(len(rest)))
    threshold = max(thresholds[heaviest <= thresholds][:1].sum(), NEGLIGIBLE)
    chances = np.minimum(weights / threshold, 1)
    chosen = np.flatnonzero(np.diff((chances.cumsum() + rng.random()).astype(int), prepend=0))
    return chosen, chances[chosen]
