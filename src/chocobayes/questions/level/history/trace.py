"""Put a product's history together."""

import numpy as np

from chocobayes.arrays import Array
from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.questions.level.history.era import Era
from chocobayes.questions.level.history.jumps import find_jumps
from chocobayes.questions.level.history.record import SLIP, Batch, Change, History, Span, Verdict
from chocobayes.questions.level.history.stretch import Stretch

# To call a product steady takes so many lots and packs, and a change no likelier than this.
STEADY_LOTS, STEADY_PACKS, DOUBT = 4, 8, 0.25


def trace_history(product: Product, prior: AnswerPrior, find_changes: bool) -> tuple[History, Era]:
    """The history, and the packs that today's level and spread are to be estimated from."""
    packs, n = Stretch.of(product), len(product.weights)
    jumps = find_jumps(packs, np.isnat(product.dates)) if find_changes else []
    eras = []
    beginnings: list[tuple[int, float]] = []  # each level's first pack, and the chance of a change
    level_of_pack = np.full(n, SLIP, np.int16)
    for start, stop in zip([0, *jumps], [*jumps, n], strict=True):
        part = packs.take(slice(start, stop))
        eras.append(era := Era.of(part, prior, not product.extremes_are_real, find_changes))
        turns = era.turns
        first_lots = era.edges[[turn.edge for turn in turns]]
        later = np.searchsorted(first_lots, era.packs.lots, side="right")
        level_of_pack[era.packs.positions] = len(beginnings) + later
        beginnings.append((start, 1.0))
        for lot, turn in zip(first_lots, turns, strict=True):
            beginnings.append((era.packs.first_position(lot), turn.probability))

    starts = [start for start, _ in beginnings]
    levels = []
    for i, (start, stop) in enumerate(zip(starts, [*starts[1:], n], strict=True)):
        weights = product.weights[level_of_pack == i]
        sd = (weights.var() + packs.rounding_variance) ** 0.5
        levels.append(Span(start, stop, float(weights.mean()), float(sd)))
    changes = []
    for (start, chance), before, after in zip(beginnings[1:], levels, levels[1:], strict=False):
        date = product.dates[start]
        changes.append(Change(start, date, chance, before.mean, after.mean, bool(np.isnat(date))))
    batches = [batch for era in eras for batch in _batches(era, product, levels, level_of_pack)]
    p_changed = 1.0 if jumps else era.p_changed if era.searched else None
    verdict = "changed" if changes else _calm_verdict(era) if find_changes else "off"
    history = History(verdict, p_changed, levels, changes, batches, level_of_pack)
    return history, era.since_settled()


def _calm_verdict(era: Era) -> Verdict:
    packs = era.packs
    if len(packs.weights) >= STEADY_PACKS and not np.ptp(packs.moments):
        return "unordered"
    enough = len(np.unique(packs.starts)) >= STEADY_LOTS and len(packs.weights) >= STEADY_PACKS
    return "steady" if enough and era.searched and era.p_changed <= DOUBT else "too early"


def _batches(era: Era, product: Product, levels: list[Span], level_of_pack: Array) -> list[Batch]:
    """Those that were seen to end. Whether the latest lot is odd or the first of a new level, only
    later lots can tell.
    """
    packs, found = era.packs, []
    for first, beyond in (era.edges[[batch.start, batch.stop]] for batch in era.batches):
        if beyond < len(packs.counts):
            inside = (first <= packs.lots) & (packs.lots < beyond)
            start, stop = packs.first_position(first), packs.first_position(beyond)
            level = levels[level_of_pack[packs.positions[inside][0]]].mean
            mean = float(packs.weights[inside].mean())
            found.append(Batch(start, stop, product.dates[start], mean, level))
    return found
