"""A packer's answers: what to do with each lot, where to set the filler, and Cpk and Ppk."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from chocobayes.arrays import Array, Floats, positions_of_each
from chocobayes.config.keys import AnalysisConfig, PackerConfig
from chocobayes.config.tolerance import (
    Rule,
    fill_rules,
    is_under,
    tolerance_limit,
    twice_the_tolerance,
)
from chocobayes.inference.interval import Interval
from chocobayes.ingest.product import Product
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.packer import capability
from chocobayes.questions.packer.advice import ADVICE, Advice, find_reasons
from chocobayes.questions.packer.inspection import Plan, SmallLots, inspections
from chocobayes.questions.packer.scatter import COARSEST_STEP, Scatter
from chocobayes.questions.packer.setting import Setting, demands_of
from chocobayes.questions.packer.variation import current_scatter, current_spreads, widening

LOTS_FOR_ADVICE = 3  # with fewer, the prior alone would set the filler
LOTS_FOR_TARGET = 8  # with fewer, the lots' sd is not known to a factor of 1.7
PACKS_FOR_TARGET = 20  # beyond the first of each lot, likewise for the packs' sd
MUCH_WEIGHED = 0.1  # the share of a lot beyond which an inspector's sample overlaps the packer's
LEAST_CHANCE = 1e-4  # as near to certainty as the simulated inspections can show

Doubt = Literal["few lots", "few packs", "coarse scale"]


class Limit(NamedTuple):
    """A weight, and how many packs of each lot were seen under it, outliers included."""

    weight: float
    seen_under: Array


@dataclass(frozen=True)
class Packer:
    """One product's answers for its packer. Arrays have a value for each lot."""

    config: PackerConfig
    density: float | None
    rules: list[Rule]
    limits: list[Limit]  # one and two tolerances under the label; none outside the table
    forbidden: Limit | None  # the one that no pack may be under
    plan: Plan | None  # None without limits, or for lots too small to have one
    chance: Floats  # of passing the inspection or, with no plan, of meeting the rules
    reasons: Array
    setting: Setting | None  # None with one lot
    doubt: Doubt | None  # why the setting is only rough
    fill_advice: float | None
    adjust_by: float | None
    has_light_tail: bool
    spec: capability.Spec | None
    cpk: Interval | None
    ppk: Interval | None

    @property
    def p_pass(self) -> Floats | None:
        """Each lot's chance of passing an inspection, where there is a sampling plan."""
        return self.chance if self.plan else None

    @property
    def advice(self) -> list[Advice]:
        """What to do with each lot."""
        return [ADVICE[reason] for reason in self.reasons.tolist()]

    @property
    def giveaway(self) -> float | None:
        """How much more than the advice a pack gets today. A rough setting is not priced."""
        return None if self.adjust_by is None or self.doubt else -self.adjust_by

    @property
    def yearly_giveaway(self) -> float | None:
        """The giveaway of a year in kilograms, or in litres for a volume of unknown density."""
        if self.giveaway is None or not self.config.packs_a_year:
            return None
        return self.giveaway * self.config.packs_a_year * (self.density or 1) / 1000

    @property
    def giveaway_cost(self) -> float | None:
        """The cost of a year's giveaway."""
        amount, price = self.yearly_giveaway, self.config.cost_per_kg
        return amount * price if amount is not None and price else None


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> Packer | None:
    """Answer a packer's questions, if the config asks for that and the product has a label."""
    if not (packer := product.packer) or not (label := product.label):
        return None
    answer, lots, mass = analysis.answer, analysis.lots, config.credible_mass
    tolerance = product.tolerance
    rules, limit = fill_rules(label, tolerance), tolerance_limit(label, tolerance)
    lot = product.lots.pruned().codes
    limits = [
        Limit(weight, np.bincount(lot[is_under(product.weights, weight)], minlength=len(lots.n)))
        for weight in ([limit, twice_the_tolerance(label, limit)] if limit else [])
    ]
    forbidden = next((each for each in limits if each.weight == rules[-1].weight), None)

    draws = current_spreads(product, analysis, config)
    scatter = current_scatter(product, analysis, draws)
    plan = Plan.of(packer.lot_size, tolerance) if limit else None
    if plan and limit:
        chance = _chances_of_passing(product, analysis, scatter, plan, limit, packer.lot_size)
    else:
        chance = demands_of(rules, scatter).chance(lots.mean, lots.error, widening(lots, scatter))
    seen = forbidden.seen_under if forbidden else 0 * lots.n
    least_mean = label if rules[0].name == "average" else 0

    setting = Setting.of(rules, label, draws["lot_sd"], scatter, mass) if len(lots.n) > 1 else None
    advice = setting.advice if setting and len(lots.n) >= LOTS_FOR_ADVICE else None
    spec = product.spec or ((limit, None) if limit else None)
    cpk = ppk = None
    if spec and np.ptp(product.weights) > 0:
        share = 1 - min(np.median(draws["pack_sd"]) / analysis.sample_sd, 1) ** 2
        ppk = capability.ppk(spec, product.weights, lots.n, share, mass)
        if lots.n.max() > 1:
            cpk = capability.cpk(spec, answer.draws["mean"], draws["pack_sd"], mass)
    return Packer(
        config=packer,
        density=product.density,
        rules=rules,
        limits=limits,
        forbidden=forbidden,
        plan=plan,
        chance=chance.clip(LEAST_CHANCE, 1 - LEAST_CHANCE),
        reasons=find_reasons(product, answer.level, lots, chance, seen, least_mean),
        setting=setting,
        doubt=_doubt(analysis, scatter),
        fill_advice=advice,
        adjust_by=advice and advice - answer.mean.estimate,
        has_light_tail=scatter.has_light_tail,
        spec=spec,
        cpk=cpk,
        ppk=ppk,
    )


def _chances_of_passing(
    product: Product,
    analysis: Analysis,
    scatter: Scatter,
    plan: Plan,
    limit: float,
    size: int | None,
) -> Floats:
    lots, label, lot = analysis.lots, product.label or 0, product.lots.pruned().codes
    known = np.array([lots.expected, lots.expected_error, widening(lots, scatter)])
    chance = inspections(plan, scatter, label, limit).chance(*known)
    # Packs that were set apart are no part of the scatter, but an inspector would count them.
    short, outliers = is_under(product.weights, limit), analysis.answer.level.outliers
    chance *= plan.chance_count_passes(
        np.bincount(lot[outliers], short[outliers], len(lots.n)) / lots.n
    )

    in_doubt = (chance < 1 - 10 * LEAST_CHANCE) | (np.bincount(lot, short) > 0)
    if size and (small := in_doubt & (MUCH_WEIGHED * size <= lots.n) & (lots.n <= size)).any():
        inspect = SmallLots(plan, scatter, label, limit, size)
        packs = positions_of_each(lot)
        for each in np.flatnonzero(small):
            chance[each] = inspect.chance(product.weights[packs[each]], *known[:, each])
    return chance


def _doubt(analysis: Analysis, scatter: Scatter) -> Doubt | None:
    n, answer = analysis.lots.n, analysis.answer
    if len(n) - len(answer.movement.changes) < LOTS_FOR_TARGET:  # Each new level uses one up.
        return "few lots"
    if n.sum() - len(n) < PACKS_FOR_TARGET:
        return "few packs"
    coarse = answer.scale_hides_spread or answer.step > COARSEST_STEP * np.median(scatter.sd)
    return "coarse scale" if coarse else None
