"""What each lot holds by the level model, and whether its average or its spread is unusual."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtri

from chocobayes.arrays import Array, Floats
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.interval import tails
from chocobayes.ingest.product import Product
from chocobayes.models.level import Level
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.level.answer import Answer
from chocobayes.questions.level.movement import LIKELY, SURE
from chocobayes.questions.lots.usual import Limits, Residuals, control_limits

OWN_SPREAD_LOTS = 15  # after a jump, so many lots are judged by their own spread


@dataclass(frozen=True)
class Lots:
    """A product's lots in the order of their codes, which is the order of their first packs.

    A lot is judged by its packs that were not set apart, or by all if those are not most of them.
    """

    names: list[str]
    dates: Array  # of the first pack; NaT where undated
    n: Array  # this and the sample mean are of all the packs weighed
    sample_mean: Floats
    average: Floats  # this and the sd are of the packs that it is judged by
    sd: Floats  # NaN for one pack
    level: Floats  # the product's lasting level then, in three rows: median, lower end, upper end
    limits: Limits  # with the path added
    unusual: Array
    erratic: Array
    current: Array  # whether it shares its spread with the latest lot
    expected: Floats  # the posterior mean of what the filler was giving during the lot
    expected_error: Floats
    mean: Floats  # of all the packs that were made in it, among them the ones weighed
    error: Floats
    lower: Floats
    upper: Floats

    @property
    def can_be_judged(self) -> bool:
        """Whether there are enough lots to call any of them unusual."""
        return not np.isnan(self.limits.lower[-1])

    @property
    def light(self) -> Array:
        """A mask of the lots that are unusually light."""
        return self.unusual & (self.average < self.limits.centre)


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> Lots:
    """Estimate each lot's mean, and say which lots are unusual."""
    answer, level = analysis.answer, analysis.answer.level
    lot, names = product.lots.pruned()
    n, first = np.bincount(lot), np.unique(lot, return_index=True)[1]
    judged = level.usual | (np.bincount(lot, level.usual) <= n / 2)[lot]
    count = np.bincount(lot, judged)

    def averaged(values: Floats) -> Floats:
        return np.bincount(lot, values * judged) / count

    usual_level, departs = _usual_level(answer)
    average, path = averaged(product.weights), averaged(usual_level)
    within = product.weights - average[lot]
    lot_sd, pack_sd = (np.median(level.draws[name]) for name in ("lot_sd", "pack_sd"))
    departed, in_excursion = averaged(departs) > 0.5, averaged(_in_excursion(level)) > 0.5
    residuals = Residuals(
        n=count,
        mean=average - path,
        squares=count * averaged(within * within),
        cubes=count * averaged(within * within * within),
        variance=lot_sd**2 + (pack_sd**2 + answer.step**2 / 12) / count,
        # A lone pack in an excursion may only be the tail of skewed packs.
        apart=departed | (in_excursion & (count > 1)),
    )
    jumps = [lot[event.first_pack] for event in answer.movement.changes if event.kind == "step"]
    jumps = sorted({jump for jump in jumps if not departed[jump]})
    limits, current = _limits_by_period(residuals, jumps, answer.step)
    limits = limits._replace(
        centre=path + limits.centre, lower=path + limits.lower, upper=path + limits.upper
    )
    sd = np.sqrt(residuals.squares / np.where(count > 1, count - 1, np.nan))
    unusual = departed | (average < limits.lower) | (average > limits.upper)
    erratic = sd > limits.most_sd

    # A lot that is not like the others borrows nothing from them.
    codes, own_sd = product.lots.codes[first], np.where(erratic, sd, pack_sd)
    alone = unusual | erratic | (np.bincount(lot, level.usual) < count)
    expected = np.where(alone, average, level.lot_means[codes])
    expected_error = np.where(alone, own_sd / np.sqrt(count), level.lot_errors[codes])
    # Only the packs that were not weighed are in doubt: the finite population correction.
    size = (product.packer and product.packer.lot_size) or np.inf
    rest = np.where(n <= size, 1 - n / size, 1)
    mean = average + rest * (expected - average)
    unknown = (rest * own_sd**2 + (1 - rest) * answer.step**2 / 12) / size
    error = np.sqrt((rest * expected_error) ** 2 + unknown + answer.tare_sd**2)
    lower, upper = (mean + ndtri(end) * error for end in tails(config.credible_mass))
    if len(n) == len(level.path.first_pack) == rest[0] == 1:  # The headline is about this very lot.
        mean, lower, upper = np.array(answer.mean)[:, None]
    return Lots(
        names=names,
        dates=product.dates[first],
        n=n,
        sample_mean=np.bincount(lot, product.weights) / n,
        average=average,
        sd=sd,
        level=np.array([averaged(row[level.occasion_of_pack]) for row in level.path.level]),
        limits=limits,
        unusual=unusual,
        erratic=erratic,
        current=current,
        expected=expected,
        expected_error=np.hypot(expected_error, answer.tare_sd),
        mean=mean,
        error=error,
        lower=np.maximum(lower, 0),
        upper=upper,
    )


def _usual_level(answer: Answer) -> tuple[Floats, Array]:
    """Return the level that each pack is judged against, and a mask of a fresh departure's packs.

    At either end of the record, an odd lot may pass for a jump. Unless that is sure, the level of
    its neighbours holds.
    """
    level = answer.level
    path, occasion = level.path.level[0].copy(), level.occasion_of_pack
    if any(jump.start == 1 and jump.probability < SURE for jump in level.jumps):
        path[0] = path[1]
    if not (departure := answer.movement.departure):
        return path[occasion], np.zeros(len(occasion), bool)
    departs = occasion >= occasion[departure.first_pack]
    return np.where(departs, departure.before, path[occasion]), departs


def _in_excursion(level: Level) -> Array:
    inside = np.zeros(len(level.path.first_pack), bool)
    for spell in level.excursions:
        inside[spell.start : spell.stop] |= spell.probability > LIKELY
    return inside[level.occasion_of_pack]


def _limits_by_period(lots: Residuals, jumps: list[int], step: float) -> tuple[Limits, Array]:
    """Return the limits, and a mask of the last period. `jumps` are the first lots after each.

    A repair or a new filler may change the spread too, so a jump starts a new period wherever that
    leaves enough lots on both sides.
    """
    starts, count = [0], len(lots.n)
    for jump in jumps:
        if min(jump - starts[-1], count - jump) >= OWN_SPREAD_LOTS:
            starts.append(jump)
    periods = [
        control_limits(
            Residuals(*(values[start:stop] for values in lots)),
            sum(start < jump < stop for jump in jumps),
            step,
        )
        for start, stop in zip(starts, [*starts[1:], count], strict=True)
    ]
    limits = Limits(*map(np.concatenate, zip(*periods, strict=True)))
    return limits, np.arange(count) >= starts[-1]
