"""What is told of a level's past: its lasting changes, passing spells and any fresh departure.

The model gives every event with its probability. This module keeps those that are likelier than
not, and places them among the packs, so that every table, figure and sentence tells the same ones.
"""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

import numpy as np

from chocobayes.inference.interval import Interval
from chocobayes.ingest.product import Product
from chocobayes.models.level.changes import CLEAR, ONE_WAY
from chocobayes.models.level.result import Change, Level, Order, Trend

LIKELY = 0.5  # the probability at which an event is told
SURE = 0.9  # and at which it is told as a fact
POSSIBLE, PLAIN = 0.1, 3.0  # for two occasions: a probability, and a gap in standard errors

# A shift is a lasting change whose form, step or drift, is unclear. A departure is the latest packs
# lying apart from the usual level, when it is too early to know whether that will last.
Kind = Literal["step", "drift", "shift", "excursion", "departure"]


class Event(NamedTuple):
    """Something that happened to the level, over so many packs from `first_pack` on."""

    kind: Kind
    first_pack: int
    packs: int
    lots: int  # among those packs
    lot: str  # the first pack's
    date: np.datetime64  # the first pack's, to the minute only where its day does not place it
    days: float  # from its first occasion to its last; NaN where undated
    probability: float  # for a departure, that it lasts
    before: float
    after: float

    @property
    def is_sure(self) -> bool:
        """Whether it may be told as a fact."""
        return self.probability >= SURE

    @property
    def is_fall(self) -> bool:
        """Whether the packs became lighter."""
        return self.after < self.before


@dataclass(frozen=True)
class Movement:
    """How a level has moved. The first three are None where no movement can be claimed."""

    p_changed: float | None
    trend: Trend | None
    shift: Interval | None  # today's level less that at the first weighing
    changes: list[Event]  # the lasting ones, oldest first
    excursions: list[Event]  # those that have ended
    latest: Event | None  # what the headline tells
    wander: tuple[float, float] | None  # the lowest and highest level, if it went up and down
    order: Order
    best_before: bool  # whether the dates are best-before dates

    @classmethod
    def of(cls, level: Level, product: Product, mass: float) -> Self:
        """Pick the events to tell from a fit of the level model to this product."""
        path = level.path.level[0]
        departure = _departure(level, product)
        changes = _changes(level, product, departure)
        ended = [spell for spell in _likely(level.excursions) if spell.stop < len(path)]
        wanders = not (changes or departure) and (level.p_changed or 0) >= SURE
        return cls(
            p_changed=level.p_changed,
            trend=level.trend,
            shift=Interval.about_median(level.draws["shift"], mass) if level.trend else None,
            changes=changes,
            excursions=[_event("excursion", spell, level, product) for spell in ended],
            latest=departure or _foremost(changes),
            wander=(float(path.min()), float(path.max())) if wanders else None,
            order=level.order,
            best_before=product.dates_are_best_before,
        )

    @property
    def departure(self) -> Event | None:
        """The latest packs' departure from the usual level, if it is not yet known to last."""
        return self.latest if self.latest and self.latest.kind == "departure" else None

    @property
    def has_news(self) -> bool:
        """Whether the headline tells of a movement."""
        return bool(self.latest or self.wander)

    @property
    def has_moved(self) -> bool:
        """Whether there is anything to tell."""
        return self.has_news or bool(self.excursions)

    def confirmed_by(self, mended: Self) -> Self:
        """Withdraw every claim, unless the same is told once the queried dates are mended."""

        def gist(movement: Self) -> list[object]:
            events = [*movement.changes, *filter(None, [movement.latest])]
            return [(event.kind, event.is_fall, event.date, event.days) for event in events]

        if gist(self) == gist(mended) and bool(self.wander) == bool(mended.wander):
            return replace(self, excursions=[])
        return type(self)(None, None, None, [], [], None, None, self.order, self.best_before)


def _likely(events: list[Change]) -> list[Change]:
    return [event for event in events if event.probability > LIKELY]


def _changes(level: Level, product: Product, departure: Event | None) -> list[Event]:
    """List the lasting changes. A level that only went up and down has none."""
    p_changed, path, drift = level.p_changed or 0, level.path.level[0], level.drift
    if p_changed <= CLEAR:  # A tenth of steady products would pass LIKELY.
        return []
    jumps = _likely(level.jumps)
    ends = [*(jump.start for jump in jumps), len(path)][1:]
    events = [
        _event("step", jump._replace(stop=max(end, jump.stop)), level, product)
        for jump, end in zip(jumps, ends, strict=True)
    ]
    if drift:
        events.append(_event("drift", drift, level, product))
    events.sort(key=lambda event: event.first_pack)
    if departure:  # `p_changed` then includes the chance that it lasts, and supports nothing else.
        return events
    if len(events) == 1:  # It is then as probable as any change, whatever its exact form.
        return [events[0]._replace(probability=p_changed)]
    one_way = level.trend != "none" and abs(path[-1] - path[0]) >= ONE_WAY * np.ptp(path)
    if one_way and not any(event.is_sure for event in events):
        whole = Change(0, len(path), p_changed, float(path[0]), float(path[-1]))
        return [_event("shift", whole, level, product)]
    return events


def _foremost(changes: list[Event]) -> Event | None:
    """Pick the last change, or a drift that is still going on if that has moved the level more."""
    candidates = [*changes[-1:], *(event for event in changes if event.kind == "drift")]
    return max(candidates, key=lambda event: abs(event.after - event.before), default=None)


def _departure(level: Level, product: Product) -> Event | None:
    """Find the last packs' departure: it is likely, and may be either a jump or an excursion."""
    occasions = len(level.path.first_pack)
    if occasions == 2:
        return _second_visit(level, product)
    under_way = [spell for spell in level.excursions if spell.stop == occasions]
    start = min((spell.start for spell in under_way), default=occasions - 1)
    jumps = [jump for jump in level.jumps if jump.start >= start]
    p_lasts = sum(jump.probability for jump in jumps)
    if not under_way + jumps or p_lasts >= SURE or p_lasts + level.p_excursion <= LIKELY:
        return None
    likeliest = max(under_way + jumps, key=lambda event: event.probability)
    held = product.weights[level.usual & (level.occasion_of_pack >= likeliest.start)].mean()
    change = likeliest._replace(stop=occasions, probability=p_lasts, after=float(held))
    return _event("departure", change, level, product)


def _second_visit(level: Level, product: Product) -> Event | None:
    """Tell a plain difference between just two occasions as a possible change.

    Two lots cannot show how lots vary, so a change is seldom likelier than not, however large.
    """
    packs = [product.weights[level.usual & (level.occasion_of_pack == i)] for i in (0, 1)]
    if not (all(map(len, packs)) and POSSIBLE < (level.p_changed or 0) < SURE):
        return None
    before, after = (float(weights.mean()) for weights in packs)
    error = np.median(level.draws["pack_sd"]) * sum(1 / len(weights) for weights in packs) ** 0.5
    change = Change(1, 2, level.p_changed or 0, before, after)
    is_plain = abs(after - before) > PLAIN * error
    return _event("departure", change, level, product) if is_plain else None


def _event(kind: Kind, change: Change, level: Level, product: Product) -> Event:
    occasion, first = level.occasion_of_pack, int(level.path.first_pack[change.start])
    inside = (change.start <= occasion) & (occasion < change.stop)
    last = level.path.first_pack[change.stop - 1]
    days = level.path.dates.astype("M8[D]")
    shares_its_day = np.count_nonzero(days == days[change.start]) > 1
    return Event(
        kind=kind,
        first_pack=first,
        packs=int(inside.sum()),
        lots=len(np.unique(product.lots.codes[inside])),
        lot=product.lots.at(first),
        date=product.dates[first].astype("M8[m]" if shares_its_day else "M8[D]"),
        days=float((product.dates[last] - product.dates[first]) / np.timedelta64(1, "D")),
        probability=change.probability,
        before=change.before,
        after=change.after,
    )
