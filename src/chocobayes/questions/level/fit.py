"""The answers about one product, by the model with lots."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from chocobayes.arrays import Floats, Parameters, thinned
from chocobayes.config.keys import AnalysisConfig
from chocobayes.config.tolerance import tolerance_limit
from chocobayes.inference.diagnostics import Diagnostics
from chocobayes.inference.interval import Interval, tails
from chocobayes.inference.sampler import Chains
from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.readings import Readings
from chocobayes.present.netcdf import netcdf
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.choice import Check, Choice, check
from chocobayes.questions.level.corrections import tare_error, unrounded, with_tare_doubt
from chocobayes.questions.level.history.record import SLIP, History
from chocobayes.questions.level.needed import find_needed
from chocobayes.questions.level.queries import Queries, find_queries
from chocobayes.questions.level.sensitivity import moves, under_other_priors
from chocobayes.questions.level.series import DRAWS, fit_level
from chocobayes.questions.level.shape import predict
from chocobayes.questions.level.verdict import Doubt, Verdict, decide
from chocobayes.questions.subsets.fits import Posterior
from chocobayes.questions.subsets.predictive import Predictive

QUANTILES = (np.arange(200) + 0.5) / 200
FLOAT_NOISE = 1e-12


class Slip(NamedTuple):
    """A pack far from all the rest, which is set apart from the estimates."""

    pack: int
    weight: float
    file: str
    line: int


@dataclass(frozen=True)
class Shortfall:
    """Packs under a weight: their share of all packs, and the count among those weighed."""

    weight: float
    share: Interval
    observed: int
    on_the_line: int  # readings equal to the weight, which may stand for packs on either side
    seen_in: int  # today's packs, with the slips among them


@dataclass(frozen=True)
class Answer:
    """Estimates are posterior medians, which a doubtful change or a wide tail cannot drag away."""

    packs: int
    lots: int  # with one, the answer speaks for that lot alone
    lots_are_single_packs: bool  # then only the prior splits the spread between the two sds
    history: History
    slips: list[Slip]
    mean_with_slips: float | None

    mean: Interval
    verdict: Verdict | None  # None with no label
    doubt: Doubt | None  # why the verdict is unsure
    lot_sd: Interval | None
    pack_sd: Interval
    draws: Parameters
    mean_quantiles: Floats  # evenly spaced in probability, for comparing products
    chance_mean_below_label: float | None
    converged: bool
    diagnostics: dict[str, Diagnostics]

    choice: Choice  # of the packs' shape
    predictive: Predictive  # of a pack from a new lot
    check: Check
    next_pack: Interval
    seen_outside_range: tuple[int, int]
    under_label: Shortfall | None
    under_limit: Shortfall | None

    precision: float
    packs_needed: int | None
    lots_needed: int | None
    more_packs_would_do: bool  # from the same lots

    prior: AnswerPrior
    under_other_priors: dict[str, Interval]
    step: float
    scale_hides_spread: bool
    tare_sd: float
    queries: Queries

    @property
    def moves_with_prior(self) -> bool:
        return moves(self.mean, self.under_other_priors)


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> Answer:
    """Answer for one product, and save the draws behind the answer."""
    result, chains = answer(product, analysis.subsets.posteriors, config)
    analysis.draws["answer"] = partial(netcdf, chains)
    return result


def answer(
    product: Product, on_all_packs: list[Posterior], config: AnalysisConfig
) -> tuple[Answer, Chains]:
    """The answers, and the draws behind them. `on_all_packs` are the article's fits."""
    mass, label = config.credible_mass, product.label
    prior = AnswerPrior.of_product(product, config.priors)
    level = fit_level(product, prior, config)
    history, today = level.history, level.history.today
    readings = Readings(product.weights[today], product.steps[today])
    lot_sizes = np.unique(product.lots.codes[today], return_counts=True)[1]
    lots = len(lot_sizes)

    tare_sd = tare_error(product.empties) * float(product.tared[today].mean())
    chains = unrounded(level.chains, readings, prior, config)
    chains = with_tare_doubt(chains, tare_sd, len(product.empties), config.seed)
    means, draws = np.sort(chains.draws["mean"], axis=None), thinned(chains.draws, DRAWS)
    mean = Interval.about_median(means, mass)

    choice, predictives = predict(product, level, draws, on_all_packs, config)
    predictive = predictives[choice.model]
    next_pack = predictive.range(mass)
    lot_share = float(np.mean((draws["lot_sd"] / draws["sd"]) ** 2))

    slips = np.flatnonzero(history.level_of_pack == SLIP)
    recent_slips = product.weights[slips[slips >= history.since]]
    seen = np.r_[readings.weights, recent_slips]
    limit = tolerance_limit(label, config.tolerance) if label else None

    precision = config.precision_in_grams(label or prior.size)
    fixed_reach = tare_sd and tare_sd * stdtrit(len(product.empties) - 1, tails(mass)[1])
    if readings.hides_spread:
        fixed_reach = np.inf
    needed = find_needed(mean, draws, (readings.n, lots), precision, fixed_reach, mass)
    others = under_other_priors(level, chains.draws["mean"], mass)
    queries = find_queries(product, [level.mean for level in history.levels])
    verdict, doubt = None, None
    if label:
        verdict, doubt = decide(
            mean,
            label,
            label_is_queried=bool(queries.label),
            scale_error=getattr(product, "scale_error", 0.0),
            with_outliers=mean.against(readings.mean - seen.mean()),
            under_other_priors=tuple(others.values()),
        )
    result = Answer(
        verdict=verdict,
        doubt=doubt,
        packs=readings.n,
        lots=lots,
        lots_are_single_packs=lots == readings.n,
        history=history,
        slips=[_slip(product, int(pack)) for pack in slips],
        mean_with_slips=float(seen.mean()) if len(recent_slips) else None,
        mean=mean,
        lot_sd=Interval.about_median(chains.draws["lot_sd"], mass) if lots > 1 else None,
        pack_sd=Interval.about_median(chains.draws["pack_sd"], mass),
        draws=draws,
        mean_quantiles=means[(QUANTILES * len(means)).astype(int)],
        chance_mean_below_label=_chance_below(label, means) if label else None,
        converged=chains.converged,
        diagnostics=chains.diagnostics,
        choice=choice,
        predictive=predictive,
        check=check(readings, lot_sizes, lot_share, list(predictives.values())),
        next_pack=next_pack,
        seen_outside_range=(
            int(np.count_nonzero(seen < next_pack.lower)),
            int(np.count_nonzero(seen > next_pack.upper)),
        ),
        under_label=_shortfall(label, predictive, seen, mass) if label else None,
        under_limit=_shortfall(limit, predictive, seen, mass) if limit else None,
        precision=precision,
        packs_needed=needed.packs,
        lots_needed=needed.lots,
        more_packs_would_do=needed.same_lots_would_do,
        prior=prior,
        under_other_priors=others,
        step=float(np.median(readings.steps)),
        scale_hides_spread=readings.hides_spread,
        tare_sd=tare_sd,
        queries=queries,
    )
    return result, chains


def _slip(product: Product, pack: int) -> Slip:
    weight, line = float(product.weights[pack]), int(product.lines[pack])
    return Slip(pack, weight, product.files.at(pack), line)


def _chance_below(weight: float, ordered: Floats) -> float:
    """Never 0 or 1, which so many draws cannot show."""
    return float(np.searchsorted(ordered, weight) + 0.5) / (len(ordered) + 1)


def _shortfall(weight: float, predictive: Predictive, seen: Floats, mass: float) -> Shortfall:
    under = int(np.count_nonzero(seen < weight * (1 - FLOAT_NOISE)))
    at_most = int(np.count_nonzero(seen <= weight * (1 + FLOAT_NOISE)))
    share = predictive.share_under(weight, mass)
    return Shortfall(weight, share, under, at_most - under, len(seen))
