"""Where to set the filler: the lowest long-run mean at which nearly all lots meet the rules."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.optimize import brentq
from scipy.special import ndtr, ndtri

from chocobayes.arrays import Floats
from chocobayes.config.tolerance import Rule
from chocobayes.inference.interval import Interval
from chocobayes.questions.packer.inspection import Demands
from chocobayes.questions.packer.scatter import Scatter

LOTS_THAT_MEET = 0.95


@dataclass(frozen=True)
class Setting:
    """The one number to set, and the fill target that it is the posterior predictive form of."""

    advice: float  # the mean at which a new lot meets the rules with the chance `LOTS_THAT_MEET`
    target: Interval  # the mean that would be enough if the spreads and the shape were known
    lot_sd: float  # the root mean square of the draws that it allows for
    by_rule: list[float]  # the advice that each rule alone would give
    rule: Rule | None  # the one that needs most; None if the label itself is enough

    @classmethod
    def of(
        cls, rules: list[Rule], label: float, lot_sd: Floats, scatter: Scatter, mass: float
    ) -> Self:
        """Work it out from joint draws of the spreads. It is never put under the label."""
        weights, offsets = demands_of(rules, scatter)
        needed = weights[:, None] - offsets
        by_rule = [_enough_for(lowest, lot_sd) for lowest in needed]
        targets = np.maximum(needed.max(axis=0) + ndtri(LOTS_THAT_MEET) * lot_sd, label)
        return cls(
            advice=max(_enough_for(needed.max(axis=0), lot_sd), label),
            target=Interval.about_median(targets, mass),
            lot_sd=float(np.sqrt(np.mean(lot_sd**2))),
            by_rule=by_rule,
            rule=rules[np.argmax(by_rule)] if max(by_rule) > label else None,
        )


def demands_of(rules: list[Rule], scatter: Scatter) -> Demands:
    """Return what each rule asks of a lot's mean, in each draw of the scatter."""
    offsets = [scatter.offset(ndtri(r.share)) if r.share else 0 * scatter.sd for r in rules]
    return Demands(np.array([rule.weight for rule in rules]), np.array(offsets))


def _enough_for(lowest: Floats, lot_sd: Floats) -> float:
    """Return the level at which a new lot's mean reaches `lowest` often enough, over all draws."""
    lot_sd = np.maximum(lot_sd, 1e-9)

    def excess(level: float) -> float:
        return float(ndtr((level - lowest) / lot_sd).mean()) - LOTS_THAT_MEET

    return float(brentq(excess, lowest.min(), (lowest + 2 * lot_sd).max()))
