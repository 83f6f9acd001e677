"""The rows of lots.csv."""

import numpy as np
import pandas as pd

from chocobayes.arrays import Array
from chocobayes.present.tables import decimals
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.packer.table import LOT_COLUMNS, lot_columns
from chocobayes.questions.study import Study

COLUMNS = "product lot n sample_mean mean mean_lower mean_upper unusual"
LEVEL_COLUMNS = "measure_date level level_lower level_upper"


def lots(study: Study) -> pd.DataFrame:
    """Build the table by whole columns, since there may be a great many lots."""
    for_packer = any(analysis.packer for analysis in study.analyses)
    names = f"{COLUMNS} {LOT_COLUMNS * for_packer} {LEVEL_COLUMNS}".split()
    parts = [_columns(analysis) | lot_columns(analysis) for analysis in study.analyses]
    return pd.DataFrame(
        {
            name: np.concatenate([part.get(name, np.full(len(part["n"]), None)) for part in parts])
            for name in names
        }
    )


def _columns(analysis: Analysis) -> dict[str, Array]:
    lots = analysis.lots
    digits = decimals(float(np.min(lots.upper - lots.lower)))
    values = [
        np.full(len(lots.n), analysis.name, object),
        np.array(lots.names, object),
        lots.n,
        lots.sample_mean.round(9),  # rid of float noise
        *np.round([lots.mean, lots.lower, lots.upper], digits),
        lots.unusual,
        np.where(np.isnat(lots.dates), np.array(None), lots.dates.astype("M8[D]").astype(str)),
        *lots.level.round(decimals(analysis.answer.mean.width)),
    ]
    return dict(zip(f"{COLUMNS} {LEVEL_COLUMNS}".split(), values, strict=True))
