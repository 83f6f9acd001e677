"""From the level of the winsorised readings to what the packs hold."""

from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, softmax

from chocobayes.arrays import Floats
from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.level.series import Series
from chocobayes.models.readings import Readings

# Readings with an sd under this many scale steps are biased by where the steps happen to lie.
# Above it, rounding only adds step^2 / 12 to their variance (Sheppard 1898).
COARSE_SD = 0.6
MOST_READINGS = 1000  # more would make the likelihood too narrow for its grid


class Corrections(NamedTuple):
    """Draws of what is added to the level, and what is known about the spread."""

    offset: Floats
    tare_sd: float
    more_variance: float  # of a pack: the tail's, less the rounding's
    sd: Floats | None  # on a coarse scale, draws of the total sd that replace the filter's


def draw_corrections(
    product: Product,
    series: Series,
    readings: Readings | None,
    prior: AnswerPrior,
    count: int,
    rng: np.random.Generator,
) -> Corrections:
    """Allow for the tail, a shared tare, and the rounding of the `readings` at today's level."""
    tail, tare_sd, sd = series.tail, 0.0, None
    offset = rng.normal(tail.mean, np.sqrt(max(tail.variance, 0) / series.packs), count)
    if (empties := len(product.empties)) > 1:
        tare_sd = float(np.std(product.empties, ddof=1) / empties**0.5 * product.tared.mean())
        offset += tare_sd * rng.standard_t(empties - 1, count)
    if readings is None or not readings.coarse:
        return Corrections(offset, tare_sd, tail.variance, sd)
    if rounding := draw_rounding(readings, prior, count, rng):
        offset, sd = offset - rounding[0], rounding[1]
    return Corrections(offset, tare_sd, tail.variance - readings.rounding_variance, sd)


def draw_rounding(
    readings: Readings, prior: AnswerPrior, count: int, rng: np.random.Generator
) -> tuple[Floats, Floats] | None:
    """Draw the average reading's bias and the true sd, if the scale is coarse enough to matter.

    The draws come from the exact likelihood of independent normal packs, on a grid.
    """
    step = float(np.median(readings.steps))
    if not readings.coarse or readings.sd >= COARSE_SD * step:
        return None
    middle = np.quantile(readings.weights, 0.5, method="lower")
    shown = np.arange(-6, 7)  # readings, means and sds are in steps from the middle reading
    cells = np.rint((readings.weights - middle) / step).clip(-6, 6).astype(int) + 6
    counts = np.bincount(cells, minlength=len(shown)) * min(MOST_READINGS / readings.n, 1)
    means = np.linspace(-1.5, 1.5, 150)[:, None]
    sds = np.geomspace(min(0.01, prior.typical_sd / step / 10), 3, 100)
    edges = np.r_[-np.inf, shown[1:] - 0.5, np.inf]
    chances = np.diff(ndtr((edges - means[..., None]) / sds[:, None]))
    log_mass = np.log(chances + 1e-300) @ counts + prior.log_sd_density(np.log(step * sds))
    bias = np.where(sds < 1, chances @ shown - means, 0)
    drawn = rng.choice(log_mass.size, count, p=softmax(log_mass).ravel())
    return step * bias.ravel()[drawn], step * sds[drawn % len(sds)]
