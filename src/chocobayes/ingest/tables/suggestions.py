"""Say what a grid seems to be when no row of it names a weight column, and offer a cure."""

import numpy as np

from chocobayes.arrays import Floats
from chocobayes.config.keys import Config
from chocobayes.ingest.cells.headings import Heading, heading
from chocobayes.ingest.cells.numbers import is_number, value_in
from chocobayes.ingest.sources.grid import Grid
from chocobayes.ingest.tables.claims import claims_of
from chocobayes.ingest.tables.fits import is_serial
from chocobayes.ingest.tables.locate import Row, first_rows
from chocobayes.text import setting

MOST_LISTED = 100  # columns
OTHER_AMOUNTS = ("statistic", "label_weight", "box_weight", "wrapping")
NO_WEIGHTS = (*OTHER_AMOUNTS, "circumstance", "count", "frequency")
NO_HEADER = "this file has no header row. Add one at the top, with net_weight above the weights."
DIFFERENCES = (
    "many of these numbers are below zero, so they look like differences from the label. Add the "
    "label's weight to each, so that the column holds the weights themselves."
)
_WIDE_SHEETS = {
    "packs": "each row holds several packs of a lot",
    "lots": "each column is a lot",
    "products": "each column is a product",
}


def explain(grid: Grid, config: Config) -> tuple[int, str] | None:
    """Return the line and the cause with its cure, or None for an empty grid."""
    splits = {separator: first_rows(grid, separator) for separator in grid.splits}

    def merit(separator: str) -> tuple[int, bool, int]:
        cells = [cell for _, row in splits[separator] for cell in row[:MOST_LISTED] if cell.strip()]
        return sum(map(is_number, cells)), not separator.startswith(" "), len(cells)

    if not (rows := [(n, row[:MOST_LISTED]) for n, row in splits[max(splits, key=merit)]]):
        return None
    columns = [_column(rows, i) for i in range(max(len(cells) for _, cells in rows))]
    numeric = [i for i, c in enumerate(columns) if 2 * sum(map(is_number, c)) >= len(c) > 0]
    if not (found := _header_row(rows, numeric)):
        return rows[0][0], NO_HEADER + " If there are several, use x1, x2, x3." * (len(numeric) > 1)
    line, cells = found
    titles, below = [heading(cell) for cell in cells], [row for row in rows if row[0] > line]
    taken = {claim.position for claim in claims_of(titles, config)}
    values = {
        titles[i]: np.array([value_in(cell) for cell in _column(below, i)])
        for i in numeric
        if i < len(titles) and titles[i].text and i not in taken
    }
    listed = ", ".join(repr(title.text[:40]) for title in titles[:30] if title.text)
    return line, f"no weight column among the headers found: {listed}. {_cure(values)}"


def wide_cures(headers: list[str], *kinds: str) -> str:
    """Offer these kinds of wide sheet, each with its line for the config."""
    cures = [f"If {_WIDE_SHEETS[kind]}, add {setting('wide', kind, headers)}" for kind in kinds]
    return " ".join([f"{cures[0]} to config.yaml.", *(f"{cure}." for cure in cures[1:])])


def are_differences(values: Floats) -> bool:
    """Tell whether numbers scatter about zero, rather than being weights with a few faults."""
    below, above = -values[values < 0], values[values > 0]
    if min(len(below), len(above)) < max(2, 0.1 * len(values)):
        return False
    return bool(0.2 < np.median(below) / np.median(above) < 5 and above.max() > 1.5 * above.min())


def _column(rows: list[Row], position: int) -> list[str]:
    return [cells[position] for _, cells in rows if cells[position:] and cells[position].strip()]


def _header_row(rows: list[Row], numeric: list[int]) -> Row | None:
    """Find the row with the most words, among those with a word, or 1, 2, 3, above the numbers."""

    def could_head(row: Row) -> bool:
        cells = [cell.strip() for i in numeric for cell in _column([row], i)]
        counts_up = len(cells) > 1 and cells == [str(i + 1) for i in range(len(cells))]
        return not numeric or counts_up or not all(map(is_number, cells))

    def words(row: Row) -> int:
        return sum(bool(cell.strip()) and not is_number(cell) for cell in row[1])

    return max(filter(could_head, rows[:-1] or rows), key=words, default=None)


def _cure(columns: dict[Heading, Floats]) -> str:
    """Offer the columns whose headers speak of a weight, or else those that read like weights."""
    columns = {title: v[~np.isnan(v)] for title, v in columns.items() if (~np.isnan(v)).any()}
    stems = [title.stem for title in columns]
    named = [t for t in columns if t.mentions("net", "gross", "mass", "volume", "weigh")]
    named = [t for t in named or [t for t in columns if t.unit] if not t.mentions(*OTHER_AMOUNTS)]
    if [title.unit and title.unit.symbol for title in named] == ["lb", "oz"]:
        return "Put pounds and ounces in one column called net_weight, like 1 lb 12.4 oz."
    # `week` holds no weights, but `week 1` and `week 2` may.
    rest = [t for t in columns if stems.count(t.stem) > 1 or not t.mentions(*NO_WEIGHTS)]
    likely = named or [title for title in rest if not is_serial(columns[title])]
    if likely and are_differences(np.concatenate([columns[title] for title in likely])):
        return DIFFERENCES.capitalize()
    whole = [title for title in likely if not named and not (columns[title] % 1).any()]
    are_counts = any(1.5 * columns[t].min() <= columns[t].max() < 100 for t in whole)
    likely = [t for t in likely if not (are_counts and t in whole) and columns[t].min() >= 0]
    if not likely:
        counts = "Its numbers are small and whole, so they may be counts. " * are_counts
        return f"{counts}What is needed is each pack's weight, in a column called net_weight."
    # A pack's weight varies little from row to row, but it does vary.
    best = min(likely, key=lambda t: columns[t].std() / (columns[t].mean() or 1) or np.inf)
    cure = setting("columns", "weight" if best.is_gross else "net_weight", [best.text])
    one = f"If '{best.text}' holds the weights, add {cure} to config.yaml."
    numbered = [title.text for title in likely if title.stem == max(stems, key=stems.count)]
    if len(numbered) > 1:
        return f"It may be a wide sheet. {wide_cures(numbered, *_WIDE_SHEETS)} {one}"
    wide = wide_cures([title.text for title in likely], "products", "packs", "lots")
    return one if len(likely) == 1 else f"{one} {wide}" if named else f"{wide} {one}"
