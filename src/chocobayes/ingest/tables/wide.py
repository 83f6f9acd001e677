"""Give each pack of a wide sheet a row of its own."""

import re

import numpy as np

from chocobayes.arrays import Coded
from chocobayes.config.units import unit_named
from chocobayes.ingest.tables.headers import heading
from chocobayes.ingest.tables.table import NO_UNIT, Column, Table

_LAST_BRACKET = re.compile(r"\s*[(\[（]([^(\[（]*)[)\]）]$")


def lengthen(table: Table) -> None:
    """Make a row of each filled cell in the wide columns."""
    wide, role = table.header.wide, table.header.wide_role
    columns = [table.columns[i] for i in wide]
    filled = np.column_stack([~column.is_empty for column in columns])
    filled[:, 0] |= ~filled.any(axis=1)  # so that a row with no weight at all is listed as skipped
    rows, which = np.nonzero(filled)
    cells = Coded.join([column.cells for column in columns]).take(which * len(table.lines) + rows)
    units = np.array([_unit_of(column, role) for column in columns], np.int8)[which]
    table.spent |= dict.fromkeys(wide, f"wide {role}")
    for column in columns:
        column.cells = Coded.repeat("", len(table.lines))
    table.keep(rows)
    table.add("weight", Column(heading(""), cells.pruned(), units))
    headers = Coded(which, [_without_unit(name) for name in wide.values()])
    if role == "product":
        table.add("product", Column(heading(""), _after_own_names(table, headers)))
    else:
        table.columns.append(Column(heading("column"), headers))
        _make_rows_lots(table)


def _unit_of(column: Column, role: str) -> int:
    """`Bar 1.69 oz` is a product's name, and says nothing of the scale."""
    is_size = role == "product" and re.search(r"\d ?[^\W\d]+\W*$", column.heading.text)
    return NO_UNIT if is_size and column.heading.unit else int(column.unit)


def _without_unit(name: str) -> str:
    bracket = _LAST_BRACKET.search(name)
    return name[: bracket.start()] if bracket and unit_named(bracket[1]) else name


def _after_own_names(table: Table, headers: Coded) -> Coded:
    """Where rows also name a product, such as a brand, the two make up the name."""
    if "product" not in table:
        return headers
    table.spent[table.roles["product"]] = "product"
    return table["product"].cells.paired(headers)


def _make_rows_lots(table: Table) -> None:
    lines, which = np.unique(table.lines, return_inverse=True)
    lots = Coded(which, [f"{table.place}, line {line}" for line in lines.tolist()])
    if "lot" in table:
        rows = np.arange(len(which))
        lots = Coded.join([table["lot"].cells, lots]).take(rows + len(rows) * table["lot"].is_empty)
        table.spent[table.roles["lot"]] = "lot"
    table.add("lot", Column(heading(""), lots.pruned()))
