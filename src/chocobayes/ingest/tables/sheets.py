"""Decide which sheets of a file are read, and bring each to a row for each pack.

Every sheet with a weight column is read, and its name counts as a column called `sheet`. The name
is the product if the sheet has no product column and the config lists such a product.
"""

import re
from calendar import day_abbr, day_name, month_abbr, month_name
from collections.abc import Iterable, Iterator
from pathlib import PurePath

from chocobayes.arrays import Categorical
from chocobayes.ingest.cells.dates import is_date
from chocobayes.ingest.cells.headings import heading
from chocobayes.ingest.findings import Findings, Unreadable
from chocobayes.ingest.sources.grid import Grid
from chocobayes.ingest.tables import locate, roles, rows, suggestions
from chocobayes.ingest.tables.claims import WEIGHTS, WIDE, named
from chocobayes.ingest.tables.table import Column, Table
from chocobayes.text import N_, fold

NO_WEIGHT_COLUMN = N_("no weight column")
SHEET = heading("sheet")
_NUMBERED = re.compile(
    r"[\W\d]*(sheet|tabelle|feuille?|hoja|シート|page|week|wk|kw|day|run|q|[\d年月日週第]*|"
    rf"{'|'.join([*month_name, *month_abbr, *day_name, *day_abbr]).lower()})[\W\d]*"
)


def tables_in(grids: Iterable[Grid], findings: Findings) -> Iterator[Table]:
    """Yield one file's tables. A sheet with no weight column is a fault only if all lack one."""
    config, tables, headless = findings.config, [], []
    for grid in grids:
        if header := locate.find_header(grid, config):
            tables.append((header, locate.read_table(grid, header, findings)))
        else:
            headless.append((grid.place, suggestions.explain(grid, config)))
    for place, problem in headless:
        if problem and not tables:
            findings.refuse(place, *problem)
        else:
            findings.skip(place, [None], NO_WEIGHT_COLUMN if problem else N_("empty"))
    products = {config.product_named(table.grid.place.sheet) for _, table in tables}
    by_product = bool(products & (config.products.keys() - {config.product_named("")}))
    has_plain_sheet = False
    for header, table in sorted(tables, key=lambda pair: not pair[0].is_certain):
        place = table.grid.place
        # Beside a sheet that says `weight`, one that says `mass` or `volume` is of something else.
        is_chosen = config.sheets or fold(place.sheet) in config.product_names
        if has_plain_sheet and not header.is_certain and not is_chosen:
            reason = N_("no weight column like the other sheets'; to read it, name one net_weight")
            findings.skip(place, [None], reason)
            continue
        try:
            headers = rows.drop_repeated_headers(table, table.columns[header.weights[0]])
            _add_sheet_column(table)
            roles.assign_roles(table)
            has_plain_sheet |= table.is_certain(*WEIGHTS)
            _take_name_as_product(table, by_product)
            if len(table):
                rows.keep_packs(table, headers)
                yield table
            else:
                findings.skip(place, [None], N_("no rows under the header"))
        except Unreadable as error:
            findings.refuse(place, *error.args)


def says_when(name: str) -> bool:
    """Tell whether a name such as `Sheet2`, `week 3` or `March` says when, and not what."""
    return bool(_NUMBERED.fullmatch(name.casefold())) or is_date(name)


def _add_sheet_column(table: Table) -> None:
    config, sheet = table.config, table.grid.place.sheet
    names = [*config.skip_rows, *(name for names in config.columns.values() for name in names)]
    if sheet and named([SHEET], names) and not named([c.heading for c in table.columns], ["sheet"]):
        table.columns.append(Column(SHEET, Categorical.repeat(sheet, len(table))))


def _take_name_as_product(table: Table, by_product: bool) -> None:
    """Take the sheet's name as the product, or the file's if there is no `default_product`."""
    config, (file, sheet, _) = table.config, table.grid.place
    if table.having("product", WIDE[1]) or config.columns.get("product") == []:
        return
    stem = PurePath(file).stem
    if fold(sheet) in config.product_names or (by_product and not says_when(sheet)):
        name, guess = sheet, N_("A sheet's name was taken as its product.")
    elif fold(stem) in config.product_names and not config.has_default_product:
        name, guess = stem, N_("A file's name was taken as its product.")
    else:
        return
    table.columns.append(Column(heading(""), Categorical.repeat(name, len(table)), role="product"))
    table.findings.guesses.add(guess)
