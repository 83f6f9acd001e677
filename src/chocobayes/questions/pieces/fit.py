"""How many pieces a pack holds, what a piece weighs, and whether the count changed."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.config.keys import AnalysisConfig, OwnPrior
from chocobayes.inference.importance import weighted_draws
from chocobayes.inference.interval import Interval
from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.lots import Lots
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.groups.fit import STRAY, Comparison, compare_amounts
from chocobayes.questions.level.history.record import SLIP, Change, History, Span, Verdict
from chocobayes.questions.level.history.splits import best_splits
from chocobayes.questions.level.history.stretch import Stretch
from chocobayes.questions.level.history.trace import DOUBT
from chocobayes.questions.level.series import model_level

# Counts are exact, but the search for slips and jumps needs a least spread. With that of this
# step, one piece more or less is never a slip, and a lasting step of one piece is a jump.
STEP = 0.5
# Weights fall into clusters where neighbouring counts lie this many sds apart. Under 2 sds, two
# normal curves add up to a single hump.
CLUSTER_GAP = 2.5
FEWEST_IN_A_CLUSTER, FEWEST_FOR_CLUSTERS, CLUSTERED_SHARE = 3, 10, 0.8
STRIKING = 0.1  # a step in the count, as a share of it, that is told even while it is in doubt


class Miscount(NamedTuple):
    """A count far from all the rest, which is set apart."""

    pieces: float
    file: str
    line: int


class Cluster(NamedTuple):
    pieces: float
    packs: int
    weight: float  # their mean


class Clusters(NamedTuple):
    found: list[Cluster]  # fewest pieces first
    sd: float  # of the weights within a cluster
    explained: float  # the share of the weights' variance that lies between clusters


@dataclass(frozen=True)
class Pieces:
    """Positions are those of the product's arrays, in which some packs may not be counted."""

    counted: int
    packs: int  # that today's count rests on
    lots: int
    mean: Interval
    fewest: float
    most: float
    piece_weight: float | None  # None where the packs held no piece
    verdict: Verdict
    p_changed: float | None
    levels: list[Span]
    changes: list[Change]
    suspected: Change | None  # where the count would have changed, if that is in real doubt
    former_piece_weight: float | None  # before the last change
    miscounts: list[Miscount]
    clusters: Clusters | None


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> Pieces | None:
    """Answer for the packs that were counted, and add their counts to the groups compared."""
    pieces, comparisons = count_pieces(product, analysis.answer.history.level_of_pack, config)
    analysis.groups.extend(comparisons)
    return pieces


def count_pieces(
    product: Product, weight_levels: Array, config: AnalysisConfig
) -> tuple[Pieces | None, list[Comparison]]:
    """With the groups' counts. `weight_levels` has each pack's level in the weights' history."""
    positions = np.flatnonzero(~np.isnan(product.pieces))
    if not len(positions):
        return None, []
    counted = product.take(positions)
    counts, weight_levels, series = counted.pieces, weight_levels[positions], as_series(counted)
    history, model, _ = model_level(series, AnswerPrior.of_product(series, config.priors), config)
    today, last = counts[history.today], len(history.levels) - 1
    mean = _mean(model, today, config)

    def weighed_at(count_level: int) -> tuple[Floats, Floats]:
        """The counts and weights of its packs since their weight last changed, slips apart."""
        here = history.level_of_pack == count_level
        here &= weight_levels == weight_levels[here].max(initial=0)
        return counts[here], counted.weights[here]

    levels, changes = _in_the_product(history, np.r_[positions, len(product.pieces)], mean.estimate)
    pieces = Pieces(
        counted=len(counts),
        packs=len(today),
        lots=int(np.count_nonzero(np.bincount(counted.lots.codes[history.today]))),
        mean=mean,
        fewest=float(today.min()),
        most=float(today.max()),
        piece_weight=_piece_weight(*weighed_at(last)),
        verdict=history.verdict,
        p_changed=history.p_changed,
        levels=levels,
        changes=changes,
        suspected=_suspected(series, history, positions),
        former_piece_weight=_piece_weight(*weighed_at(last - 1)) if last else None,
        miscounts=_miscounts(counted.take(history.level_of_pack == SLIP)),
        clusters=find_clusters(*weighed_at(last)),
    )
    return pieces, compare_amounts("pieces", series, history.level_of_pack, config)


def as_series(counted: Product) -> Product:
    """The counts in the place of the weights, so that the same machinery judges them."""
    return replace(
        counted,
        weights=counted.pieces,
        steps=np.full(len(counted.pieces), STEP),
        label=None,  # counts vary as loose items do, not as little as a filled weight
        prior=OwnPrior(),
        extremes_are_real=False,
    )


def _mean(model: Lots, today: Floats, config: AnalysisConfig) -> Interval:
    draws, weights = weighted_draws(model, config.seed)
    strays = np.random.default_rng(config.seed).normal(0, STRAY / len(today), len(weights))
    means = (draws["mean"] + strays).clip(0)
    median, lower, upper = Interval.about_weighted_median(means, weights, config.credible_mass)
    # Equal counts would otherwise get an estimate that is off by the draws' noise.
    return Interval(median if np.ptp(today) else float(today[0]), lower, upper)


def _in_the_product(
    history: History, places: Array, today: float
) -> tuple[list[Span], list[Change]]:
    """Levels and changes by position among all packs, counted or not, ending at today's mean."""
    levels = [
        span._replace(start=int(places[span.start]), stop=int(places[span.stop]))
        for span in history.levels
    ]
    levels[-1] = levels[-1]._replace(mean=today)
    changes = [
        change._replace(first_pack=level.start, after=level.mean)
        for change, level in zip(history.changes, levels[1:], strict=True)
    ]
    return levels, changes


def _miscounts(packs: Product) -> list[Miscount]:
    files = [packs.files.names[code] for code in packs.files.codes]
    return list(map(Miscount, packs.pieces.tolist(), files, packs.lines.tolist()))


def _suspected(series: Product, history: History, positions: Array) -> Change | None:
    """The best place for a change that the search could neither find nor rule out.

    Two lots cannot prove a change, but 18 pieces in one and 15 in the next should still be told.
    """
    if history.verdict not in ("too early", "unordered"):
        return None
    packs, chance = Stretch.of(series).take(history.today), history.p_changed or 0.0
    counts, undated = packs.weights, np.isnat(series.dates[packs.positions])
    moves = np.diff(counts)
    in_no_order = moves.min(initial=0) < 0 < moves.max(initial=0)  # or the rows were sorted
    later = np.r_[False, np.diff(packs.moments) > 0] | (undated & in_no_order)
    for at in best_splits(counts, np.ones(len(counts)), later, most=1):
        before, after = counts[:at], counts[at:]
        if chance > DOUBT or _is_striking(before, after):
            first, means = packs.positions[at], (float(before.mean()), float(after.mean()))
            return Change(
                int(positions[first]), series.dates[first], chance, *means, bool(undated[at])
            )
    return None


def _is_striking(before: Floats, after: Floats) -> bool:
    if min(len(before), len(after)) < FEWEST_IN_A_CLUSTER:
        return False
    sd = np.r_[before - before.mean(), after - after.mean()].std(ddof=2)
    return bool(abs(after.mean() - before.mean()) > max(CLUSTER_GAP * sd, STRIKING * before.mean()))


def across_labels(old: Pieces | None, new: Pieces | None) -> tuple[float, float] | None:
    """The count under a product's old label and under its new one, if the two can be told apart."""
    if old and new and (new.mean.upper < old.mean.lower or old.mean.upper < new.mean.lower):
        return old.mean.estimate, new.mean.estimate
    return None


def _piece_weight(counts: Floats, weights: Floats) -> float | None:
    return float(weights.sum() / counts.sum()) if counts.any() else None


def find_clusters(counts: Floats, weights: Floats) -> Clusters | None:
    """The clusters, if most packs are in one and each piece more makes for a heavier one."""
    values, codes, packs = np.unique(counts, return_inverse=True, return_counts=True)
    means = np.bincount(codes, weights) / packs
    full = (packs >= FEWEST_IN_A_CLUSTER) & (values > 0)
    inside = full[codes]
    if full.sum() < 2 or inside.sum() < max(FEWEST_FOR_CLUSTERS, CLUSTERED_SHARE * len(counts)):
        return None
    squares = ((weights - means[codes])[inside] ** 2).sum()
    sd = float(np.sqrt(squares / (inside.sum() - full.sum())))
    if np.diff(means[full]).min() <= CLUSTER_GAP * sd or not np.ptp(weights[inside]):
        return None
    found = map(Cluster, values[full].tolist(), packs[full].tolist(), means[full].tolist())
    return Clusters(list(found), sd, float(1 - squares / weights[inside].var() / inside.sum()))
