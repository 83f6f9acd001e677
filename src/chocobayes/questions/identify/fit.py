"""Which product is this pack?"""

from dataclasses import dataclass

import numpy as np
from scipy.special import betaln, stdtr

from chocobayes.arrays import Array, Floats
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.bayes_rule import Update, log_of, update
from chocobayes.ingest.product import Product
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study

STRANGER_PRIOR = 0.01  # that a pack is of none of the known products
STRANGER_SPAN = 10.0  # such a pack's weight and count are log-uniform over this factor
BORROWED_PACKS = 2  # weight of the guess that a count varies by GUESSED_SPREAD
GUESSED_SPREAD = 0.05


@dataclass(frozen=True)
class Identification:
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
    """Weight and piece count (NaN where not given) are taken as independent within a product."""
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
    """The answer's predictive. After a change, a pack may as well be old stock as new."""
    coarse = step > 0.05 * analysis.answer.next_pack.width
    present = analysis.answer.predictive.thinned(1000).log_density(weights, step if coarse else 0)
    history = analysis.answer.history
    if not history.since:
        return present
    earlier = []
    for start, stop, mean, sd in history.levels[:-1]:
        n = stop - start
        scale = sd * np.sqrt((n + 1) / max(n - 1, 1))
        earlier.append(
            np.log(n) + _log_student((weights - mean) / scale, max(n - 2, 1)) - np.log(scale)
        )
    past = np.logaddexp.reduce(earlier) - np.log(history.since)
    return np.logaddexp(present, past) - np.log(2)


def _log_student(scores: Floats, freedom: int) -> Floats:
    log_constant = betaln(0.5, freedom / 2) + np.log(freedom) / 2
    return -(freedom + 1) / 2 * np.log1p(scores**2 / freedom) - log_constant


def _count_chance(counts: Floats, values: Floats, seen: Floats) -> Floats:
    """The counts' own frequencies, smoothed towards a Student-t that is rounded to whole pieces."""
    n = seen.sum()
    mean = seen @ values / n
    guess = BORROWED_PACKS * max(GUESSED_SPREAD * mean, 0.5) ** 2
    freedom = n - 1 + BORROWED_PACKS
    scale = np.sqrt((seen @ (values - mean) ** 2 + guess) / freedom * (1 + 1 / n))
    scale = max(scale, 0.4)  # however steady the count has been, one more or fewer can happen
    far, freedom = -np.abs(counts - mean), min(freedom, 10)
    smooth = stdtr(freedom, (far + 0.5) / scale) - stdtr(freedom, (far - 0.5) / scale)
    smoothing = 10 + 2 * len(values)
    return ((counts[:, None] == values) @ seen + smoothing * smooth) / (n + smoothing)
