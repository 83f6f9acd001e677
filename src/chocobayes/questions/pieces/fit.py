"""How many pieces a pack holds, what a piece weighs, and whether the count changed.

The counts take the place of the weights in the model of the level.
"""

from dataclasses import dataclass, replace

import numpy as np

from chocobayes.arrays import Array
from chocobayes.config.keys import AnalysisConfig, OwnPrior
from chocobayes.inference.interval import Interval
from chocobayes.ingest.product import Product
from chocobayes.models.level import Level
from chocobayes.models.level.splits import best_splits
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.groups.comparison import FEWEST_PACKS, Comparison
from chocobayes.questions.groups.fit import STRAY, compare_amounts, level_of
from chocobayes.questions.level.movement import Event, Movement
from chocobayes.questions.level.outliers import Outlier, locate
from chocobayes.questions.level.queries import DateQuery, with_years_mended
from chocobayes.questions.pieces.clusters import Cluster, find_clusters

# Counts are exact, but outliers and jumps are judged against a least spread. With that of this
# step, one piece more or less is never an outlier, and a lasting step of one piece is a jump.
STEP = 0.5
STRIKING = 0.1  # a step in undated rows, as a share of the count, that is told though unproven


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
    series = _as_weights(product.take(positions))
    counts, weights = series.weights, product.weights[positions]
    if _is_filled_by_count(counts):
        config = config.model_copy(update={"find_changes": False})
    level = level_of("pieces", series, config)
    movement = Movement.of(level, series, config.credible_mass)
    if level.order == "none":
        movement = replace(movement, latest=_step_as_listed(series, level.usual))
    if queried_dates:
        redated = with_years_mended(product, queried_dates)
        redated = _as_weights(redated.take(~np.isnan(redated.pieces)))
        mended = level_of("pieces", redated, config)
        movement = movement.confirmed_by(Movement.of(mended, redated, config.credible_mass))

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
            excursions=[placed(event) for event in movement.excursions],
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


def _as_weights(counted: Product) -> Product:
    return replace(
        counted,
        weights=counted.pieces,
        steps=np.full(len(counted.pieces), STEP),
        label=None,  # counts vary as loose items do, not as little as a filled weight
        prior=OwnPrior(),
        empties=(),
        extremes_are_real=False,
    )


def _is_filled_by_count(counts: Array) -> bool:
    """Say whether the count is fixed, but for a pack or two at a time that are one piece off.

    With no spread to go by, the model would take each of those for a movement of the level.
    """
    off = np.abs(counts - np.median(counts))
    return bool(off.max() <= 1 and np.convolve(off > 0, np.ones(FEWEST_PACKS)).max() < FEWEST_PACKS)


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


def _step_as_listed(series: Product, usual: Array) -> Event | None:
    """Find a striking step in rows with no order, unless they were sorted by their count.

    It proves nothing, but 18 pieces in the first rows and 15 in the last should still be told.
    """
    counts, moves = series.weights[usual], np.diff(series.weights[usual])
    if not moves.min(initial=0) < 0 < moves.max(initial=0):
        return None
    for at in best_splits(counts, [0, len(counts)], STEP)[:1]:
        before, after, first = counts[:at].mean(), counts[at:].mean(), np.flatnonzero(usual)[at]
        if min(at, len(counts) - at) >= FEWEST_PACKS and abs(after - before) > STRIKING * before:
            place = (first, len(counts) - at, 1, series.lots.at(first), np.datetime64("NaT"))
            return Event("departure", *place, np.nan, np.nan, float(before), float(after))
    return None
