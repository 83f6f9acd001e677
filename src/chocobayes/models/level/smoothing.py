"""Draws of the level's whole path, by the simulation smoother of Durbin and Koopman (2002)."""

from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.models.level.dynamics import EXCURSION, LEVEL, SLOPE, Shock
from chocobayes.models.level.filtering import Particles
from chocobayes.models.level.kalman import SEEN, State
from chocobayes.models.level.series import Series
from chocobayes.models.level.today import Today


class Paths(NamedTuple):
    """Draws of the level's whole path, with the events behind each.

    Each array has a row for each occasion and a column for each draw.
    """

    events: Array
    level: Floats
    slope: Floats  # for a median gap
    excursion: Floats
    sd: Floats  # has just the one row


def draw_paths(
    series: Series, particles: Particles, today: Today, rng: np.random.Generator
) -> Paths:
    """Draw one path that ends in each draw of today's level, with that draw's events and sd."""
    dynamics, seen, cells = particles.dynamics, particles.observations, series.cells
    events = particles.events(today.particle)
    point, motion = particles.point[today.particle], particles.motion[today.particle]

    # Filtering with simulated shocks and noise turns each filtered mean into a draw.
    state, shares, steps = State.unknown(len(point)), seen.shares[point], []
    for t, gap in enumerate(dynamics.gaps):
        motions, event = dynamics.of_motions(t, motion, shares), dynamics.of_events(events[t])
        kept, variance = motions.kept * event.kept, motions.variance + event.variance
        noise, scores = seen.noise[t, point], today.sd * rng.standard_normal((5, len(point)))
        state.disturb(Shock(kept, variance))
        state.mean[:] += np.sqrt(variance) * scores[:4]
        state.advance(gap)
        observed = seen.means[t, point] + np.sqrt(noise) * scores[4]
        gain, surprise = state.update(observed, noise) if cells[t] else (0.0, 0.0)
        steps.append((kept, gain, surprise, state.mean[:3].copy(), state.covariance[:3].copy()))

    # The pull carries what later occasions say, and today's level, back to each earlier state.
    pull = np.zeros_like(state.mean)
    pull[LEVEL] = (today.level - series.origin - state.mean[LEVEL]) / state.covariance[LEVEL, LEVEL]
    states = np.empty((3, *events.shape))
    for t in reversed(range(len(steps))):
        kept, gain, surprise, mean, covariance = steps[t]
        states[:, t] = mean + np.einsum("ijn,jn->in", covariance, pull)
        pull += np.outer(SEEN, surprise - (gain * pull).sum(axis=0))
        pull[SLOPE] += dynamics.gaps[t] * pull[LEVEL]
        pull *= kept
    return Paths(events, series.origin + states[LEVEL], states[SLOPE], states[EXCURSION], today.sd)
