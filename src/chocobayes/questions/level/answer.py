"""The record of everything that is answered about one product's level."""

from dataclasses import dataclass

import numpy as np

from chocobayes.arrays import Array, Floats, Parameters, midpoints
from chocobayes.inference.interval import Interval
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.level import Level
from chocobayes.questions.level.movement import Movement
from chocobayes.questions.level.needed import More
from chocobayes.questions.level.outliers import Marker, Outlier
from chocobayes.questions.level.queries import Queries
from chocobayes.questions.level.shape import Shape
from chocobayes.questions.level.shortfall import Shortfall
from chocobayes.questions.level.verdict import Doubt, Verdict

QUANTILES = midpoints(200)
NOTABLE_SHIFT = 0.2  # of an estimate or an end under another prior, as a share of the width


@dataclass(frozen=True)
class Answer:
    """What a pack holds today. Estimates are posterior medians, and shares are posterior means."""

    level: Level  # the model's own result
    prior: AnswerPrior
    movement: Movement
    growth: dict[int, Interval]  # `mean` as it was after the first so many packs
    verdict: Verdict | None  # None where there is no label
    doubt: Doubt | None  # why the verdict is `unsure`
    prior_conflicts: bool  # whether the product's own prior disagrees with its packs
    queries: Queries

    packs: int  # usual ones, since the last sure step
    lots: int  # of those packs
    today: Array  # a mask of the usual packs that were made at about today's level
    lot_sd: Interval | None  # None where all packs are of one lot, and speak for it alone
    pack_sd: Interval

    outliers: list[Outlier]
    recent_outliers: int  # the last so many of them, which came since the last sure step
    mean_with_outliers: float | None  # with those counted in
    marker: Marker | None

    shape: Shape
    next_pack: Interval
    under_label: Shortfall | None
    under_limit: Shortfall | None
    tolerance: str | float  # the rule or the amount that gives the limit

    to_settle: More | None  # None where there is no label, or more packs would not settle it
    precision: float
    precision_is_set: bool  # by the user
    to_precision: More | None

    step: float
    scale_error: float
    scale_hides_spread: bool
    bare_weight: bool  # a plain `weight` was taken to be without the wrapper

    @property
    def mean(self) -> Interval:
        """Today's level: what usual packs from lots made now hold on average."""
        return self.level.mean

    @property
    def draws(self) -> Parameters:
        """Joint draws of today's level and the spreads."""
        return self.level.draws

    @property
    def tare_sd(self) -> float:
        """The standard error of a tare that the packs share."""
        return self.level.tare_sd

    @property
    def mean_quantiles(self) -> Floats:
        """Evenly spaced quantiles of today's level, for comparing products."""
        return np.quantile(self.draws["mean"], QUANTILES)

    @property
    def chance_mean_below_label(self) -> float | None:
        """The probability that today's level is under the label. The verdict needs more."""
        return self.level.p_under_label

    @property
    def moves_with_prior(self) -> bool:
        """Whether another reasonable prior moves the estimate or an end of its interval much."""
        shifts = np.subtract(list(self.level.other_priors.values()), self.mean)
        return bool(np.abs(shifts).max() > NOTABLE_SHIFT * self.mean.width)
