"""A record of how a table was read, for the report."""

import numpy as np

from chocobayes.arrays import Array
from chocobayes.config import Config
from chocobayes.packs.net_weights import Weighed
from chocobayes.reading.findings import ColumnUse, FileReading
from chocobayes.reading.headers import column_key
from chocobayes.reading.table import NO_UNIT, Table
from chocobayes.text import N_, tidy
from chocobayes.units import UNITS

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
    "wide lot": N_("a pack in each cell"),
    "wide product": N_("one product's packs"),
    "skip_rows": N_("rows to skip"),
    "compare_by": N_("groups to compare"),
    "rate": N_("a rate"),
}


def describe_reading(
    table: Table, weighed: Weighed, units: dict[str, Array], config: Config
) -> FileReading:
    """`units` has, by role, the codes of the units that its cells were read in."""
    roles = {i: role for role, i in table.roles.items()}
    named = {column_key(name): "compare_by" for name in config.compare_by}
    for rate in config.rates.values():
        named |= {column_key(name): "rate" for name in (rate.column, *rate.unless)}
    base = "ml" if _symbols(weighed.shown.unit[~np.isnan(weighed.net)], "g")[1] else "g"
    used, unused = [], []
    for i, column in enumerate(table.columns[: len(table.header.cells)]):
        if not (header := tidy(column.heading.text)) or header != tidy(table.header.cells[i]):
            continue  # no column of the user's
        use = roles.get(i) or table.spent.get(i) or named.get(column_key(header))
        if use is None:
            unused.append(header)
            continue
        codes = units.get(use, np.empty(0, int))
        if i in table.header.wide:
            codes = units["weight"] if column.unit == NO_UNIT else np.array([column.unit])
        if use == "weight" and (weighed.lone.any() or weighed.tared.any()):
            use = "tared" if weighed.tared.any() else "net_weight"
        if use == "net_weight" and base == "ml":
            use = "volume"
        used.append(ColumnUse(header, MEANINGS[use], _symbols(codes, base)[0], column.filled_down))
    packs = int((~np.isnan(weighed.net)).sum())
    return FileReading(*table.place, table.header_line, packs, used, unused)


def _symbols(codes: Array, base: str) -> tuple[list[str], bool]:
    """The units' symbols, and whether all are volumes."""
    present = np.flatnonzero(np.bincount(codes.astype(int) - NO_UNIT)) + NO_UNIT
    symbols = [base if code == NO_UNIT else UNITS[code].symbol for code in present]
    volumes = [code != NO_UNIT and UNITS[code].base == "ml" for code in present]
    return list(dict.fromkeys(symbols)), bool(volumes) and all(volumes)
