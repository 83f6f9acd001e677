"""Decide which rows are packs.

Every row is a pack, except a repeated header, a summary of other rows, and a row under
`skip_rows`. A row of a wide sheet holds a pack in each cell, and a tally's as many as it counts.
"""

import re

import numpy as np

from chocobayes.arrays import Array, Categorical
from chocobayes.config.units import NO_UNIT, unit_named
from chocobayes.ingest import limits
from chocobayes.ingest.cells.dates import is_date
from chocobayes.ingest.cells.headings import column_key, heading
from chocobayes.ingest.cells.numbers import value_in
from chocobayes.ingest.findings import Unreadable
from chocobayes.ingest.tables import doubts, fill_down, summaries
from chocobayes.ingest.tables.claims import WIDE, named
from chocobayes.ingest.tables.table import BESIDE, Column, Table
from chocobayes.text import N_, fold, is_blank

_LAST_BRACKET = re.compile(r"\s*[(\[（]([^(\[（]*)[)\]）]$")


def keep_packs(table: Table, headers: Array) -> None:
    """Leave the table with one row for each pack. Raises Unreadable where that is in doubt.

    `headers` are the lines on which the header was repeated.
    """
    where = table.grid.place.path
    spellings = len(table.texts("product").names)  # checked before any work on each of them
    limits.enforce(spellings // limits.SPELLINGS, limits.PRODUCTS, "products", where)
    doubts.ask_about_titles(table, np.searchsorted(table.lines, headers) - 1)
    _count_merged_weights_once(table)
    table.skip(summaries.find_summaries(table), N_("a total or an average, not a pack"))
    fill_down.fill_down(table)
    table.skip(_under_skip_rows(table), N_("matches skip_rows"))
    if not len(table):
        return
    doubts.ask_about_columns(table)
    if wide := table.having(*WIDE):
        limits.enforce(len(table) * len(wide), limits.LINES, "packs", where)
        _lengthen(table, wide)
    if "count" in table:
        _repeat_by_count(table, where)


def drop_repeated_headers(table: Table, weights: Column) -> Array:
    """Drop the rows that repeat the header, before columns are judged. Returns their lines."""
    title = weights.heading

    def is_title(cell: str) -> bool:
        if cell[:1].isdigit():
            return cell == title.text and not cell.isdigit()
        return heading(cell).key == title.key

    again = weights.cells.map(is_title)
    own = [c for c in table.columns if c.role != BESIDE]
    for row in np.flatnonzero(again):
        if any(heading(c.cells.at(row))[1:] != c.heading[1:] for c in own):
            raise Unreadable(table.lines[row], "a second table starts here. Give it its own file.")
    lines = table.lines[again]
    table.skip(again, N_("the header again"))
    return lines


def _count_merged_weights_once(table: Table) -> None:
    for column in table.weights:
        if runs := table.grid.merged.get(table.columns.index(column)):
            codes, names = column.cells.codes.copy(), column.cells.names
            for first, last in runs:
                if first - 1 > table.header_line:
                    codes[slice(*np.searchsorted(table.lines, [first, last + 1]))] = len(names)
            column.cells = Categorical(codes, [*names, ""])


def _under_skip_rows(table: Table) -> Array:
    columns = {column_key(column.role): column for column in table.columns}
    columns |= {column_key(column.heading.text): column for column in table.columns}
    skipped = np.zeros(len(table), bool)
    for name, values in table.config.skip_rows.items():
        if column := columns.get(column_key(name)):
            same = table.config.product_named if column.role == "product" else fold
            rows = column.cells.renamed(same).map(set(map(same, values)).__contains__)
            if rows.any():
                table.findings.effective.add(f"skip_rows.{name}")
            skipped |= rows
            column.role = column.role or "skip_rows"
    return skipped


def _lengthen(table: Table, wide: list[Column]) -> None:
    """Make a row of each filled cell in the wide columns, and a column of their headers."""
    role = wide[0].role
    filled = np.column_stack([~column.is_empty for column in wide])
    filled[:, 0] |= ~filled.any(axis=1)  # so that a row with no weight at all is listed as skipped
    rows, which = np.nonzero(filled.T)[::-1] if role == "wide.lots" else np.nonzero(filled)
    cells = Categorical.join([column.cells for column in wide]).take(which * len(table) + rows)
    units = np.array([_unit_of(column) for column in wide], np.int8)[which]
    # Each is called as the config spells it.
    titles, listed = [c.heading for c in wide], dict(table.config.wide)[role.removeprefix("wide.")]
    spelt = {i: _without_unit(name) for name in listed for i in named(titles, [name])}
    names = [spelt[i] for i in range(len(wide))]
    if role == "wide.lots":  # two columns under one header are still two lots
        names = [f"{n} ({i + 1})" if names.count(n) > 1 else n for i, n in enumerate(names)]
    headers = Categorical(which, names)
    for column in wide:
        column.cells = Categorical.repeat("", len(table))
    table.keep(rows)
    table.columns.append(Column(heading(""), cells.pruned(), units, "weight"))
    if role == "wide.products":
        table.columns.append(Column(heading(""), headers, role="product"))
    else:
        table.columns.append(Column(heading("column"), headers, role="column"))
    are_dates = all(not name.isdigit() and is_date(name) for name in headers.names)
    if role == "wide.lots" and are_dates and "measure_date" not in table:
        table.columns.append(Column(heading(""), headers, role="measure_date"))


def _unit_of(column: Column) -> int:
    """Return a wide column's unit. `Bar 1.69 oz` names a product, and not the scale's unit."""
    is_size = column.role == "wide.products" and re.search(r"\d ?[^\W\d]+\W*$", column.heading.text)
    return NO_UNIT if is_size and column.heading.unit else int(column.unit)


def _without_unit(name: str) -> str:
    bracket = _LAST_BRACKET.search(name)
    return name[: bracket.start()] if bracket and unit_named(bracket[1]) else name


def _repeat_by_count(table: Table, where: str) -> None:
    """Make a row for each pack of a tally.

    A tally has no order, so its packs are shuffled, or the first would be the lightest.
    """
    cells = table["count"].cells
    counts = cells.map(lambda cell: 0 if is_blank(cell) else value_in(cell, whole=True), float)
    is_wrong = ~(counts >= 0) | (counts % 1 > 0)
    table.refuse(is_wrong, lambda row: f"'{cells.at(row)[:40]}' is no count of packs. Correct it.")
    table.skip(is_wrong | (counts == 0), N_("a count of no packs"))
    counts = counts[~is_wrong & (counts > 0)]
    limits.enforce(int(counts.sum()), limits.LINES, "packs", where)
    rows = np.random.default_rng(0).permutation(np.arange(len(table)).repeat(counts.astype(int)))
    table.keep(rows[np.argsort(table.texts("lot").codes[rows], kind="stable")])
    table["count"].guesses.append(N_("its packs are put in a random order"))
