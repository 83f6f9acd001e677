"""Rows of a table that are not packs: units, totals, and the header again."""

import re

import numpy as np

from chocobayes.arrays import Array
from chocobayes.reading.columns import by_value
from chocobayes.reading.findings import Findings
from chocobayes.reading.headers import heading
from chocobayes.reading.numbers import unit_in
from chocobayes.reading.table import Table
from chocobayes.text import fold

_TOTAL = re.compile(
    r"((grand |sub ?-?)?totals?|sum|average|avg|mean|median|st\.? ?dev|std|standard deviation|summe"
    r"|gesamt|mittelwert|durchschnitt|somme|moyenne|totale|totaal|suma|promedio|合計|小計|総計"
    r"|平均値?|標準偏差|.+ total|.*集計)( weight)?[:.]?"
)
# These may as well be a person or a shop, so they count only where they stand once in a column.
_STATISTIC = re.compile(r"(min|max|minimum|maximum|count|sd|計)[:.]?")


def take_units_row(table: Table) -> dict[int, float]:
    """Grams in each column's unit, where a row of units stands under the header."""
    if not len(table.lines):
        return {}
    units = {i: unit for i, cells in table.columns.items() if (unit := unit_in(cells[0]))}
    if not units.keys() & set(table.header.weights):
        return {}
    table.keep(np.arange(1, len(table.lines)))
    return units


def drop_summary_rows(table: Table, products: set[str], findings: Findings) -> None:
    """`products` are folded names from the config, which are never taken for a total."""
    summary = np.zeros(len(table.lines), bool)
    for i, cells in table.columns.items():
        found = _summaries(cells, products)
        if found.any() and i > 0 and i not in table.header.roles.values():
            found &= _names_nothing(table)
        summary |= found
    position = table.header.weights[0]
    key = table.header.headings[position].key
    again = by_value(
        table.columns[position], lambda c: not c[:1].isdigit() and heading(c).key == key, bool
    )
    for line in table.lines[summary]:
        findings.skip(table.place, int(line), "a total or an average, not a pack")
    for row in np.flatnonzero(again):
        line = int(table.lines[row])
        if all(
            heading(c[row])[1:] == table.header.headings[i][1:] for i, c in table.columns.items()
        ):
            findings.skip(table.place, line, "the header again")
        else:
            findings.refuse(table.place, line, "a second table starts here. Give it its own file.")
            again[row:] = True
            break
    table.keep(~summary & ~again)


def _summaries(cells: Array, products: set[str]) -> Array:
    def is_summary(cell: str) -> bool:
        text = " ".join(cell.casefold().split())
        found = _TOTAL.fullmatch(text) or (
            _STATISTIC.fullmatch(text) and (cells == cell).sum() == 1
        )
        return bool(found) and fold(cell) not in products

    found = {cell for cell in set(cells) if not cell[:1].isdigit() and is_summary(cell)}
    return by_value(cells, found.__contains__, bool) if found else np.zeros(len(cells), bool)


def _names_nothing(table: Table) -> Array:
    """Rows with no product and no date: one that has them is a pack, whatever its remarks say."""
    empty = np.ones(len(table.lines), bool)
    for role in ("product", "measure_date"):
        if role in table.header.roles:
            empty &= by_value(
                table.columns[table.header.roles[role]], lambda c: not c.strip(), bool
            )
    return empty
