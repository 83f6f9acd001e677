"""How many pieces a pack holds, what a piece weighs, and whether the count changed."""

from dataclasses import dataclass, replace

import numpy as np

from chocobayes.arrays import Array
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.interval import Interval
from chocobayes.ingest.product import Product
from chocobayes.models.level import Level
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.groups.amounts import STRAY
from chocobayes.questions.groups.comparison import Comparison
from chocobayes.questions.groups.fit import compare_amounts
from chocobayes.questions.level.movement import Event, Movement
from chocobayes.questions.level.outliers import Outlier, locate
from chocobayes.questions.level.queries import DateQuery, with_years_mended
from chocobayes.questions.pieces.clusters import Cluster, find_clusters
from chocobayes.questions.pieces.counts import STEP, as_weights, follow


@dataclass(frozen=True)
class Pieces:
    """What the counts say. An event's `first_pack` is its place among all packs, counted or not."""

    counted: int
    packs: int  # that were counted since the last step, outliers apart
    mean: Interval  # today
    fewest: float
    most: float
    piece_weight: float | None  # None where the packs held no piece
    former_piece_weight: float | None  # before the last step
    level: Level  # of the counted packs
    movement: Movement
    miscounts: list[Outlier]  # whose `weight` is the count
    clusters: list[Cluster]
    groups: list[Comparison]  # by each column of `compare_by`


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> Pieces | None:
    """Answer for the packs that were counted, if any were."""
    return count_pieces(product, analysis.answer.level, analysis.answer.queries.dates, config)


def count_pieces(
    product: Product, of_weights: Level, queried_dates: list[DateQuery], config: AnalysisConfig
) -> Pieces | None:
    """Fit the counts. The level `of_weights` tells which packs' weights may be divided by them."""
    positions = np.flatnonzero(~np.isnan(product.pieces))
    if not len(positions):
        return None
    series = as_weights(product)
    counts, weights = series.weights, product.weights[positions]
    level, movement = follow(series, config)
    if queried_dates:
        _level, mended = follow(as_weights(with_years_mended(product, queried_dates)), config)
        movement = movement.confirmed_by(mended)

    # Packs fall into segments between the steps in their count, and between those in their weight.
    steps = [event.first_pack for event in movement.changes if event.kind == "step"]
    occasions = level.occasion_of_pack
    segment = np.searchsorted(occasions[steps], occasions, side="right")
    now, before = (level.usual & (segment == len(steps) - back) for back in (0, 1))
    weighed = of_weights.usual[positions]
    recent = weighed & (of_weights.occasion_of_pack[positions] >= of_weights.since)
    divisible = now & (recent if (now & recent).any() else weighed)

    def piece_weight(packs: Array) -> float | None:
        return float(weights[packs].sum() / counts[packs].sum()) if counts[packs].any() else None

    def placed(event: Event) -> Event:
        """Place an event among all packs."""
        earlier, later = np.split(counts, [event.first_pack])
        before, after = _exact(event.before, earlier), _exact(event.after, later)
        return event._replace(
            first_pack=int(positions[event.first_pack]), before=before, after=after
        )

    return Pieces(
        counted=len(counts),
        packs=int(now.sum()),
        mean=_mean(level, counts[now], config),
        fewest=float(counts[now].min()),
        most=float(counts[now].max()),
        piece_weight=piece_weight(divisible),
        former_piece_weight=piece_weight(before & weighed),
        level=replace(level, draws={}, path=level.path._replace(draws=level.path.draws[:0])),
        movement=replace(
            movement,
            changes=[placed(event) for event in movement.changes],
            excursions=[],
            latest=movement.latest and placed(movement.latest),
        ),
        miscounts=locate(series, level.outliers),
        clusters=find_clusters(counts[divisible], weights[divisible]),
        groups=compare_amounts("pieces", series, level, config),
    )


def across_labels(old: Pieces | None, new: Pieces | None) -> tuple[float, float] | None:
    """Return the counts under a product's old and new labels, if the two can be told apart."""
    if old and new and (new.mean.upper < old.mean.lower or old.mean.upper < new.mean.lower):
        return old.mean.estimate, new.mean.estimate
    return None


def _mean(level: Level, today: Array, config: AnalysisConfig) -> Interval:
    """Widen today's level by the doubt of one stray pack."""
    means = np.random.default_rng(config.seed).normal(level.draws["mean"], STRAY / len(today))
    _median, lower, upper = Interval.about_median(means.clip(0), config.credible_mass)
    estimate = _exact(level.mean.estimate, today)
    return Interval(estimate, min(lower, estimate), max(upper, estimate))


def _exact(estimate: float, counts: Array) -> float:
    """Equal counts are their own estimate, which the draws' noise would blur."""
    is_theirs = len(counts) and not np.ptp(counts) and abs(counts[0] - estimate) < STEP / 2
    return float(counts[0]) if is_theirs else estimate
