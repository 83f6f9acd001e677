"""Counting packs into bins, and drawing those."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from chocobayes.arrays import Floats
from chocobayes.present import wording
from chocobayes.present.language import _
from chocobayes.questions.analysis import Analysis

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


def draw_bars(
    axes: Axes, edges: Floats, tops: Floats, floor: float, colour: str, name: str
) -> None:
    """Behind all that is drawn so far. One polygon is far quicker than a patch for each bar."""
    outline = np.c_[edges.repeat(2), np.r_[floor, tops.repeat(2), floor]]
    bars = PolyCollection([outline], facecolor=colour, linewidth=0, label=name)
    bars.set_zorder(1 - len(axes.collections) / 10)
    axes.add_collection(bars, autolim=False)


def names_of_packs(analysis: Analysis) -> tuple[str, str]:
    """For a legend: the packs that the answer rests on, and those from before a change."""
    answer = analysis.answer
    packs, earlier = wording.packs(answer.packs), analysis.n - answer.packs - len(answer.slips)
    if earlier:
        return (
            _("Since the change: {packs}", packs=packs),
            _("Before it: {packs}", packs=wording.packs(earlier)),
        )
    if 1 < answer.lots < answer.packs:
        return _("{packs} in {lots}", packs=packs, lots=wording.lots(answer.lots)), ""
    text = _("Used: {packs}") if answer.slips else _("Weighed: {packs}")
    return text.format(packs=packs), ""
