"""The rows of lots.csv."""

import numpy as np
import pandas as pd

from chocobayes.arrays import Array
from chocobayes.present import wording
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study

COLUMNS = ["product", "lot", "n", "sample_mean", "mean", "mean_lower", "mean_upper", "unusual"]
PACKERS_COLUMNS = ["under_limit", "under_twice_limit", "p_pass"]
LEAST_CHANCE = 1e-4  # as near to certainty as the simulated inspections can show


def lots(study: Study) -> pd.DataFrame:
    """Built by whole columns, since there may be a great many lots."""
    analyses = study.analyses
    names = COLUMNS + PACKERS_COLUMNS * any(analysis.packer for analysis in analyses)
    parts = [_columns(analysis) for analysis in analyses]
    blanks = [np.full(len(analysis.lots.n), None) for analysis in analyses]
    return pd.DataFrame(
        {
            name: np.concatenate([p.get(name, b) for p, b in zip(parts, blanks, strict=True)])
            for name in names
        }
    )


def _columns(analysis: Analysis) -> dict[str, Array]:
    lots, packer = analysis.lots, analysis.packer
    decimals = wording.places(float(np.min(lots.upper - lots.lower))) + 2
    columns = {
        "product": np.full(len(lots.n), analysis.name, object),
        "lot": np.array(lots.names, object),
        "n": lots.n,
        "sample_mean": lots.sample_mean.round(9),  # rid of float noise
        "mean": lots.mean.round(decimals),
        "mean_lower": lots.lower.round(decimals),
        "mean_upper": lots.upper.round(decimals),
        "unusual": lots.unusual,
    }
    if packer and packer.limits:
        columns["under_limit"], columns["under_twice_limit"] = (x.seen_under for x in packer.limits)
    if packer and packer.p_pass is not None:
        columns["p_pass"] = packer.p_pass.clip(LEAST_CHANCE, 1 - LEAST_CHANCE).round(4)
    return columns
