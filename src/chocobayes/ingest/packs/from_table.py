"""A table's rows as packs."""

import re

import numpy as np

from chocobayes.arrays import Array, Coded, Floats
from chocobayes.config.keys import Config
from chocobayes.ingest.findings import Findings
from chocobayes.ingest.packs.column_uses import describe_reading
from chocobayes.ingest.packs.net_weights import DECIMALS, Weighings
from chocobayes.ingest.packs.outcomes import NO
from chocobayes.ingest.packs.packs import Packs
from chocobayes.ingest.tables.columns import SIZES, Amounts, Columns
from chocobayes.ingest.tables.numbers import value_in
from chocobayes.ingest.tables.table import Table
from chocobayes.ingest.tables.times import at_times, order_of_times
from chocobayes.text import N_, UNSAVED, fold, is_blank, is_error, tidy

CARRIED_ROLES = ("unit", "lot", "time", "adjusted", "price")  # whose cells are also kept as written
HEAVIEST = 200_000  # grams in a pack
TOTAL_AT_LEAST = 1.8  # times the heaviest pack above it


def packs_in(table: Table, config: Config, findings: Findings) -> Packs:
    columns, count = Columns(table, config, findings), len(table.lines)
    weighed = Weighings(table, columns, config, findings)
    labels = columns.amounts("label_weight", weighed.decimal_mark)
    dates, times = columns.dates(), columns.times()
    is_pack = ~np.isnan(weighed.net)
    _skip_blanks(table, ~is_pack & ~weighed.refused, weighed, findings)
    _refuse_broken_names(table, is_pack, findings)
    _refuse_unnamed_total(table, weighed.net, findings)
    packs = Packs(
        places=[table.place],
        source=np.zeros(count, np.int32),
        line=table.lines,
        product=table.texts("product"),
        lot=table.texts("lot"),
        date=at_times(dates, times) if "time" in table else dates,
        net=weighed.net,
        gross=weighed.gross,
        tare=weighed.tare,
        pieces=columns.counts(),
        adjusted=table.texts("adjusted").map(lambda c: not is_blank(c) and fold(c) not in NO),
        price=table.texts("price").map(lambda c: value_in(re.sub(r"[^\d.,]", "", c)), float),
        best_before=np.full(
            count, "measure_date" in table and table["measure_date"].heading.means("best_before")
        ),
        label=labels.in_base.round(DECIMALS),
        label_unit=labels.unit,
        reading=weighed.reading,
        unit=weighed.unit,
        tared=weighed.tared,
        lone_weight=weighed.lone & (table.weight_column.heading.key == "weight"),
        doubtful=_in_doubt(weighed, labels),
        carried=_carried(table),
    )
    findings.readings.append(describe_reading(table, weighed, labels, config))
    rows = np.flatnonzero(is_pack)
    if "time" in table and np.isnat(dates).all():
        return packs.take(rows[order_of_times(times[rows])])
    return packs if len(rows) == count else packs.take(rows)


def _in_doubt(weighed: Weighings, labels: Amounts) -> Array:
    """Whether 1,005 may be a thousand. A clear label settles it, and no pack weighs a tonne."""
    may_be_thousands = 1000 * SIZES[weighed.unit] < HEAVIEST
    return weighed.doubtful & may_be_thousands & (labels.doubtful | ~labels.is_filled)


def _carried(table: Table) -> dict[str, Coded]:
    replaced = {i for role, i in table.roles.items() if role not in CARRIED_ROLES}
    carried: dict[str, Coded] = {}
    for i, column in enumerate(table.columns):
        if (name := tidy(column.heading.text)) and i not in replaced and i not in table.header.wide:
            cells = column.cells
            if UNSAVED in cells.names:
                cells = cells.renamed(lambda cell: "" if cell == UNSAVED else cell)
            carried[f"{name} ({i + 1})" if name in carried else name] = cells
    return carried


def _skip_blanks(table: Table, blank: Array, weighed: Weighings, findings: Findings) -> None:
    if not blank.any():
        return
    unsaved = np.any([table.columns[i].cells.map(UNSAVED.__eq__) for i in table.weights], axis=0)
    reasons = {
        N_("a gross weight but no tare"): ~np.isnan(weighed.gross),
        N_("a formula with no saved value; open the workbook and save it again"): unsaved,
        N_("no weight"): blank,
    }
    for reason, rows in reasons.items():
        findings.skip_each(table.place, table.lines[blank & rows].tolist(), reason)
        blank = blank & ~rows


def _refuse_broken_names(table: Table, is_pack: Array, findings: Findings) -> None:
    """A pack whose product is lost must not join the default one."""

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
    rows = np.flatnonzero(names.map(lambda c: bool(fault(c))) & (is_pack | ~names.map(is_error)))
    findings.refuse_each(table.place, table.lines[rows], (fault(names.at(row)) for row in rows))


def _refuse_unnamed_total(table: Table, weights: Floats, findings: Findings) -> None:
    rows = np.flatnonzero(~np.isnan(weights))
    if len(rows) < 3:
        return
    last, above = rows[-1], weights[rows[:-1]]
    is_named = table.texts("product").at(last) and not table["product"].filled_down
    is_sum = np.isclose(weights[last], above.sum(), rtol=1e-9)
    if is_sum and weights[last] > TOTAL_AT_LEAST * above.max() and not is_named:
        cause = "this weight is the sum of those above. Delete the row, or write Total in it."
        findings.refuse(table.place, table.lines[last], cause)
