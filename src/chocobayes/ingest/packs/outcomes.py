"""Which packs are hits, and which misses, for an entry of the config's `rates`."""

import numpy as np
import pandas as pd

from chocobayes.arrays import Array
from chocobayes.config.keys import Config, RateConfig
from chocobayes.ingest.findings import MOST_KEPT, Findings, Place
from chocobayes.ingest.packs.named_columns import cells_of, column_named
from chocobayes.text import fold, is_blank

YES = {"yes", "y", "true", "1", "x", "ja", "oui", "sí", "si", "はい", "あり", "○", "✓"}
NO = {"no", "n", "false", "0", "nein", "non", "いいえ", "なし", "×"}


def outcomes(
    packs: pd.DataFrame, rate: RateConfig, config: Config, findings: Findings
) -> tuple[Array, Array, int, dict[str, int]]:
    """Whether each pack is a hit, and whether it counts: not if blank, or under `unless`."""
    column = column_named(packs, rate.column, config)
    cells = cells_of(column).renamed(fold)
    wanted = _spellings(rate.equals, column, config)
    counted = cells.map(lambda cell: cell in wanted or not is_blank(cell))
    blank, unless = int((~counted).sum()), {}
    for name, values in rate.unless.items():
        other = column_named(packs, name, config)
        out = cells_of(other).renamed(fold).map(_spellings(values, other, config).__contains__)
        unless[name] = int((counted & out).sum())
        counted &= ~out
    if wanted in (YES, NO):
        for row in np.flatnonzero(counted & ~cells.map((YES | NO).__contains__))[:MOST_KEPT]:
            pack = packs.iloc[row]
            findings.refuse(
                Place(pack["file"], pack.get("sheet", "")),
                pack["line"],
                f"{column.name}: '{cells.at(row)[:40]}' is neither yes nor no. Correct it, or "
                "list what counts as a hit under the rate's 'equals' in config.yaml.",
            )
    return cells.map(wanted.__contains__), counted, blank, unless


def _spellings(values: list[str], column: pd.Series, config: Config) -> set[str]:
    wanted = {fold(value) for value in values}
    if column.name == "product":
        return {fold(config.product_names.get(name, name)) for name in wanted}
    return YES if wanted <= {"yes", "true"} else NO if wanted <= {"no", "false"} else wanted
