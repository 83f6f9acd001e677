"""How the level may move, with the prior of each way. Every size is an sd, in total sds.

The state is (level, slope, excursion, lot effect). The record is the time from the first occasion
to the last, but at least `SHORTEST_RECORD` mean gaps, so that little is expected of a few lots.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.models.level.series import Series

LEVEL, SLOPE, EXCURSION, LOT = range(4)
SHORTEST_RECORD = 20


class Motion(NamedTuple):
    """One kind of gradual movement. Its sizes are what builds up over the whole record."""

    prior: float
    drift: float = 0.0  # a constant slope
    wander: float = 0.0  # a random walk of the level


MOTIONS = (
    Motion(0.70),
    Motion(0.18, drift=2),
    Motion(0.02, drift=10),
    Motion(0.08, wander=2),
    Motion(0.02, wander=8),
)
# Each event's sizes, with their probabilities.
JUMP_SIZES = {1.5: 0.5, 6.0: 0.3, 25.0: 0.2}
EXCURSION_SIZES = {3.0: 0.5, 8.0: 0.35, 25.0: 0.15}
SLOPE_SIZES = {0.0: 0.3, 8.0: 0.6}  # over the record
STEEP_SLOPE = 0.1  # the probability of a slope of about one sd in a median gap
# The odds of each event, against none.
JUMPS_A_RECORD, JUMPS_A_YEAR, JUMP_IF_ADJUSTED = 0.25, 0.1, 20.0
SLOPES_A_RECORD = 0.2
EXCURSIONS_A_LOT = 0.02
EXCURSION_STAYS = (0.6, 0.5, 0.4, 0.0)  # the probability that it outlasts its first lot, and so on
EXCURSION_DAYS = 100.0  # the time in which that probability falls by a further factor of e

# The events are numbered, with 0 for none.
JUMPS, SLOPES, STARTS, END = slice(1, 4), slice(4, 7), slice(7, 10), 10
EVENTS = 11


@dataclass(frozen=True)
class Dynamics:
    """The priors above, laid over the occasions of one series, which are on each first axis."""

    gaps: Floats
    log_priors: Floats  # by occasion, event, and the lots that an excursion has lasted so far
    kept: Floats  # by occasion, part of the state and event: 0 where the part starts afresh
    event_variances: Floats  # by part of the state and event
    motion_variances: Floats  # by occasion, part of the state and motion

    @classmethod
    def of(cls, series: Series) -> Self:
        """Work out the priors from the times of the occasions and the lots on them."""
        occasions, lots = series.occasions, series.lots_begun
        gaps, days = (np.diff(t, prepend=t[0]) for t in (occasions.clock, occasions.days))
        count = len(gaps)
        record = max(gaps.sum(), 1) * max(SHORTEST_RECORD / max(count - 1, 1), 1)

        odds = np.zeros((count, EVENTS))
        # Half of the record's events go by the clock, and half by the number of occasions.
        parts = (gaps / record + (gaps > 0) / max(count - 1, SHORTEST_RECORD)) / 2
        jumps = JUMPS_A_RECORD * parts + JUMPS_A_YEAR * days / 365
        jumps[1:][occasions.adjusted[1:]] = JUMP_IF_ADJUSTED
        odds[:, 0] = 1
        odds[:, JUMPS] = np.outer(jumps, [*JUMP_SIZES.values()])
        odds[:, SLOPES] = np.outer(SLOPES_A_RECORD * parts, [*SLOPE_SIZES.values(), STEEP_SLOPE])
        # Excursions start and end between lots, and show only against other lots and times.
        between_lots = (lots > 0) & (np.count_nonzero(lots) > 1)
        odds[:, STARTS] = np.outer(EXCURSIONS_A_LOT * between_lots, [*EXCURSION_SIZES.values()])
        outside = odds / odds.sum(axis=1, keepdims=True)
        stays = np.power(EXCURSION_STAYS, lots[:, None])
        stays *= np.exp(-days / EXCURSION_DAYS * (lots > 0))[:, None]
        stays[np.flatnonzero(lots)[1:2]] = 0  # so that no excursion takes in the whole record
        inside = outside[..., None] * stays[:, None]
        inside[:, END] = 1 - stays
        with np.errstate(divide="ignore"):
            log_priors = np.log(np.dstack([outside, inside]))

        kept = np.ones((count, 4, EVENTS))
        kept[:, SLOPE, SLOPES] = kept[:, EXCURSION, STARTS.start :] = kept[lots > 0, LOT] = 0
        event_sizes = np.zeros((4, EVENTS))
        event_sizes[LEVEL, JUMPS] = [*JUMP_SIZES]
        event_sizes[SLOPE, SLOPES] = [*(size / record for size in SLOPE_SIZES), 1]
        event_sizes[EXCURSION, STARTS] = [*EXCURSION_SIZES]
        _, drift, wander = np.square(MOTIONS).T
        motions = np.zeros((count, 4, len(MOTIONS)))
        motions[:, LEVEL] = np.outer(gaps / record, wander)
        motions[0, SLOPE] = drift / record**2
        return cls(gaps, log_priors, kept, event_sizes**2, motions)

    def variances(self, t: int, events: Array, motions: Array, new_lot: Floats) -> Floats:
        """Return what is added to the variance of each part of the state, in each history."""
        added = self.event_variances.take(events, 1) + self.motion_variances[t].take(motions, 1)
        added[LOT] = new_lot
        return added


def is_among(events: Array, kind: slice) -> Array:
    """Mark the events of one kind, such as `JUMPS`."""
    return (kind.start <= events) & (events < kind.stop)
