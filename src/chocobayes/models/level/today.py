"""Today's level and the sd, given the particles. The sd is integrated on a grid."""

from typing import NamedTuple

import numpy as np
from scipy.special import logit, ndtri, softmax

from chocobayes.arrays import Array, Floats, golden_sequence, midpoints
from chocobayes.models.answer_prior import LOTS_ALIKE, AnswerPrior
from chocobayes.models.level.dynamics import LEVEL
from chocobayes.models.level.filtering import Particles
from chocobayes.models.level.series import Series

# The grid of log sds is the sinh of these, in rough posterior sds from a rough centre.
NODES, SPACING = np.linspace(-3, 3, 41, retstep=True)


class Today(NamedTuple):
    """Equally weighted draws from the posterior, in the order of their particles."""

    particle: Array
    level: Floats
    sd: Floats


def draw_today(series: Series, particles: Particles, prior: AnswerPrior, count: int) -> Today:
    """Draw from the mixture of normals that has a part for each particle and each sd.

    The draws lie on a lattice, so their quantiles are far steadier than those of random ones.
    """
    freedom = series.packs - 1
    # One pack leaves no residual: its squares are only the allowance for rounding.
    squares = particles.squares[:, None] * (freedom > 0)
    of_data, of_prior = 2 * freedom**2 / (freedom + 1.5), (1.2 * prior.log_scale) ** -2
    seen = np.log(particles.squares[:, None] / max(freedom - 1, 0.5)) / 2
    precision = of_data + of_prior
    centre = (of_data * seen + of_prior * np.log(prior.typical_sd)) / precision
    centre = np.minimum(centre, np.log(prior.sd_max))
    log_sd = centre + np.sinh(NODES) / np.sqrt(precision)
    possible = log_sd <= np.log(prior.sd_max)
    variance = np.exp(2 * log_sd)
    log_mass = particles.log_factor[:, None] - freedom * log_sd - squares / (2 * variance)
    log_mass += prior.log_sd_density(log_sd) + np.log(np.cosh(NODES))
    log_mass[particles.share == 0] += logit(prior.lots_alike) - logit(LOTS_ALIKE)

    totals = softmax(np.where(possible, log_mass, -np.inf)).cumsum()
    particle, node = np.divmod(np.searchsorted(totals, midpoints(count)), len(NODES))
    level = series.origin + particles.state.mean[LEVEL, particle]
    doubt = particles.state.covariance[LEVEL, LEVEL, particle] * variance[particle, node]
    if prior.proper:
        # It informs the level alone, so one that the packs contradict cannot invent a change.
        pull = doubt / (doubt + prior.mean_sd**2)
        level, doubt = level + pull * (prior.centre - series.tail.mean - level), doubt * (1 - pull)

    scores = ndtri(golden_sequence(count))
    within_cell = NODES[node] + SPACING * (np.arange(count) * 2**0.5 % 1 - 0.5)
    sd = np.exp(centre[particle, 0] + np.sinh(within_cell) / np.sqrt(precision))
    return Today(particle, level + np.sqrt(doubt) * scores, sd)
