"""Which packs are hits, and which misses, for an entry of the config's `rates`."""

import numpy as np
import pandas as pd

from chocobayes.arrays import Array
from chocobayes.config import Config, RateConfig
from chocobayes.packs.gather import column_key
from chocobayes.reading.findings import Findings, Place
from chocobayes.reading.headers import Header
from chocobayes.text import fold, is_blank

YES = {"yes", "y", "true", "1", "x", "ja", "oui", "はい", "あり", "○", "✓"}
NO = {"no", "n", "false", "0", "nein", "non", "いいえ", "なし", "×"}


class NoSuchColumn(LookupError):
    pass


def outcomes(packs: pd.DataFrame, rate: RateConfig, config: Config, findings: Findings) -> Array:
    """True for a hit and False for a miss. Blank cells and packs under `unless` are left out."""
    column = _column(packs, rate.column, config)
    codes, cells = _cells(column)
    wanted = _spellings(rate.equals, column, config)
    counted = np.array([cell in wanted or not is_blank(cell) for cell in cells])[codes]
    for name, values in rate.unless.items():
        other = _column(packs, name, config)
        other_codes, other_cells = _cells(other)
        counted &= ~np.isin(other_cells, list(_spellings(values, other, config)))[other_codes]
    if wanted in (YES, NO):
        for row in np.flatnonzero(counted & ~np.isin(cells, list(YES | NO))[codes]):
            pack = packs.iloc[row]
            findings.refuse(
                Place(pack["file"], pack.get("sheet", "")),
                pack["line"],
                f"{column.name}: '{cells[codes[row]][:40]}' is neither yes nor no. Correct it, or "
                "list what counts as a hit under the rate's 'equals' in config.yaml.",
            )
    return np.isin(cells, list(wanted))[codes][counted]


def _column(packs: pd.DataFrame, name: str, config: Config) -> pd.Series:
    keys = {column_key(header): header for header in packs.columns}
    for key in (f"{name} (yours)", name, *Header([name], config.columns).roles):
        if column_key(key) in keys:
            return packs[keys[column_key(key)]]
    raise NoSuchColumn(f"no file has a column '{name}'; they have {', '.join(packs.columns)}")


def _cells(column: pd.Series) -> tuple[Array, list[str]]:
    codes, values = pd.factorize(column, use_na_sentinel=False)
    texts = ["" if pd.isna(value) else str(value).removesuffix(" 00:00:00") for value in values]
    return codes, [fold(text) for text in texts]


def _spellings(values: list[str], column: pd.Series, config: Config) -> set[str]:
    wanted = {fold(value) for value in values}
    if column.name == "product":
        return {fold(config.product_names.get(name, name)) for name in wanted}
    return YES if wanted <= {"yes", "true"} else NO if wanted <= {"no", "false"} else wanted
