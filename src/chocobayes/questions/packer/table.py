"""A packer's columns of summary.csv and lots.csv."""

import numpy as np

from chocobayes.arrays import Array
from chocobayes.present.tables import decimals, rounded, with_ends
from chocobayes.questions.analysis import Analysis

LOT_COLUMNS = "under_limit under_twice_limit p_pass advice"


def summary_columns(analysis: Analysis) -> dict[str, float | None]:
    """Return the setting, what today's costs, and the capability indices."""
    if (packer := analysis.packer) is None:
        return {}
    target = packer.setting and packer.setting.target
    cells = with_ends("fill_target", rounded(target))
    if packer.doubt:  # Too few lots or packs show the spread for more than the interval.
        cells["fill_target"] = None
    digits = decimals(analysis.answer.mean.width)
    for name in ("giveaway", "fill_advice", "adjust_by"):
        cells[name] = (value := getattr(packer, name)) and round(value, digits)
    cells["giveaway_cost"] = packer.giveaway_cost and round(packer.giveaway_cost, 2)
    cells |= with_ends("cpk", rounded(packer.cpk))
    return cells | with_ends("ppk", rounded(packer.ppk))


def lot_columns(analysis: Analysis) -> dict[str, Array]:
    """Return those of `LOT_COLUMNS` that this product has values for."""
    if (packer := analysis.packer) is None:
        return {}
    columns = {"advice": np.array(packer.advice, object)}
    if packer.limits:
        columns["under_limit"], columns["under_twice_limit"] = (x.seen_under for x in packer.limits)
    if packer.p_pass is not None:
        columns["p_pass"] = packer.p_pass.round(4)
    return columns
