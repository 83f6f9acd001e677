"""Turn a table's rows into packs, and record how its columns were read."""

import numpy as np

from chocobayes.arrays import Array, Categorical
from chocobayes.ingest.cells.headings import column_key
from chocobayes.ingest.cells.numbers import price_in
from chocobayes.ingest.cells.times import at_times, order_of_times
from chocobayes.ingest.findings import ColumnUse, FileReading
from chocobayes.ingest.packs import lots, named_columns, net_weights, values
from chocobayes.ingest.packs.packs import Packs
from chocobayes.ingest.tables.claims import AMOUNTS, WIDE
from chocobayes.ingest.tables.table import Table
from chocobayes.text import N_, UNSAVED, fold, is_blank, is_error, tidy

# Columns with these roles become fields of Packs. The others are also kept as they were written.
REPLACED = (*AMOUNTS, *WIDE, "product", "measure_date", "ball_number", "count")


def packs_in(table: Table) -> Packs:
    """Parse a table. Its problems, its rows with no weight and its record go to its findings."""
    weights, dates = net_weights.weights_in(table), values.dates_in(table)
    times = values.times_in(table) if "time" in table else None
    is_pack = ~np.isnan(weights["net"])
    _list_blanks(table, ~is_pack, ~np.isnan(weights["gross"]))
    _refuse_broken_names(table, is_pack)
    table.findings.readings.append(reading := _record(table, weights, is_pack))
    lot, is_numbered = lots.lots_named_in(table)
    packs = Packs(
        files=[reading],
        source=np.zeros(len(table), np.int32),
        line=table.lines,
        product=table.texts("product"),
        lot=lot,
        lot_may_order=np.full(len(table), is_numbered),
        date=dates if times is None else at_times(dates, times),
        pieces=values.pieces_in(table),
        price=table.texts("price").map(price_in, float),
        adjusted=_adjusted(table, is_pack),
        step=np.full(len(table), np.nan),
        carried=_carried(table),
        **weights,
    )
    rows = np.flatnonzero(is_pack)
    if times is not None and np.isnat(dates).all():
        return packs.take(rows[order_of_times(times[rows])])
    return packs if is_pack.all() else packs.take(rows)


def _adjusted(table: Table, is_pack: Array) -> Array:
    """Find the packs before which the filler was adjusted.

    A mark holds for the first pack of its line, or else for the next pack below it.
    """
    marks = ~table.texts("adjusted").map(lambda c: is_blank(c) or fold(c) in named_columns.NO)
    if marks.any():
        marks &= np.diff(table.lines, prepend=0) > 0
        marks[is_pack] = np.diff(marks.cumsum()[is_pack], prepend=0) > 0
    return marks


def _carried(table: Table) -> dict[str, Categorical]:
    carried: dict[str, Categorical] = {}
    for i, column in enumerate(table.columns):
        is_part_of_name = column.role == "product" and len(table.having("product")) > 1
        name, cells = tidy(column.heading.text), column.cells
        is_sheet_name = (name, cells.names) == ("sheet", [table.grid.place.sheet])
        if name and (column.role not in REPLACED or is_part_of_name) and not is_sheet_name:
            if UNSAVED in cells.names:
                cells = cells.renamed(lambda cell: "" if cell == UNSAVED else cell)
            carried[f"{name} ({i + 1})" if name in carried else name] = cells
    return carried


def _list_blanks(table: Table, blank: Array, has_gross: Array) -> None:
    if not blank.any():
        return
    unsaved = np.any([column.cells.map(UNSAVED.__eq__) for column in table.weights], axis=0)
    reasons = {
        N_("a gross weight but no tare"): has_gross,
        N_("a formula with no saved value; open the workbook and save it again"): unsaved,
        N_("no weight"): blank,
    }
    for reason, rows in reasons.items():
        table.findings.skip(table.grid.place, table.lines[blank & rows].tolist(), reason)
        blank = blank & ~rows


def _refuse_broken_names(table: Table, is_pack: Array) -> None:
    """Refuse a pack whose product was lost, so that it does not join the default one."""

    def fault(cell: str) -> str:
        if cell == UNSAVED:
            return "the product is a formula with no saved value. Open the workbook and save it."
        if is_error(cell):
            return f"the product is '{cell}', from a formula that failed. Write its name."
        # Two ditto marks pair up as quotes, and swallow the rows between them.
        if table.separator and table.separator in cell and len(f"{cell}.".splitlines()) > 1:
            return 'a quotation mark (") joins this row to the next. Write the product out in full.'
        return ""

    names = table.texts("product")
    rows = names.map(lambda cell: bool(fault(cell))) & (is_pack | ~names.map(is_error))
    table.refuse(rows, lambda row: fault(names.at(row)))


def _record(table: Table, weights: dict[str, Array], is_pack: Array) -> FileReading:
    """Roles are given as the report tells them: a `weight` may have turned out to be net."""
    config, shown = table.config, {}
    if weights["tared"].any() or not table.having("net_weight", "box_weight"):
        shown["weight"] = "tared" if weights["tared"].any() else "net_weight"
    if is_pack.any() and values.IS_VOLUME[weights["unit"][is_pack]].all():
        shown = {"net_weight": "volume", "weight": "volume" if shown else "weight"}
    if "measure_date" in table and table["measure_date"].heading.mentions("best_before"):
        shown["measure_date"] = "best_before"
    named = {column_key(name): "compare_by" for name in config.compare_by}
    for rate in config.rates.values():
        named |= {column_key(name): "rate" for name in (rate.column, *rate.unless)}
    used, unused = [], []
    for column in table.columns:
        if (header := tidy(column.heading.text)) and column.role != "column":
            units = (table["weight"] if column.role in WIDE else column).read_in
            if role := shown.get(column.role, column.role) or named.get(column_key(header)):
                used.append(ColumnUse(header, role, units, column.guesses))
            else:
                unused.append(header)
    place = table.grid.place
    return FileReading(place.file, place, table.header_line, int(is_pack.sum()), used, unused)
