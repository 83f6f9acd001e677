"""Follow counts of pieces over time, in the place of weights in the model of the level."""

from dataclasses import replace

import numpy as np

from chocobayes.arrays import Array
from chocobayes.config.keys import AnalysisConfig, OwnPrior
from chocobayes.ingest.product import Product
from chocobayes.models.level import Level
from chocobayes.models.level.splits import best_splits
from chocobayes.questions.groups.amounts import level_of
from chocobayes.questions.groups.comparison import FEWEST_PACKS
from chocobayes.questions.level.movement import LIKELY, Event, Movement

# Counts are exact, but outliers and jumps are judged against a least spread. With that of the
# first step, one piece more or less is no outlier, and a lasting step of one piece is a jump.
STEP, LARGEST_STEP = 0.5, 2.0
STRIKING = 0.1  # a step, as a share of the count, that is told even while it is unproven


def as_weights(product: Product) -> Product:
    """Return the packs that were counted, with their counts for weights."""
    counted = product.take(~np.isnan(product.pieces))
    # Whole counts often equal their neighbours', which would hide their spread from a median.
    usual_move = np.quantile(np.abs(np.diff(counted.pieces, prepend=counted.pieces[0])), 0.8)
    return replace(
        counted,
        weights=counted.pieces,
        steps=np.full(len(counted.pieces), np.clip(usual_move, STEP, LARGEST_STEP)),
        label=None,  # counts vary as loose items do, not as little as a filled weight
        prior=OwnPrior(),
        empties=(),
        extremes_are_real=False,
    )


def follow(series: Product, config: AnalysisConfig) -> tuple[Level, Movement]:
    """Fit the level of counts that stand as weights, and pick what to tell of its movement."""
    if _is_filled_by_count(series.weights):
        config = config.model_copy(update={"find_changes": False})
    level = level_of("pieces", series, config)
    movement = Movement.of(level, series, config.credible_mass)
    if not movement.has_news and (level.order == "none" or (level.p_changed or 0) > LIKELY):
        movement = replace(movement, latest=_striking_step(series, level))
    return level, movement


def _is_filled_by_count(counts: Array) -> bool:
    """Say whether the count is fixed, but for a pack or two at a time that are one piece off.

    With no spread to go by, the model would take each of those for a movement of the level.
    """
    off = np.abs(counts - np.median(counts))
    return bool(off.max() <= 1 and np.convolve(off > 0, np.ones(FEWEST_PACKS)).max() < FEWEST_PACKS)


def _striking_step(series: Product, level: Level) -> Event | None:
    """Find a large step that the model cannot prove, unless the rows were sorted by their count.

    18 pieces in the first packs and 15 in the last should be told, with that doubt.
    """
    counts = series.weights[level.usual]
    moves = np.diff(counts)
    if level.order == "none" and not moves.min(initial=0) < 0 < moves.max(initial=0):
        return None
    for at in best_splits(counts, [0, len(counts)], STEP)[:1]:
        before, after = counts[:at].mean(), counts[at:].mean()
        first = np.flatnonzero(level.usual)[at]
        if min(at, len(counts) - at) >= FEWEST_PACKS and abs(after - before) > STRIKING * before:
            lots, day = len(set(series.lots.codes[first:])), series.dates[first].astype("M8[D]")
            place = (first, len(counts) - at, lots, series.lots.at(first), day, np.nan)
            return Event("departure", *place, level.p_changed or 0, float(before), float(after))
    return None
