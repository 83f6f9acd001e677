"""Histograms of packs, with bins that suit the scale's rounding."""

import numpy as np
from matplotlib.axes import Axes

from chocobayes.arrays import Floats

FEWEST_BINS, MOST_BINS = 5, 60
LEFT_OUT = 1e-4  # at each end, so that one pack in a million does not set the axis
ROUND_MULTIPLES = np.outer(10.0 ** np.arange(15), [1, 2, 5]).ravel()


def bin_edges(weights: Floats, step: float) -> Floats:
    """Return the edges of bins of a whole number of scale steps, so that rounding makes no comb."""
    lowest, highest = np.quantile(weights, [LEFT_OUT, 1 - LEFT_OUT], method="nearest")
    bins = np.clip(2.5 * len(weights) ** 0.5, FEWEST_BINS, MOST_BINS)
    wanted = (highest - lowest) / bins or weights[0] / 100
    steps_a_bin = ROUND_MULTIPLES[np.searchsorted(ROUND_MULTIPLES * step, wanted * 0.8)]
    # Each bin starts half a step under a round number, where no reading can lie.
    first = lowest - step * (round(lowest / step) % steps_a_bin + 0.5)
    width = step * steps_a_bin
    return first + width * np.arange((highest - first) // width + 2)


def draw_bars(
    axes: Axes, edges: Floats, tops: Floats, floor: float, colour: str, name: str
) -> None:
    """Draw a histogram's bars from `floor` up to `tops`, behind any that were drawn before."""
    behind = 1 - len(axes.patches) / 10
    axes.stairs(tops, edges, baseline=floor, fill=True, color=colour, label=name, zorder=behind)
