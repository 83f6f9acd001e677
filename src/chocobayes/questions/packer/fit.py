"""A packer's answers: how each lot would fare with an inspector, and where to set the filler."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np
from scipy.special import ndtri

from chocobayes.arrays import Array, Floats
from chocobayes.config.keys import AnalysisConfig, PackerConfig
from chocobayes.config.tolerance import Rule, fill_rules, tolerance_limit, twice_the_tolerance
from chocobayes.inference.interval import tails
from chocobayes.ingest.product import Product
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.fit import FLOAT_NOISE, Answer
from chocobayes.questions.level.history.record import SLIP, History
from chocobayes.questions.lots.fit import JudgedLots, Judgement, Layout, judge_lots
from chocobayes.questions.lots.spreads import Spreads
from chocobayes.questions.lots.usual import OWN_SPREAD_LOTS
from chocobayes.questions.packer.fill_target import FillTarget
from chocobayes.questions.packer.inspection import Inspections, Plan
from chocobayes.questions.packer.scatter import COARSEST_STEP, Scatter, fit_scatter

FEWEST_LOTS = 8  # for a sharp target: with fewer, the lots' sd is not known to a factor of 1.7
FEWEST_PACKS = 20  # beyond the first of each lot, likewise for the packs' sd
WIDENING_STEP = 1.1  # erratic lots within this factor of each other share their inspections

Doubt = Literal["one lot", "few lots", "single packs", "few packs", "coarse scale", "not converged"]


class Limit(NamedTuple):
    weight: float
    seen_under: Array  # packs in each lot, slips included


@dataclass(frozen=True)
class Packer:
    """Arrays have a value for each lot. A label outside the tolerance's table has no limits."""

    settings: PackerConfig
    rules: list[Rule]
    limits: list[Limit]  # one and two tolerances under the label
    plan: Plan | None  # None without limits, or for lots too small to have one
    p_pass: Floats | None
    fill: FillTarget | None  # None with one lot
    doubt: Doubt | None  # why the spread is too unsure for a sharp target

    @property
    def binding_limits(self) -> list[Limit]:
        """Those that a rule is about. No pack at all should be under the last."""
        return [limit for limit in self.limits if limit.weight in [r.weight for r in self.rules]]

    @property
    def is_sharp(self) -> bool:
        return self.fill is not None and not self.doubt and not self.fill.unseen


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> Packer | None:
    """Answer a packer's questions, if the config asks for that."""
    if config.packer is None:
        return None
    return advise_packer(
        product, judge_lots(product, analysis.answer, config), analysis.answer, config
    )


def advise_packer(
    product: Product, judgement: Judgement, answer: Answer, config: AnalysisConfig
) -> Packer | None:
    """None unless the config asks for it and the product has a label."""
    if config.packer is None or not (label := product.label):
        return None
    (lots, layout, spreads), mass = judgement, config.credible_mass
    rules, limit = fill_rules(label, config.tolerance), tolerance_limit(label, config.tolerance)
    plan = Plan.of(config.packer.lot_size, config.tolerance) if limit else None
    packs = _showing_shape(layout, answer.history)
    scatter, converged = _scatter(product, packs, judgement, answer.step, config)
    doubt = _doubt(layout, spreads, answer, converged)
    fill = None
    if doubt != "one lot":
        mean = answer.draws["mean"]
        fill = FillTarget.of(rules, label, mean, spreads.lot_sd, scatter, int(packs.sum()), mass)

    def tally(weight: float) -> Limit:
        short = product.weights < weight * (1 - FLOAT_NOISE)
        return Limit(weight, np.bincount(layout.lot_of_pack[short], minlength=len(lots.n)))

    p_pass = None
    if plan and limit:
        p_pass = _chances(lambda of: Inspections(plan, of, label, limit), scatter, lots, mass)
    return Packer(
        settings=config.packer,
        rules=rules,
        limits=[tally(limit), tally(twice_the_tolerance(label, limit))] if limit else [],
        plan=plan,
        p_pass=p_pass,
        fill=fill,
        doubt=doubt,
    )


def _showing_shape(layout: Layout, history: History) -> Array:
    """A mask of packs: today's where they are enough, as a change may bring a new spread too."""
    enough = np.count_nonzero(layout.levels == layout.levels.max()) >= OWN_SPREAD_LOTS
    return layout.counted & (history.today if enough else history.level_of_pack != SLIP)


def _scatter(
    product: Product, packs: Array, judgement: Judgement, step: float, config: AnalysisConfig
) -> tuple[Scatter, bool]:
    lots, layout, spreads = judgement
    n = layout.moments.n
    weight = Spreads(*np.median(spreads, axis=1)).own_weight(n)
    # An unusual lot's packs are measured from their own average, which one pack cannot be.
    weight = np.where(lots.unusual & (n > 1), 1, weight)
    centres = lots.usual.level + weight * (layout.moments.mean - lots.usual.level)
    of = layout.lot_of_pack[packs]
    distances = product.weights[packs] - centres[of]
    return fit_scatter(distances, (weight / n)[of], n[of], step, spreads.pack_sd, config)


def _chances(
    inspect: Callable[[Scatter], Inspections], scatter: Scatter, lots: JudgedLots, mass: float
) -> Floats:
    usual = inspect(scatter)
    # Heavy tails come from such lots as the erratic ones, whose own sd already allows for them.
    erratic = inspect(scatter.without_tail()) if (lots.widening > 1).any() else usual
    doubt = (lots.upper - lots.lower) / (2 * ndtri(tails(mass)[1]))
    steps = np.round(np.log(lots.widening) / np.log(WIDENING_STEP))
    chances = np.empty(len(doubt))
    for step in np.unique(steps):
        alike, inspections = steps == step, erratic if step else usual
        chances[alike] = inspections.chance(lots.mean[alike], doubt[alike], WIDENING_STEP**step)
    return chances


def _doubt(layout: Layout, spreads: Spreads, answer: Answer, converged: bool) -> Doubt | None:
    n = layout.moments.n
    lots = len(n) - len(answer.history.changes)  # each new level uses one up
    speaks_for_one = answer.lot_sd is None and not spreads.lot_sd.any()
    coarse = bool(answer.step > COARSEST_STEP * np.median(spreads.pack_sd))
    reasons: dict[Doubt, bool] = {
        "one lot": lots <= 1 or speaks_for_one,
        "few lots": lots < FEWEST_LOTS,
        "single packs": n.max() == 1,
        "few packs": n.sum() - len(n) < FEWEST_PACKS,
        "coarse scale": answer.scale_hides_spread or coarse,
        "not converged": not (converged and answer.converged),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)
