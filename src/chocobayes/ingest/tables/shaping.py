"""Give a table a row for each pack, and a role for its columns."""

import numpy as np

from chocobayes.arrays import Coded
from chocobayes.config.keys import Config
from chocobayes.ingest import limits
from chocobayes.ingest.findings import Findings
from chocobayes.ingest.tables.fill_down import fill_down
from chocobayes.ingest.tables.further_weights import refuse_further_weights
from chocobayes.ingest.tables.headers import column_key
from chocobayes.ingest.tables.roles import assign_roles
from chocobayes.ingest.tables.summary_rows import (
    drop_repeated_headers,
    drop_summary_rows,
    take_units_row,
)
from chocobayes.ingest.tables.table import Table
from chocobayes.ingest.tables.wide import lengthen
from chocobayes.text import N_, fold


def shape(table: Table, config: Config, findings: Findings) -> bool:
    """False where the table cannot be read."""
    take_units_row(table)
    drop_repeated_headers(table, findings)
    if not assign_roles(table, config, findings):
        return False
    if not len(table.lines):
        findings.skip(table.place, None, N_("no rows under the header"))
        return False
    if not (table.header.wide or "net_weight" in table or "weight" in table):
        findings.refuse(table.place, table.header_line, "no column holds weights. Add one.")
        return False
    spellings = len(table.texts("product").names)  # checked before any work on each of them
    where = findings.where(table.place)
    limits.enforce(spellings // limits.SPELLINGS, limits.PRODUCTS, "products", where)
    _count_merged_weights_once(table)
    drop_summary_rows(table, config, findings)
    fill_down(table, config, findings)
    _skip_rows(table, config, findings)
    if table.header.wide:
        limits.enforce(len(table.lines) * len(table.header.wide), limits.LINES, "packs", where)
        lengthen(table)
    else:
        refuse_further_weights(table, findings)
    return True


def _count_merged_weights_once(table: Table) -> None:
    for position in table.merged.keys() & table.weights:
        cells = table.columns[position].cells
        codes = cells.codes.copy()
        for first, last in table.merged[position]:
            if first - 1 > table.header_line:
                start, stop = np.searchsorted(table.lines, [first, last + 1])
                codes[start:stop] = len(cells.names)
        table.columns[position].cells = Coded(codes, [*cells.names, ""])


def _skip_rows(table: Table, config: Config, findings: Findings) -> None:
    positions = {column_key(role): i for role, i in table.roles.items()}
    positions |= {column_key(column.heading.text): i for i, column in enumerate(table.columns)}
    skipped = np.zeros(len(table.lines), bool)
    for name, values in config.skip_rows.items():
        if (i := positions.get(column_key(name))) is not None:
            same = config.product_named if i == table.roles.get("product") else fold
            cells = table.columns[i].cells.renamed(same)
            skipped |= cells.map(set(map(same, values)).__contains__)
            table.spent.setdefault(i, "skip_rows")
    findings.skip_each(table.place, table.lines[skipped].tolist(), N_("matches skip_rows"))
    table.keep(~skipped)
