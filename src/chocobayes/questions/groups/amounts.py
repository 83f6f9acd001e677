"""Compare weights, or counts of pieces, between the groups of one column."""

from dataclasses import replace

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.config.keys import AnalysisConfig
from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.level import Level, fit_level
from chocobayes.models.level.changes import CLEAR
from chocobayes.models.level.corrections import draw_rounding
from chocobayes.models.readings import Readings
from chocobayes.questions.groups import timing
from chocobayes.questions.groups.cells import Cells, averages
from chocobayes.questions.groups.comparison import (
    FEWEST_PACKS,
    Comparison,
    Kind,
    from_the_rest,
    last_change,
    summarise,
)
from chocobayes.questions.groups.effects import fit_effects
from chocobayes.questions.groups.pooling import DRAWS

# However alike the counts so far, the next may be a piece off. So counts are given the doubt of one
# pack that is off by this much, which matters only where they are few or all the same.
STRAY = 0.7  # pieces


def level_of(kind: Kind, packs: Product, config: AnalysisConfig) -> Level:
    """Fit the model of the level to weights, which a scale has rounded, or to exact counts."""
    prior = AnswerPrior.of_product(packs, config.priors)
    return fit_level(packs, prior, config, rounded=kind == "weight")


def compare(
    kind: Kind, column: str, product: Product, level: Level, config: AnalysisConfig
) -> Comparison | None:
    """Compare by one column that has no blanks. Return None if only one group has usual packs."""
    every_group, mass = product.groups[column].pruned(), config.credible_mass
    usual = _usual_for_their_group(level.usual, every_group.codes)
    packs, groups = product.take(usual), every_group.take(usual).pruned()
    if len(groups.names) < 2:
        return None
    occasions, is_period = level.occasion_of_pack[usual], column in product.periods
    undated = bool(np.isnat(product.dates).all())

    def level_without(offsets: Floats) -> Level:
        return level_of(kind, replace(packs, weights=packs.weights - offsets[groups.codes]), config)

    lots = product.lots.codes
    if not is_period and timing.groups_moved_the_level(level, every_group.codes, undated):
        level = level_without(averages(groups.codes, packs.weights) - packs.weights.mean())
        occasions, lots = level.occasion_of_pack, packs.lots.codes
    path = level.path.level[0, occasions]
    modes = [mode[occasions] for mode in timing.path_modes(level, lots)]
    if is_period and (level.p_changed or 0) <= CLEAR:
        # A path that only follows chance would pass that on to the periods, unpooled.
        path, modes = np.full(len(path), path.mean()), []
    cells = Cells.of(packs.weights - path, groups.codes, packs.lots.codes, modes)
    rng = np.random.default_rng(config.seed)
    effects, coefficients = _draw_effects(kind, packs, groups.codes, cells, config, rng)

    moved = not is_period and (level.p_changed or 0) > timing.LIKELY
    if is_period:  # Each keeps the path's average over its own packs.
        then = np.array([averages(groups.codes, values) for values in (path, *modes)])
        draws = then[0] + effects + coefficients[:, :1] + coefficients[:, 1:] @ then[1:]
        draws += rng.normal(0, level.tare_sd, (DRAWS, 1))
    else:
        shared = effects @ cells.packs / cells.packs.sum()
        effects -= shared[:, None]
        if from_the_rest(effects, cells.packs, mass)[1].any():
            # The level took the groups' differences for noise, or for outliers.
            level = level_without(np.median(effects, axis=0))
        draws = effects + _today(level, float(np.var(shared + coefficients[:, 0])), rng)[:, None]

    other_time = timing.weighed_apart(occasions, groups.codes) & moved
    found = summarise(draws, packs.weights, groups, cells, other_time, mass)
    latest = last_change(draws, mass) if is_period else None
    one_lot = not cells.lot.any()
    return Comparison(kind, column, mass, found, one_lot, latest, brought_to_today=moved)


def _today(level: Level, variance: float, rng: np.random.Generator) -> Floats:
    """Draw today's level as the headline has it, but with at least the groups' own `variance`."""
    draws = np.resize(level.draws["mean"], DRAWS)
    return rng.normal(draws, np.sqrt(max(variance - draws.var(), 0)))


def _usual_for_their_group(usual: Array, groups: Array) -> Array:
    """Take back the outliers of a group that has little else, such as a failing head."""
    outliers = np.bincount(groups, ~usual)
    return usual | ((outliers >= FEWEST_PACKS) & (outliers > np.bincount(groups) / 2))[groups]


def _draw_effects(
    kind: Kind,
    packs: Product,
    groups: Array,
    cells: Cells,
    config: AnalysisConfig,
    rng: np.random.Generator,
) -> tuple[Floats, Floats]:
    """Draw as `Effects.draw` does, with the level's prior on the sd and its rounding."""
    prior, step = AnswerPrior.of_product(packs, config.priors), float(np.median(packs.steps))
    fitted = fit_effects(cells, least_squares=step**2 / 12 if kind == "weight" else STRAY**2)
    effects, coefficients = fitted.draw(prior.log_sd_density, rng)
    for group in range(effects.shape[1]) if kind == "weight" else ():
        readings = Readings(packs.weights[groups == group], step)
        if rounding := draw_rounding(readings, prior, DRAWS, rng):
            effects[:, group] -= rounding[0]
    return effects, coefficients
