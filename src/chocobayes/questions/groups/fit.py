"""Compare the groups of each column of `compare_by`: in weight, in piece count or in a rate."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from chocobayes.arrays import Array, Categorical
from chocobayes.config.keys import AnalysisConfig, RatePrior
from chocobayes.ingest.overview import CountedPacks
from chocobayes.ingest.product import Product
from chocobayes.models.level import Level
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.groups.amounts import compare, level_of
from chocobayes.questions.groups.cells import Cells
from chocobayes.questions.groups.comparison import Comparison, Kind, last_change, summarise
from chocobayes.questions.groups.rates import draw_rates


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> list[Comparison]:
    """Compare the packs' weights by each column of `compare_by`."""
    return compare_amounts("weight", product, analysis.answer.level, config)


def compare_amounts(
    kind: Kind, product: Product, level: Level, config: AnalysisConfig
) -> list[Comparison]:
    """Compare the product's `weights`, which may be counts of pieces, given their `level`."""
    comparisons = []
    for column, filled, groups in _columns(product.groups):
        packs, blanks = product.take(filled), int(np.count_nonzero(~filled))
        if _is_the_amount_itself(groups, packs):
            continue
        own_level = level_of(kind, packs, config) if blanks else level
        if found := compare(kind, column, packs, own_level, config):
            comparisons.append(replace(found, blanks=blanks))
    return comparisons


def compare_rate(
    hits: Array, packs: CountedPacks, prior: RatePrior, config: AnalysisConfig
) -> list[Comparison]:
    """Compare a rate by each column. `hits` holds True or False for each of the packs."""
    comparisons, mass = [], config.credible_mass
    for column, filled, groups in _columns(packs.groups):
        outcomes = hits[filled].astype(float)
        cells = Cells.of(outcomes, groups.codes, packs.lots.codes[filled], [])
        draws = draw_rates(cells, prior, np.random.default_rng(config.seed))
        found = summarise(draws, outcomes, groups, cells, np.zeros(len(groups.names), bool), mass)
        latest = last_change(draws, mass) if column in packs.periods else None
        blanks = int(np.count_nonzero(~filled))
        one_lot = not cells.lot.any()
        comparisons.append(Comparison("rate", column, mass, found, one_lot, latest, blanks))
    return comparisons


def _columns(columns: dict[str, Categorical]) -> Iterator[tuple[str, Array, Categorical]]:
    """Give each column with two groups or more, a mask of its filled cells, and their groups."""
    for column, values in columns.items():
        filled = values.codes >= 0
        if len((groups := values.take(filled).pruned()).names) > 1:
            yield column, filled, groups


def _is_the_amount_itself(groups: Categorical, packs: Product) -> bool:
    """Say whether each pack's group is named by what is compared, as in pieces by their count."""
    try:
        named = groups.map(lambda name: float(name.replace(",", ".")), float)
    except ValueError:
        return False
    return any(np.allclose(named * size, packs.weights) for size in (1, packs.unit.size))
