"""A record of how a table was read, for the report."""

import numpy as np
import pandas as pd

from chocobayes.arrays import Array
from chocobayes.config.keys import Config
from chocobayes.config.units import UNITS
from chocobayes.ingest.findings import ColumnUse, FileReading
from chocobayes.ingest.packs.net_weights import Weighings
from chocobayes.ingest.tables.columns import IS_VOLUME, Amounts
from chocobayes.ingest.tables.headers import column_key
from chocobayes.ingest.tables.table import NO_UNIT, Table
from chocobayes.text import N_, tidy

MEANINGS = {
    "net_weight": N_("net weight"),
    "volume": N_("volume"),
    "weight": N_("gross weight"),
    "tared": N_("gross weight, less the product's tare"),
    "box_weight": N_("tare"),
    "product": N_("product"),
    "measure_date": N_("date"),
    "time": N_("time of day"),
    "ball_number": N_("pieces in the pack"),
    "label_weight": N_("label"),
    "unit": N_("unit"),
    "lot": N_("lot"),
    "adjusted": N_("the filler was adjusted"),
    "price": N_("price"),
    "wide lot": N_("a pack in each cell"),
    "wide product": N_("one product's packs"),
    "skip_rows": N_("rows to skip"),
    "compare_by": N_("groups to compare"),
    "rate": N_("a rate"),
}


def describe_reading(
    table: Table, weighed: Weighings, labels: Amounts, config: Config
) -> FileReading:
    is_pack = ~np.isnan(weighed.net)
    base = "ml" if is_pack.any() and IS_VOLUME[weighed.unit[is_pack]].all() else "g"
    amounts = weighed.by_role | {"label_weight": labels}
    units = {role: _symbols(a.unit[a.is_filled], base) for role, a in amounts.items()}
    uses = _uses(table, config)
    used, unused = [], []
    for i, cell in enumerate(table.header.cells):
        if not (header := tidy(cell)):
            continue
        if not (use := uses.get(i)):
            unused.append(header)
            continue
        own_units = units["weight"] if i in table.header.wide else units.get(use, [])
        if use == "weight" and (weighed.lone.any() or weighed.tared.any()):
            use = "tared" if weighed.tared.any() else "net_weight"
        if use == "net_weight" and base == "ml":
            use = "volume"
        used.append(ColumnUse(header, MEANINGS[use], own_units, table.columns[i].filled_down))
    return FileReading(*table.place, table.header_line, int(is_pack.sum()), used, unused)


def _uses(table: Table, config: Config) -> dict[int, str]:
    """By position, a key of MEANINGS."""
    named = {column_key(name): "compare_by" for name in config.compare_by}
    for rate in config.rates.values():
        named |= {column_key(name): "rate" for name in (rate.column, *rate.unless)}
    keys = [column_key(column.heading.text) for column in table.columns]
    uses = {i: named[key] for i, key in enumerate(keys) if key in named}
    return uses | table.spent | {i: role for role, i in table.roles.items()}


def _symbols(codes: Array, base: str) -> list[str]:
    symbols = (base if code == NO_UNIT else UNITS[code].symbol for code in pd.unique(codes))
    return list(dict.fromkeys(symbols))
