"""Say what a grid is when no row of it names a weight column."""

from collections.abc import Callable

import numpy as np

from chocobayes.config.keys import Config
from chocobayes.ingest.sources.grid import Grid
from chocobayes.ingest.tables.find_table import Row, first_rows
from chocobayes.ingest.tables.fitting_cells import is_serial
from chocobayes.ingest.tables.further_weights import stem
from chocobayes.ingest.tables.headers import Header, heading
from chocobayes.ingest.tables.numbers import is_number, value_in
from chocobayes.text import as_yaml

MOST_LISTED = 100  # columns


def explain(grid: Grid, config: Config) -> tuple[int, str] | None:
    """The line and the likely cure. None for an empty grid."""
    splits = [
        [(line, cells[:MOST_LISTED]) for line, cells in first_rows(split())]
        for split in grid.splits.values()
    ]
    # The right separator frees the most numbers, or failing that the most cells.
    rows = max(splits, key=lambda rows: (_count(rows, is_number), _count(rows, str.strip)))
    if not rows:
        return None
    numeric = _numeric_columns(rows)
    if not (found := _header_row(rows, numeric)):
        return rows[0][0], _no_header_row(len(numeric))
    line, cells = found
    header, below = Header(cells, config), [row for row in rows if row[0] > line]
    weights = [
        cells[i].strip()
        for i in numeric
        if i < len(cells) and cells[i].strip() and not header.may_have_role(i)
        if not is_serial(np.array([value_in(cell) for cell in _column(below, i)]))
    ]
    listed = ", ".join(repr(cell.strip()[:40]) for cell in cells[:30] if cell.strip())
    return line, f"no weight column among the headers found: {listed}. {_cure(weights)}"


def _count(rows: list[Row], test: Callable[[str], object]) -> int:
    return sum(bool(test(cell)) for _, cells in rows for cell in cells)


def _column(rows: list[Row], position: int) -> list[str]:
    return [cells[position] for _, cells in rows if cells[position:] and cells[position].strip()]


def _numeric_columns(rows: list[Row]) -> list[int]:
    columns = [_column(rows, i) for i in range(max(len(cells) for _, cells in rows))]
    return [
        i for i, cells in enumerate(columns) if 2 * sum(map(is_number, cells)) >= len(cells) > 0
    ]


def _header_row(rows: list[Row], numeric: list[int]) -> Row | None:
    """The row with the most words, among those with a word, or 1, 2, 3, above the numbers."""

    def could_head(row: Row) -> bool:
        cells = [cell.strip() for i in numeric for cell in _column([row], i)]
        counts_up = len(cells) > 1 and cells == [str(i + 1) for i in range(len(cells))]
        return not numeric or counts_up or not all(map(is_number, cells))

    def words(row: Row) -> int:
        return sum(bool(cell.strip()) and not is_number(cell) for cell in row[1])

    return max(filter(could_head, rows[:-1] or rows), key=words, default=None)


def _no_header_row(numeric_columns: int) -> str:
    cause = "this file has no header row. Add one at the top, with net_weight above the weights."
    if numeric_columns < 2:
        return cause
    return (
        f"{cause} If each row holds several packs, name their columns x1, x2 and so on, and add "
        "'wide: {packs: [x1, x2]}' to config.yaml."
    )


def _cure(weights: list[str]) -> str:
    """`weights` are the headers of the columns that may hold them."""
    mapped = f"'columns: {{net_weight: {as_yaml(weights[:1] or ['YourHeader'])}}}'"
    if len(weights) < 2:
        return f"Name it net_weight, or map yours in config.yaml, like {mapped}."
    stems = [stem(heading(name)) for name in weights]
    commonest = max(stems, key=stems.count)
    numbered = [name for name, own in zip(weights, stems, strict=True) if own == commonest]
    packs = f"'wide: {{packs: {as_yaml(numbered if len(numbered) > 1 else weights)}}}'"
    products = f"'wide: {{products: {as_yaml(weights)}}}'"
    if len(numbered) > 1:
        cure = f"If each row holds several packs, add {packs} to config.yaml. If each column is a "
        cure += f"product, add {products}."
    else:
        cure = f"If each column is a product, add {products} to config.yaml. If each row holds "
        cure += f"several packs of one, add {packs}."
    return f"It may be a wide sheet. {cure} If one column has the weights, name it, like {mapped}."
