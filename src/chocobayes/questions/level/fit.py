"""Fit the model of the level to one product, and draw the answers from it."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple, Self

import numpy as np
from scipy.special import stdtrit

from chocobayes.arrays import Array
from chocobayes.config.keys import AnalysisConfig
from chocobayes.config.tolerance import tolerance_limit
from chocobayes.inference.interval import Interval, tails
from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.level import Level, fit_level, level_today
from chocobayes.models.readings import Readings
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.answer import Answer
from chocobayes.questions.level.draws_file import draws_file
from chocobayes.questions.level.movement import Movement
from chocobayes.questions.level.needed import More, Outlook
from chocobayes.questions.level.outliers import find_marker, locate
from chocobayes.questions.level.queries import find_queries, with_years_mended
from chocobayes.questions.level.shape import fit_shape
from chocobayes.questions.level.shortfall import Shortfall, counting_outliers, unless_contradicted
from chocobayes.questions.level.verdict import Doubt, conflicts, decide

NEAR_TODAY = 0.5  # sds, within which a moving level counts as today's
FEWEST_PACKS = 3  # to show how packs scatter, and so how many more are needed
PATHS_FOR_GROUPS = 100  # draws of the whole path that are stored, to compare groups against


class _Recent(NamedTuple):
    """The packs since the last sure step, from which today's counts and shares are taken."""

    usual: Array  # This and the next two are masks over all packs.
    outliers: Array
    current: Array  # those of both kinds that were made at about today's level
    mean_of_all: Interval  # today's level, with the outliers counted in

    @classmethod
    def of(cls, product: Product, level: Level, movement: Movement) -> Self:
        occasions, path = level.occasion_of_pack, level.path.level[0]
        steps = [e.first_pack for e in movement.changes if e.kind == "step" and e.is_sure]
        recent = current = occasions >= (occasions[steps[-1]] if steps else 0)
        if movement.wander or any(event.kind != "step" for event in movement.changes):
            far = np.abs(path - path[-1]) > NEAR_TODAY * np.median(level.draws["sd"])
            current = recent & (occasions > np.flatnonzero(far).max(initial=-1))
        outliers = recent & ~level.usual
        # An outlier is measured from the level of its own time.
        pull = np.sum(product.weights[outliers] - path[occasions[outliers]]) / recent.sum()
        return cls(recent & level.usual, outliers, current, level.mean.against(-float(pull)))


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> Answer:
    """Answer for one product, and leave on the analysis the means to save the draws."""
    mass, label = config.credible_mass, product.label
    prior = AnswerPrior.of_product(product, config.priors)
    level = fit_level(product, prior, config)
    movement = Movement.of(level, product, mass)
    shape = fit_shape(product, level, movement.has_moved, analysis.subsets.posteriors, config)
    analysis.draws["answer"] = partial(draws_file, product, level, shape.predictive, config.seed)

    recent = _Recent.of(product, level, movement)
    readings = Readings(product.weights[recent.usual], product.steps[recent.usual])
    step = float(np.median(readings.steps))
    scale_error = step if product.scale_error is None else product.scale_error
    prior_conflicts = prior.proper and conflicts(prior, level.other_priors["flat"], mass)
    queries, mended = find_queries(product, level.path.level[0].tolist()), None
    if queries.dates:
        redated = with_years_mended(product, queries.dates)
        mended = fit_level(redated, prior, config)
        movement = movement.confirmed_by(Movement.of(mended, redated, mass))
    verdict, doubt = None, None
    if label:
        verdict, doubt = decide(
            level.mean,
            label,
            label_is_queried=bool(queries.label),
            prior_conflicts=prior_conflicts,
            scale_error=scale_error,
            with_outliers=recent.mean_of_all,
            with_dates_mended=mended.mean if mended else None,
            under_other_priors=level.other_priors.values(),
        )

    def shortfall(weight: float | None) -> Shortfall | None:
        if not weight:
            return None
        short, rng = product.weights[recent.outliers] < weight, np.random.default_rng(config.seed)
        today = product.weights[recent.current & level.usual]
        seen = float(np.sum(today + step / 2 < weight)) / max(len(today), 1)
        effective_n = min(len(today), shape.check.effective_n)
        shares = unless_contradicted(shape.predictive.shares_under(weight), seen, effective_n, rng)
        shares = counting_outliers(shares, readings.n, short, rng)
        return Shortfall.of(weight, shares, product.weights[recent.current], mass)

    precision = config.precision_in_grams(label or prior.size)
    outlook = _outlook(product, level, movement, recent, mass)
    if readings.hides_spread:  # More readings on the same step of the scale would add nothing.
        outlook = replace(outlook, fixed_half_width=np.inf)
    several_lots = outlook.packs_a_lot is not None
    kept_paths = PATHS_FOR_GROUPS if product.groups else 0
    return Answer(
        level=replace(level, path=level.path._replace(draws=level.path.draws[:kept_paths])),
        prior=prior,
        movement=movement,
        growth=_growth(product, level, config),
        verdict=verdict,
        doubt=doubt,
        prior_conflicts=prior_conflicts,
        queries=queries,
        packs=readings.n,
        lots=_count(product.lots.codes[recent.usual]),
        today=recent.current & level.usual,
        lot_sd=Interval.about_median(level.draws["lot_sd"], mass) if several_lots else None,
        pack_sd=Interval.about_median(level.draws["pack_sd"], mass),
        outliers=locate(product, level.outliers),
        recent_outliers=int(recent.outliers.sum()),
        mean_with_outliers=recent.mean_of_all.estimate if recent.outliers.any() else None,
        marker=find_marker(product, level.outliers),
        shape=shape,
        next_pack=shape.predictive.range(mass),
        under_label=shortfall(label),
        under_limit=shortfall(label and tolerance_limit(label, product.tolerance)),
        tolerance=product.tolerance,
        to_settle=_to_settle(outlook, level, label, doubt, scale_error) if label else None,
        precision=precision,
        precision_is_set=config.precision is not None,
        to_precision=outlook.to_reach(precision) if len(product.weights) >= FEWEST_PACKS else None,
        step=step,
        scale_error=scale_error,
        scale_hides_spread=readings.hides_spread,
        bare_weight=product.bare_weight,
    )


def _count(codes: Array) -> int:
    return int(np.count_nonzero(np.bincount(codes)))


def _growth(product: Product, level: Level, config: AnalysisConfig) -> dict[int, Interval]:
    """Answer again from the first so many packs alone, for each size of subset."""
    *sizes, everything = config.sizes_up_to(len(product.weights))
    firsts = {n: product.take(np.arange(n)) for n in sizes}
    return {
        n: level_today(packs, AnswerPrior.of_product(packs, config.priors), config)
        for n, packs in firsts.items()
    } | {everything: level.mean}


def _outlook(
    product: Product, level: Level, movement: Movement, recent: _Recent, mass: float
) -> Outlook:
    lots, tare_sd = _count(product.lots.codes[level.usual]), level.tare_sd
    fixed = tare_sd and float(tare_sd * stdtrit(len(product.empties) - 1, tails(mass)[1]))
    if lots == 1:
        return Outlook(level.mean, mass, int(recent.usual.sum()), None, fixed)
    # Only more lots like the latest can show whether their departure lasts.
    departure = movement.departure
    so_far = departure.lots if departure else _count(product.lots.codes[recent.usual])
    return Outlook(level.mean, mass, so_far, level.usual.sum() / lots, fixed)


def _to_settle(
    outlook: Outlook, level: Level, label: float, doubt: Doubt | None, scale_error: float
) -> More | None:
    if doubt not in ("interval", "prior"):
        return None if doubt else More(0, 0)
    widest = max(level.mean, *level.other_priors.values(), key=lambda mean: mean.width)
    return replace(outlook, mean=widest).to_settle(label, scale_error)
