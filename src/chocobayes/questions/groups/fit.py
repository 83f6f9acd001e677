"""Do the shops, heads or buyers of a column differ: in weight, in piece count or in a rate?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from chocobayes.arrays import Array, Coded, Floats
from chocobayes.config.keys import AnalysisConfig, RatePrior
from chocobayes.inference.interval import Interval, tails
from chocobayes.ingest.overview import CountedPacks
from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.groups.cells import Cells
from chocobayes.models.groups.means import fit_means
from chocobayes.models.groups.rates import draw_rates
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.history.record import SLIP

FEWEST_PACKS = 3  # fewer may be freaks
LEAST_MASS = 0.9  # however narrow the intervals asked for, standing out takes this much
# However alike the counts so far, the next may be a piece off. So counts are given the doubt of one
# pack that is off by this much, which matters only where they are few or all the same.
STRAY = 0.7  # pieces

Kind = Literal["weight", "pieces", "rate"]
# Why a difference could not be put down to the group itself.
Doubt = Literal["other time", "one lot", "few packs"]


class Group(NamedTuple):
    name: str
    packs: int
    seen: float  # the plain average of its packs
    mean: Interval  # pooled with the others', and at today's level
    difference: Interval  # from the rest
    p_above_rest: float
    differs: bool  # credibly, whatever the cause
    doubt: Doubt | None

    @property
    def stands_out(self) -> bool:
        return self.differs and not self.doubt


@dataclass(frozen=True)
class Comparison:
    kind: Kind
    column: str
    mass: float
    groups: list[Group]  # in order of name
    one_lot: bool  # the comparison then speaks for that lot alone
    blanks: int  # packs left out for having no value in the column
    across_changes: bool  # whether packs from before a change were brought to today's level


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> list[Comparison]:
    """Compare the packs' weights by each column of `compare_by`."""
    answer = analysis.answer
    return compare_amounts("weight", product, answer.history.level_of_pack, config, answer.tare_sd)


def compare_amounts(
    kind: Kind, series: Product, eras: Array, config: AnalysisConfig, tare_sd: float = 0.0
) -> list[Comparison]:
    """Compare the `weights` of a series. `eras` holds each pack's level, or SLIP."""
    comparisons = []
    for split in _splits(series.groups, eras != SLIP):
        packs, groups = series.take(split.packs), split.groups.codes
        levels = eras[split.packs]
        if _groups_explain_changes(packs, groups, levels):
            levels = np.zeros_like(levels)
        cells = Cells.of(packs.weights, groups, packs.lots.codes, levels, packs.dates)
        step, rng = float(np.median(packs.steps)), np.random.default_rng(config.seed)
        fit = fit_means(cells, least_squares=step**2 / 12 if kind == "weight" else STRAY**2)
        draws = fit.draw(AnswerPrior.of_product(packs, config.priors).log_sd_density, rng)
        if kind == "weight":
            draws += rng.normal(0, tare_sd, (len(draws), 1))
            draws += rng.normal(0, _rounding_bias(cells, step), draws.shape)
        comparisons.append(_summarise(kind, split, cells, draws, config.credible_mass))
    return comparisons


def compare_rate(
    hits: Array, packs: CountedPacks, prior: RatePrior, config: AnalysisConfig
) -> list[Comparison]:
    """`hits` holds True or False for each of the packs."""
    comparisons = []
    for split in _splits(packs.groups, np.ones(len(hits), bool)):
        outcomes, groups = hits[split.packs].astype(float), split.groups.codes
        lots, dates = packs.lots.codes[split.packs], packs.dates[split.packs]
        cells = Cells.of(outcomes, groups, lots, np.zeros_like(groups), dates)
        rng = np.random.default_rng(config.seed)
        draws = draw_rates(cells, np.bincount(groups, outcomes), prior, rng)
        comparisons.append(_summarise("rate", split, cells, draws, config.credible_mass))
    return comparisons


class _Split(NamedTuple):
    column: str
    packs: Array  # a mask of those that are compared
    groups: Coded  # of those packs
    blanks: int


def _splits(columns: dict[str, Coded], usable: Array) -> Iterator[_Split]:
    """One for each column that has two groups or more."""
    for column, values in columns.items():
        filled = values.codes >= 0
        groups = values.take(usable & filled).pruned()
        if len(groups.names) > 1:
            yield _Split(column, usable & filled, groups, int(np.count_nonzero(~filled)))


def _groups_explain_changes(packs: Product, groups: Array, levels: Array) -> bool:
    """Whether what passed for changes over time is better put down to the groups.

    That takes changes that fall between groups, never within one. Then undated rows were only
    listed by group, and a level that came back was a visit to one odd shop: a shrink stays.
    """
    level_of_group = np.empty(groups.max() + 1, int)
    level_of_group[groups] = levels
    if (level_of_group[groups] != levels).any():
        return False
    if np.isnat(packs.dates).all():
        return True
    means = np.array([packs.weights[levels == level].mean() for level in np.unique(level_of_group)])
    return bool(len(means) > 2 and abs(means[-1] - means[0]) < np.ptp(means) / 2)


def _rounding_bias(cells: Cells, step: float) -> float:
    """The sd of the rounding error that a group's packs share, and that no averaging removes.

    It is a whole step/√12 where the packs are all alike, and dies away as their spread nears the
    step, as the first term of its Fourier series does.
    """
    spread = max(cells.variance_within_groups - step**2 / 12, 0)
    return float(step / np.sqrt(12) * np.exp(-2 * np.pi**2 * spread / step**2))


def _summarise(kind: Kind, split: _Split, cells: Cells, draws: Floats, mass: float) -> Comparison:
    packs, sure = cells.counts.sum(axis=0), max(mass, LEAST_MASS)
    seen = cells.origin + (cells.counts * cells.means).sum(axis=0) / packs
    differences = _from_the_rest(draws, packs, sure)
    above, differs = _chance_above(differences), _differs(differences, sure)
    means, gaps = (
        np.quantile(x, [0.5, *tails(mass)], axis=0).T.tolist() for x in (draws, differences)
    )
    groups = [
        Group(
            name=name,
            packs=int(packs[i]),
            seen=float(seen[i]),
            mean=Interval(*means[i]),
            difference=Interval(*gaps[i]),
            p_above_rest=float(above[i]),
            differs=bool(differs[i]),
            doubt=_doubt(cells, i),
        )
        for i, name in enumerate(split.groups.names)
    ]
    one_lot, across_changes = len(cells.counts) == 1, bool(cells.eras.any())
    return Comparison(kind, split.column, mass, groups, one_lot, split.blanks, across_changes)


def _from_the_rest(draws: Floats, packs: Floats, mass: float) -> Floats:
    """Each group's difference from the average of the others, each counting by its packs.

    One light shop would leave all the rest "above average". So where most groups are alike, those
    that differ are taken out of that average, the furthest first.
    """

    def against(pool: Floats) -> Floats:
        return draws - ((draws @ pool)[:, None] - draws * pool) / (pool.sum() - pool)

    pool = packs.copy()
    while np.count_nonzero(pool) > len(pool) / 2:
        differences = against(pool)
        differing = _differs(differences, mass) & (pool > 0)
        if not differing.any():
            return differences
        pool[np.argmax(differing * np.abs(differences.mean(axis=0)))] = 0
    return against(packs)


def _chance_above(differences: Floats) -> Floats:
    """Ties count half, and so does one more draw, since draws prove no certainty."""
    return 0.5 + np.sign(differences).sum(axis=0) / (len(differences) + 1) / 2


def _differs(differences: Floats, mass: float) -> Array:
    """Whether the interval of this mass leaves out zero."""
    return np.abs(_chance_above(differences) - 0.5) > mass / 2


def _doubt(cells: Cells, group: int) -> Doubt | None:
    packs = cells.counts[:, group]
    others = cells.counts.sum(axis=1) > packs
    if not np.isin(cells.eras[others], cells.eras[packs > 0]).any():
        return "other time"
    if np.count_nonzero(packs) == 1 < len(packs):
        return "one lot"
    return "few packs" if packs.sum() < FEWEST_PACKS else None
