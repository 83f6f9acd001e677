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
    """One way for a product to behave between events. Sizes are over the whole record."""

    prior: float
    drift: float = 0.0  # a constant slope
    wander: float = 0.0  # a random walk of the level
    correlation: float = 0.0  # between the effects of neighbouring lots


MOTIONS = (
    Motion(0.50),
    Motion(0.20, correlation=0.65),
    Motion(0.20, drift=2),
    Motion(0.02, drift=10),
    Motion(0.06, wander=2),
    Motion(0.02, wander=8),
)

# The events are numbered, with 0 for none. Each kind comes in three sizes, with these chances.
JUMPS, SLOPES, STARTS, END, EVENTS = slice(1, 4), slice(4, 7), slice(7, 10), 10, 11
JUMP_SIZES, JUMP_CHANCES = (1.5, 6, 25), (0.5, 0.3, 0.2)
# A slope's sizes are for the record, for the mean of the latest gaps, and for a median gap.
SLOPE_SIZES, SLOPE_CHANCES = (3, 0.3, 1), (0.35, 0.55, 0.1)
EXCURSION_SIZES, EXCURSION_CHANCES = (3, 8, 25), (0.5, 0.35, 0.15)

# The odds of each kind of event, against none.
JUMPS_A_RECORD, JUMPS_A_YEAR, JUMP_IF_ADJUSTED = 0.25, 0.1, 20.0
SLOPES_A_RECORD = 0.2
EXCURSIONS_A_LOT = 0.02
# The probability that an excursion outlasts its first lot, its second, and so on. Few outlast four
# lots, but those may go on for long: the last number holds for every further lot.
EXCURSION_STAYS = (0.6, 0.5, 0.4, 0.05, 0.7)
EXCURSION_DAYS = 100.0  # the time in which that probability falls by a further factor of e


class Shock(NamedTuple):
    """What happens to each part of the state: it is multiplied by `kept`, and gains `variance`."""

    kept: Floats
    variance: Floats


@dataclass(frozen=True)
class Dynamics:
    """The priors above, laid over the occasions of one series."""

    gaps: Floats
    log_priors: Floats  # by occasion, event, and the lots that an excursion has lasted so far
    events: Shock  # by part of the state and event
    motions: Shock  # by occasion, part of the state and motion, for a share of 1
    own: Floats  # by occasion and motion: the part of the lots' variance that the state leaves out

    @classmethod
    def of(cls, series: Series) -> Self:
        """Work out the priors from the times of the occasions and the lots on them."""
        gaps = np.diff(series.occasions.clock, prepend=series.occasions.clock[0])
        mean_gap = max(gaps.sum(), 1) / max(len(gaps) - 1, 1)
        record = mean_gap * max(len(gaps) - 1, SHORTEST_RECORD)
        # Half of the record's events go by the clock, and half by the number of occasions.
        parts = (gaps + mean_gap * (gaps > 0)) / (2 * record)

        kept, sizes = np.ones((4, EVENTS)), np.zeros((4, EVENTS))
        kept[SLOPE, SLOPES] = kept[EXCURSION, STARTS] = kept[EXCURSION, END] = 0
        sizes[LEVEL, JUMPS], sizes[EXCURSION, STARTS] = JUMP_SIZES, EXCURSION_SIZES
        recent_gap = gaps[1:][-SHORTEST_RECORD:].mean() if gaps.any() else 1
        sizes[SLOPE, SLOPES] = np.divide(SLOPE_SIZES, [record, recent_gap, 1])
        motions, own = _motions(series.lots_begun, gaps, record)
        return cls(gaps, _log_priors(series, parts), Shock(kept, sizes**2), motions, own)

    def of_events(self, events: Array) -> Shock:
        """Return the shock that each of these events gives."""
        return Shock(*(table.take(events, 1) for table in self.events))

    def of_motions(self, t: int, motions: Array, shares: Floats) -> Shock:
        """Return the shock that each of these motions gives before an occasion."""
        shock = Shock(*(table[t].take(motions, 1) for table in self.motions))
        shock.variance[LOT] *= shares
        return shock


def is_among(events: Array, kind: slice) -> Array:
    """Mark the events of one kind, such as `JUMPS`."""
    return (kind.start <= events) & (events < kind.stop)


def _log_priors(series: Series, parts: Floats) -> Floats:
    """Return the log prior of each event, by occasion and by the age of any excursion.

    `parts` holds the share of the record that lies just before each occasion.
    """
    occasions, lots = series.occasions, series.lots_begun
    days = np.diff(occasions.days, prepend=occasions.days[0])
    jumps = JUMPS_A_RECORD * parts + JUMPS_A_YEAR * days / 365
    jumps[1:][occasions.adjusted[1:]] = JUMP_IF_ADJUSTED
    # Excursions start and end between lots, and show only against other lots and times.
    starts = EXCURSIONS_A_LOT * (lots > 0) * (np.count_nonzero(lots) > 1)
    odds = np.zeros((len(lots), EVENTS))
    odds[:, 0], odds[:, JUMPS] = 1, np.outer(jumps, JUMP_CHANCES)
    odds[:, SLOPES] = np.outer(SLOPES_A_RECORD * parts, SLOPE_CHANCES)
    odds[:, STARTS] = np.outer(starts, EXCURSION_CHANCES)
    outside = odds / odds.sum(axis=1, keepdims=True)

    stays = np.power(EXCURSION_STAYS, lots[:, None])
    stays *= np.exp(-days / EXCURSION_DAYS * (lots > 0))[:, None]
    stays[np.flatnonzero(lots)[1:2]] = 0  # so that no excursion takes in the whole record
    inside = outside[..., None] * stays[:, None]
    inside[:, END] = 1 - stays
    with np.errstate(divide="ignore"):
        return np.log(np.dstack([outside, inside]))


def _motions(lots: Array, gaps: Floats, record: float) -> tuple[Shock, Floats]:
    """Return each motion's shocks, and the part of the lots' variance that is each lot's own.

    The state holds the rest. That is all of a lone lot's effect, which lasts until the next lot
    begins. Of several lots on one occasion, it is roughly what their correlation makes them share.
    """
    _, drift, wander, correlation = np.transpose(MOTIONS)
    kept, variance = np.ones((len(gaps), 4, len(MOTIONS))), np.zeros((len(gaps), 4, len(MOTIONS)))
    variance[0, SLOPE] = (drift / record) ** 2
    variance[:, LEVEL] = np.outer(gaps / record, wander**2)

    new, own = lots > 0, np.zeros((len(gaps), len(MOTIONS)))
    counts, correlation = lots[new, None], correlation * (len(gaps) > 1)
    pairs = correlation * (counts - (1 - correlation**counts) / (1 - correlation))
    own[new] = 1 - 2 * pairs / (1 - correlation) / np.maximum(counts * (counts - 1), 1)
    own[lots == 1] = 0
    held = np.maximum(1 - own[new], 1e-12)
    follows = correlation ** ((counts + np.roll(counts, 1) + 2) / 4)
    follows[0] = 0
    kept[new, LOT] = follows * np.sqrt(held / np.roll(held, 1, axis=0))
    variance[new, LOT] = held * (1 - follows**2)
    return Shock(kept, variance), own
