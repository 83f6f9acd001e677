"""Where to set the filler: the lowest long-run mean at which nearly all lots meet the rules."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import ndtr, ndtri

from chocobayes.arrays import Floats
from chocobayes.config.tolerance import Rule
from chocobayes.inference.interval import Interval
from chocobayes.questions.packer.scatter import Scatter

LOTS_THAT_MEET = 0.95
FEWEST_IN_TAIL = 3  # packs that a log must be expected to hold in a tail, to have seen it
TAIL_MATTERS = 0.25  # the chance that an unseen tail sets the target
NUDGE = 1e-3  # of a normal score, to see a tail's slope


@dataclass(frozen=True)
class FillTarget:
    target: Interval
    rule: Rule | None  # the one likeliest to set it; None if the label itself does
    by_rule: list[Interval]  # the mean that each rule alone would need
    giveaway: Interval  # today's mean less the target
    lots_meeting: Interval  # their share at today's mean
    unseen: Rule | None  # one that may well set it, from further out than the packs have shown
    packs: int  # that showed the shape

    @classmethod
    def of(
        cls,
        rules: list[Rule],
        label: float,
        mean: Floats,
        lot_sd: Floats,
        scatter: Scatter,
        packs: int,
        mass: float,
    ) -> Self:
        """From joint draws of today's mean and the spreads, which rest on so many `packs`."""
        lot_means = np.array([_lowest_lot_mean(rule, scatter, packs) for rule in rules])
        # Even where no rule is about the average, nobody is told to aim under the label.
        by_rule = np.vstack([lot_means + ndtri(LOTS_THAT_MEET) * lot_sd, np.full(len(mean), label)])
        targets = by_rule.max(axis=0)
        chances = np.bincount(by_rule.argmax(axis=0), minlength=len(by_rule)) / len(targets)
        unseen = [
            rule
            for rule, chance in zip(rules, chances, strict=False)
            if rule.share and rule.share * packs < FEWEST_IN_TAIL and chance > TAIL_MATTERS
        ]
        target = Interval.about_median(targets, mass)
        giveaway = Interval.about_median(mean - targets, mass)
        room = mean - lot_means.max(axis=0)
        return cls(
            target=target,
            rule=[*rules, None][chances.argmax()],
            by_rule=[Interval.about_median(needed, mass) for needed in by_rule[:-1]],
            giveaway=giveaway._replace(estimate=float(np.median(mean)) - target.estimate),
            lots_meeting=Interval.of(ndtr(room / np.maximum(lot_sd, 1e-12)), mass),
            unseen=unseen[-1] if unseen else None,
            packs=packs,
        )


def _lowest_lot_mean(rule: Rule, scatter: Scatter, packs: int) -> Floats:
    if rule.share is None:
        return np.full(len(scatter.sd), rule.weight)
    score, seen = ndtri(rule.share), ndtri(min(FEWEST_IN_TAIL / packs, 0.5))
    if score >= seen:
        return rule.weight - scatter.offset(score)
    # Beyond the packs seen, the tail's bend is the model's guess. It may as well run on straight,
    # as a normal's does, or bend twice as much; so each draw takes something in between.
    edge = scatter.offset(seen)
    bent = scatter.offset(score) - edge
    straight = (scatter.offset(seen + NUDGE) - edge) / NUDGE * (score - seen)
    bends = np.random.default_rng(0).uniform(0, 2, len(edge))
    return rule.weight - edge - straight * (bent / straight) ** bends
