"""Fill in a product, date, lot or label that is written once for a run of rows.

A blank cell means "as above" if its whole column is kept that way. A blank product may also be the
default one, and then the weights decide.
"""

import numpy as np

from chocobayes.arrays import Array
from chocobayes.ingest.tables.table import Column, Table
from chocobayes.text import N_, fold

DITTOS = {"〃", "同上", "同", "ditto", "Ditto", "dito", "idem", '"', "''", "”", "″", "„"}
# Weights are plainly nearer to one product than to another by so many times, and by so much:
PLAINLY_NEARER = 2.0
NEARER_BY = 0.03  # of a pack's weight
ANOTHER_SIZE = 0.1  # the same, to overrule a name where the config has no default for blanks


def fill_down(table: Table) -> None:
    """Give ditto marks, and blanks that mean the same, the value above them."""
    for column in table.having("product", "measure_date", "lot", "label_weight"):
        gaps = column.cells.map(DITTOS.__contains__)
        if _is_written_once(column, empty := column.is_empty):
            if column.role != "product":
                gaps |= empty & _may_follow(column.role, empty, table)
            elif _blanks_follow_their_name(column, empty, table):
                gaps |= empty
        if gaps[1:].any():
            column.cells = column.cells.take(_last_before(gaps)).pruned()
            column.guesses.append(N_("a blank cell takes the value above it"))


def _last_before(gaps: Array) -> Array:
    """Return, for each row, the nearest row at or above it that is no gap."""
    return np.maximum.accumulate(np.where(gaps, 0, np.arange(len(gaps))))


def _is_written_once(column: Column, empty: Array) -> bool:
    """Tell whether the column starts with a value, never repeats the row above, and has gaps."""
    if not empty.any() or empty[0]:
        return False
    repeats = (np.diff(column.cells.codes) == 0) & ~empty[1:]
    followed_by_gap = ~empty[:-1] & empty[1:]
    return not repeats.any() and 2 * followed_by_gap.sum() > (~empty[:-1]).sum()


def _may_follow(role: str, empty: Array, table: Table) -> Array | bool:
    """Find the rows in which a blank means `as above`, and not the config's default."""
    if role == "measure_date":
        return True
    products = table.texts("product").renamed(fold)
    same_product = products.codes == products.codes[_last_before(empty)]
    if role == "lot":
        return same_product
    return same_product & products.map(lambda name: table.config.entry_of(name).label is None)


def _blanks_follow_their_name(column: Column, empty: Array, table: Table) -> bool:
    """Tell whether rows with no product are of the one above them, and not of the default."""
    above, names, config = _last_before(empty), column.cells, table.config
    default = config.product_named("")
    is_default = names.map(lambda cell: config.product_named(cell) == default)[above]
    weights = table.first_weights()
    in_doubt = empty & ~is_default & ~np.isnan(weights + weights[above])
    if not in_doubt.any():  # the names may stand in rows of their own, as headings
        return not config.has_default_product or bool(np.isnan(weights[~empty]).all())

    blanks = weights[in_doubt]
    known = weights[is_default & ~np.isnan(weights)]
    from_name = np.abs(blanks - weights[above][in_doubt]).mean()
    # Where no row has the default's name, the blanks would be all its packs.
    from_default = np.abs(blanks - np.median(known if len(known) else blanks)).mean()

    def is_plain(near: float, far: float, by: float = NEARER_BY) -> bool:
        return bool(far > PLAINLY_NEARER * near and far - near > by * np.median(blanks))

    if not config.has_default_product:
        return not is_plain(from_default, from_name, ANOTHER_SIZE)
    if is_plain(from_name, from_default):
        return True
    # Few write the default's name and also leave it blank, though the config allows it.
    if len(known) and not is_plain(from_default, from_name):
        name = names.at(above[in_doubt.argmax()])[:40]
        table.refuse_first(
            in_doubt,
            f"is this blank product '{name}', as above, or the "
            f"default_product, {config.default_product}? Write the name in each row. Or, if blanks "
            "mean 'as above', remove default_product from config.yaml.",
        )
    return False
