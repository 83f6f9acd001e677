"""Counting packs into bins."""

import numpy as np

from chocobayes.arrays import Floats

FEWEST_BINS, MOST_BINS = 5, 60
LEFT_OUT = 1e-4  # at each end, so that one pack in a million does not set the axis
ROUND_MULTIPLES = np.outer(10.0 ** np.arange(15), [1, 2, 5]).ravel()


def bin_edges(weights: Floats, step: float) -> Floats:
    """Bins hold a whole number of the scale's steps, so that rounding makes no false comb."""
    lowest, highest = np.quantile(weights, [LEFT_OUT, 1 - LEFT_OUT], method="nearest")
    bins = np.clip(2.5 * len(weights) ** 0.5, FEWEST_BINS, MOST_BINS)
    wanted = (highest - lowest) / bins or weights[0] / 100
    steps_a_bin = ROUND_MULTIPLES[np.searchsorted(ROUND_MULTIPLES * step, wanted * 0.8)]
    # Each bin starts half a step under a round number, where no reading can lie.
    first = lowest - step * (round(lowest / step) % steps_a_bin + 0.5)
    width = step * steps_a_bin
    return first + width * np.arange((highest - first) // width + 2)
