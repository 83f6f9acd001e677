"""A packer's columns of summary.csv and lots.csv."""

import numpy as np

from chocobayes.arrays import Array
from chocobayes.present import wording
from chocobayes.present.tables import SPARE_DIGITS, rounded
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study

LOT_COLUMNS = "under_limit under_twice_limit p_pass advice"


def summary_columns(analysis: Analysis, study: Study) -> dict[str, float | None]:
    """Return the setting, what today's costs, and the capability indices."""
    if (packer := analysis.packer) is None:
        return {}
    target = packer.setting and packer.setting.target
    cells = rounded(target, "fill_target", "fill_target_lower", "fill_target_upper")
    if packer.doubt:  # Too few lots or packs show the spread for more than the interval.
        cells["fill_target"] = None
    decimals = wording.places(analysis.answer.mean.width) + SPARE_DIGITS
    for name in ("giveaway", "fill_advice", "adjust_by"):
        cells[name] = (value := getattr(packer, name)) and round(value, decimals)
    cells["giveaway_cost"] = packer.giveaway_cost and round(packer.giveaway_cost, 2)
    cells |= rounded(packer.cpk, "cpk", "cpk_lower", "cpk_upper")
    return cells | rounded(packer.ppk, "ppk", "ppk_lower", "ppk_upper")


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
