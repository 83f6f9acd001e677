"""What a fit of the level model gives. Positions of packs are those of the product's arrays."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from chocobayes.arrays import Array, Floats, Parameters
from chocobayes.inference.interval import Interval

# What puts the packs in order: their dates, their numbered lots, or their rows (undated rows that
# are split by an unmistakable jump or an adjustment). With "none" they have no order, and with
# "off" the config asks for a steady level.
Order = Literal["dates", "lots", "rows", "none", "off"]
Trend = Literal["falling", "rising", "none"]


class Change(NamedTuple):
    """A jump, a drift or an excursion, which covers the occasions from `start` to before `stop`.

    `before` and `after` are posterior medians, given that it happened. They are the level on each
    side of a jump, at each end of a drift, or outside and inside an excursion.
    """

    start: int
    stop: int
    probability: float
    before: float
    after: float


class Path(NamedTuple):
    """The level in hindsight. Each array's last axis runs over the occasions, oldest first."""

    first_pack: Array
    dates: Array  # of the first pack; NaT where undated
    level: Floats  # the lasting level, in three rows: median, lower end, upper end
    with_excursions: Floats  # the same rows for the level plus any excursion
    draws: Floats  # paths of the lasting level, with a row for each of the joint draws


@dataclass(frozen=True)
class Level:
    """The posterior of one product's level, in the unit of its weights.

    `draws` are joint and equally weighted. They hold `mean` (today's lasting level), `lot_sd`,
    `pack_sd`, `sd` (both together), `correlation` (between neighbouring lots), `shift` (today's
    level less the first), `slope` (today's, for a day, or for an occasion where undated),
    `excursion` (today's, or 0) and `new_lot` (the mean of one more lot at the lasting level).
    """

    order: Order
    mean: Interval  # from many more draws than are kept, so that it holds at any credible mass
    p_under_label: float | None
    draws: Parameters
    other_priors: dict[str, Interval]  # "narrower", "wider" and, with a prior on the mean, "flat"
    tare_sd: float  # the standard error of a shared tare, which the level includes

    p_changed: float | None  # None, like `trend`, where the order is "none" or "off"
    trend: Trend | None  # the direction of `shift`, where that is clear
    jumps: list[Change]  # in order of time, doubtful ones included
    drift: Change | None  # a gradual movement up to today, where one is likelier than not
    excursions: list[Change]  # one that is still under way stops at the number of occasions
    p_excursion: float  # that one is under way now

    path: Path
    occasion_of_pack: Array
    outliers: Array  # the positions of the packs that were set apart
    lot_means: Floats  # by lot code: what the lot's usual packs hold; NaN for a lot with none
    lot_errors: Floats  # the posterior sd of each

    @property
    def since(self) -> int:
        """The first occasion after the last jump that is likelier than not, or else 0."""
        return max((jump.start for jump in self.jumps if jump.probability > 0.5), default=0)

    @property
    def usual(self) -> Array:
        """A mask of the packs that were not set apart."""
        mask = np.ones(len(self.occasion_of_pack), bool)
        mask[self.outliers] = False
        return mask
