"""Work out, by Bayes' rule, which known product each unknown pack is likely to be."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtr

from chocobayes.arrays import Array, Floats, thinned
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.bayes_rule import Update, log_of, update
from chocobayes.ingest.product import Product
from chocobayes.models.predictive import Predictive
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study

STRANGER_PRIOR = 0.01  # that a pack is of none of the known products
STRANGER_SPAN = 10.0  # such a pack's weight and count are log-uniform over this factor
BORROWED_PACKS = 2  # weight of the guess that a count varies by GUESSED_SPREAD
GUESSED_SPREAD, LEAST_GUESS = 0.05, 0.5  # as a share of the count, and in pieces
LEAST_SCALE = 0.4  # pieces: however steady a count has been, one more or one fewer can happen
MOST_FREEDOM = 10  # so that the counts' tails stay heavy however many were seen
SMOOTHING, SMOOTHING_A_VALUE = 10, 2  # the smooth curve's weight in packs, and more a count
DRAWS = 1000
COARSE_STEP = 0.05  # of the next pack's range; a coarser reading is taken as the interval it means


@dataclass(frozen=True)
class Identification:
    """Each unknown pack's probability of being each product, and whether it is like none."""

    products: list[str]
    update: Update  # shaped (pack, product)
    like_none: Array


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> tuple[Floats, Floats]:
    """Return the product's piece counts, and how often each was seen."""
    values, counts = np.unique(product.pieces[~np.isnan(product.pieces)], return_counts=True)
    return values, counts.astype(float)


def fit_across(study: Study) -> Identification | None:
    """Give each unknown pack's probability of being each product, if there are such packs."""
    if not len(unknown := study.overview.unknown):
        return None
    columns = unknown.reindex(columns=["net_weight", "scale_step", "ball_number"])
    return identify(study.analyses, *np.array(columns, dtype=float).T)


def identify(
    analyses: list[Analysis], weights: Floats, steps: Floats, pieces: Floats
) -> Identification:
    """Identify packs by weight and piece count (NaN if not given), taken as independent."""
    log_likelihood = np.empty((len(weights), len(analyses)))
    for step in np.unique(steps):
        values, where = np.unique(weights[steps == step], return_inverse=True)
        for i, analysis in enumerate(analyses):
            log_likelihood[steps == step, i] = _log_weight_density(analysis, values, step)[where]
    log_stranger = -np.log(weights * np.log(STRANGER_SPAN))
    counted, seen = ~np.isnan(pieces), [a.identify for a in analyses if len(a.identify[0])]
    if seen:
        counts = pieces[counted]
        # A product whose pieces nobody counted is given the counts of all products together.
        pooled = tuple(map(np.concatenate, zip(*seen, strict=True)))
        for i, analysis in enumerate(analyses):
            own = analysis.identify if len(analysis.identify[0]) else pooled
            log_likelihood[counted, i] += log_of(_count_chance(counts, *own))
        log_stranger[counted] -= np.log((counts + 1) * np.log(STRANGER_SPAN))
    result = update([analysis.n for analysis in analyses], log_likelihood)
    odds = log_stranger + np.log(STRANGER_PRIOR / (1 - STRANGER_PRIOR)) - result.log_evidence
    return Identification([analysis.name for analysis in analyses], result, odds > 0)


def _log_weight_density(analysis: Analysis, weights: Floats, step: float) -> Floats:
    """Return the answer's predictive density. After a change, old stock is as likely as new."""
    answer = analysis.answer
    blur = step if step > COARSE_STEP * answer.next_pack.width else 0
    present = answer.shape.predictive.thinned(DRAWS).log_density(weights, blur)
    occasions = answer.level.occasion_of_pack[answer.level.usual & ~answer.today]
    if not len(occasions):
        return present
    then = thinned({"mean": answer.level.path.level[0][occasions]}, DRAWS)
    past = Predictive("normal", thinned(answer.draws, DRAWS) | then).log_density(weights, blur)
    return np.logaddexp(present, past) - np.log(2)


def _count_chance(counts: Floats, values: Floats, seen: Floats) -> Floats:
    """Smooth the counts' own frequencies towards a Student-t that is rounded to whole pieces."""
    n = seen.sum()
    mean = seen @ values / n
    guess = BORROWED_PACKS * max(GUESSED_SPREAD * mean, LEAST_GUESS) ** 2
    freedom = n - 1 + BORROWED_PACKS
    scale = np.sqrt((seen @ (values - mean) ** 2 + guess) / freedom * (1 + 1 / n))
    scale = max(scale, LEAST_SCALE)
    far, freedom = -np.abs(counts - mean), min(freedom, MOST_FREEDOM)
    smooth = stdtr(freedom, (far + 0.5) / scale) - stdtr(freedom, (far - 0.5) / scale)
    smoothing = SMOOTHING + SMOOTHING_A_VALUE * len(values)
    return ((counts[:, None] == values) @ seen + smoothing * smooth) / (n + smoothing)
