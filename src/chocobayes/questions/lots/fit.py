"""Each lot's own mean, and whether the lot is unusual."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from scipy.special import chdtrc, ndtri

from chocobayes.arrays import Array, Floats
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.interval import tails
from chocobayes.ingest.product import Product
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.fit import Answer
from chocobayes.questions.level.history.record import SLIP
from chocobayes.questions.lots.moments import LotMoments
from chocobayes.questions.lots.spreads import Spreads
from chocobayes.questions.lots.usual import Usual, usual_range

NOTABLE_INFLATION = 1.2  # of the lots' variance by unusual ones, beyond which it is fitted anew
ERRATIC = 1e-4  # the chance that a usual lot's packs scatter as widely as an erratic one's
MOST_SIZES = 16  # lot sizes at which the posterior is worked out; the rest lie between them


@dataclass(frozen=True)
class JudgedLots:
    """Each array has a value for each lot, oldest first."""

    names: list[str]
    dates: Array  # of its last pack; NaT where undated
    n: Array  # this and the sample mean are of all its packs, slips included
    sample_mean: Floats
    judged_mean: Floats  # of the packs that it is judged by
    usual: Usual
    unusual: Array
    widening: Floats  # an erratic lot's own sd over the usual one; 1 for the others
    mean: Floats  # of all the packs that were made, not only those weighed
    lower: Floats
    upper: Floats

    @property
    def can_be_judged(self) -> bool:
        return not np.isnan(self.usual.lower[0])


class Layout(NamedTuple):
    """Which packs speak for which lot. Lots are numbered from 0, oldest first."""

    lot_of_pack: Array
    last_packs: Array  # of each lot
    levels: Array  # of each lot, as an index into the history's
    counted: Array  # whether a pack speaks for its lot
    moments: LotMoments  # of those that do

    @classmethod
    def of(cls, product: Product, answer: Answer) -> Self:
        """A lot is judged at the level of its last pack, by its packs at that level.

        A lone slip among steady packs is left out. Several, or one among packs that scatter
        widely, are the lot's own doing, and count.
        """
        history = answer.history
        lots, last_packs = _in_order(product)
        starts = [level.start for level in history.levels[1:]]
        level_of_pack = np.searchsorted(starts, np.arange(len(lots)), side="right")
        levels = level_of_pack[last_packs]
        counted = level_of_pack == levels[lots]
        slips = counted & (history.level_of_pack == SLIP)
        if slips.any():
            lone = (np.bincount(lots, slips) == 1) & (np.bincount(lots, counted) > 1)
            rest = counted & ~(slips & lone[lots])
            of_rest = LotMoments.of(product.weights[rest], lots[rest])
            steady = _widening(of_rest, answer.pack_sd.estimate, answer.step) == 1
            counted = np.where(steady[lots], rest, counted)
        moments = LotMoments.of(product.weights[counted], lots[counted])
        return cls(lots, last_packs, levels, counted, moments)

    def lots_with(self, packs: Array) -> Array:
        """A mask of the lots that hold any of these packs."""
        return np.bincount(self.lot_of_pack[packs], minlength=len(self.levels)) > 0


class Judgement(NamedTuple):
    """The lots, with what they were judged by. A packer's answers go on from there."""

    lots: JudgedLots
    layout: Layout
    spreads: Spreads


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> JudgedLots:
    """Estimate each lot's mean, and say which lots are unusual."""
    return judge_lots(product, analysis.answer, config).lots


def judge_lots(product: Product, answer: Answer, config: AnalysisConfig) -> Judgement:
    layout = Layout.of(product, answer)
    moments, history, mass = layout.moments, answer.history, config.credible_mass
    # A lot with a level of its own has no peers there, and is judged by the level before it.
    has_peers = np.bincount(layout.levels) > 1
    levels = np.maximum(np.cumsum(has_peers) - 1, 0)[layout.levels]
    alone = ~has_peers[layout.levels]
    slipped = layout.lots_with(layout.counted & (history.level_of_pack == SLIP))
    apart = alone | slipped
    for batch in history.batches:
        apart[layout.lot_of_pack[batch.start : batch.stop]] = True
    usual = usual_range(moments, levels, apart, answer.step)
    unusual = (moments.mean < usual.lower) | (moments.mean > usual.upper)

    # One pack cannot show that its lot is off, and a slip was never fitted.
    if (moves := _moves_to_edge(moments.mean, usual, (moments.n > 1) & ~slipped)).any():
        of_packs = moves[layout.lot_of_pack] * layout.counted
        spreads = Spreads.refitted(product, of_packs, answer, config)
    else:
        spreads = Spreads.of(answer.draws)

    widening = _widening(moments, float(np.median(spreads.pack_sd)), answer.step)
    if len(moments.n) == 1:
        mean, lower, upper = (np.array([value]) for value in answer.mean)
    else:
        unpooled = unusual | alone | (widening > 1)
        mean, reach = _own_means(moments, usual.level, levels, unpooled, spreads, mass)
        reach = np.hypot(reach * widening, ndtri(tails(mass)[1]) * answer.tare_sd)
        lower, upper = mean - reach, mean + reach
    n = np.bincount(layout.lot_of_pack)
    lots = JudgedLots(
        names=[product.lots.names[code] for code in product.lots.codes[layout.last_packs].tolist()],
        dates=product.dates[layout.last_packs],
        n=n,
        sample_mean=np.bincount(layout.lot_of_pack, product.weights) / n,
        judged_mean=moments.mean,
        usual=usual,
        unusual=unusual,
        widening=widening,
        mean=mean,
        lower=lower,
        upper=upper,
    )
    return Judgement(lots, layout, spreads)


def _moves_to_edge(means: Floats, usual: Usual, among: Array) -> Floats:
    """What would bring these lots into the usual range; all zero unless that matters.

    How far beyond it a lot lies says nothing of the usual ones, but inflates the lots' sd.
    """
    moves = np.nan_to_num(means.clip(usual.lower, usual.upper) - means) * among
    offsets = (means - usual.level) * among
    matters = np.sum(offsets**2) > NOTABLE_INFLATION * np.sum((offsets + moves) ** 2)
    return moves * matters


def _widening(moments: LotMoments, pack_sd: float, step: float) -> Floats:
    """As in JudgedLots. Readings that flip between two steps of the scale are not erratic."""
    freedom = np.maximum(moments.n - 1, 1)
    erratic = chdtrc(freedom, moments.squares / (pack_sd**2 + step**2 / 4)) < ERRATIC
    return np.where(erratic, np.sqrt(moments.squares / freedom) / pack_sd, 1)


def _in_order(product: Product) -> tuple[Array, Array]:
    """Each pack's lot, numbered by when its last pack was weighed, and each lot's last pack."""
    codes = product.lots.codes
    last = np.full(codes.max() + 1, -1)
    np.maximum.at(last, codes, np.arange(len(codes)))
    present = np.flatnonzero(last >= 0)
    dates = product.dates[last[present]]
    # Rows with the same date have no order, so lots that end together go by their codes.
    order = present[np.lexsort((np.where(np.isnat(dates), last[present], present), dates))]
    number = np.empty(len(last), int)
    number[order] = np.arange(len(order))
    return number[codes], last[order]


def _own_means(
    moments: LotMoments,
    level: Floats,
    levels: Array,
    unpooled: Array,
    spreads: Spreads,
    mass: float,
) -> tuple[Floats, Floats]:
    """Each lot's posterior mean, and half the width of its interval.

    Given the two spreads, a lot's mean is normal about a point between its level and its packs'
    average. That is averaged over the draws of the spreads. An `unpooled` lot borrows nothing.
    """
    lot_sd, pack_sd = spreads
    sizes = np.unique(moments.n)
    if len(sizes) > MOST_SIZES:
        sizes = np.unique(np.geomspace(sizes[0], sizes[-1], MOST_SIZES).round())
    n = sizes[:, None]

    def by_lot(values: Floats) -> Floats:
        return np.interp(np.log(moments.n), np.log(sizes), values)

    def reach_of(variances: Floats) -> Floats:
        """Of a mixture of normals about zero, with a variance for each draw."""
        scores = ndtri(np.linspace(0.5, 1, 2 * len(pack_sd) + 1)[1::2])
        distances = np.sqrt(variances) * np.random.default_rng(0).permutation(scores)
        return by_lot(np.quantile(distances, mass, axis=-1))

    weights = spreads.own_weight(n)
    weight, offsets = by_lot(weights.mean(axis=1)), moments.mean - level
    multiple = ndtri(tails(mass)[1])
    precision = ~unpooled / reach_of(lot_sd**2 + pack_sd**2 / n) ** 2
    of_level = 1 / np.sqrt(np.maximum(np.bincount(levels, precision), 1e-300))[levels]
    squared = (
        reach_of(weights * pack_sd**2 / n) ** 2
        + (multiple * by_lot(weights.std(axis=1)) * offsets) ** 2
        + ((1 - weight) * of_level) ** 2
    )
    squared = np.where(unpooled, reach_of(pack_sd**2 / n) ** 2, squared)
    mean = np.where(unpooled, moments.mean, level + weight * offsets)
    return mean, np.sqrt(squared)
