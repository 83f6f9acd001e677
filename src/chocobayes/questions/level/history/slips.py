"""Rare packs far from all the rest: a slip of the pen, a double pack, a half-empty one."""

import math

import numpy as np

from chocobayes.arrays import Array
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.questions.level.history.stretch import FEWEST_FOR_A_MEDIAN, Stretch, usual_sd

LEAST_SHARE = 0.15  # of the weight; a real box with two pieces too many is 12% heavy
FEWEST_SDS = 8.0
MORE_SDS = 10.0  # divided by the degrees of freedom, since few packs show the sd poorly


def find_slips(packs: Stretch, prior: AnswerPrior) -> Array:
    """A mask. Where many packs are that far out they are how the product is, and none is a slip."""
    n = len(packs.weights)
    none = np.zeros(n, bool)
    if n < FEWEST_FOR_A_MEDIAN:
        return none
    offsets, freedom = packs.weights - packs.neighbours, n - 2
    # The prior's typical sd counts as one more pack.
    variance = (freedom * usual_sd(offsets) ** 2 + prior.typical_sd**2) / (freedom + 1)
    sd = math.sqrt(variance + packs.rounding_variance)
    reach = np.maximum(LEAST_SHARE * packs.neighbours, (FEWEST_SDS + MORE_SDS / freedom) * sd)
    far = np.abs(offsets) > reach
    if not 0 < far.sum() <= math.ceil(n**0.5 / 2):
        return none
    rest = packs.weights[~far]
    beyond = np.maximum(rest.min() - packs.weights, packs.weights - rest.max())
    return far & (beyond > reach / 2)
