"""A product, date, lot or label that is written once for a run of rows."""

import numpy as np

from chocobayes.arrays import Array
from chocobayes.config import Config
from chocobayes.reading.numbers import value_in
from chocobayes.reading.table import Column, Table
from chocobayes.text import fold

DITTOS = {"〃", "同上", "同", "ditto", "Ditto", "dito", "idem", '"', "''", "”", "″", "„"}
PLAINLY_NEARER = 2.0  # times


def fill_down(table: Table, config: Config) -> None:
    for role in ("product", "measure_date", "lot", "label_weight"):
        if role not in table or not len(table.lines):
            continue
        column = table[role]
        gaps = column.cells.map(DITTOS.__contains__)
        if _is_written_once(column, empty := column.is_empty):
            gaps |= empty & _may_follow(role, empty, table, config)
        if gaps[1:].any():
            column.cells = column.cells.take(_last_before(gaps)).pruned()
            column.filled_down = True


def _last_before(gaps: Array) -> Array:
    """For each row, the nearest at or above it that is no gap."""
    return np.maximum.accumulate(np.where(gaps, 0, np.arange(len(gaps))))


def _is_written_once(column: Column, empty: Array) -> bool:
    """Whether the column starts with a value, never repeats the row above, and leaves gaps."""
    if empty[0] or not empty.any():
        return False
    repeats = (np.diff(column.cells.codes) == 0) & ~empty[1:]
    followed_by_gap = ~empty[:-1] & empty[1:]
    return not repeats.any() and 2 * followed_by_gap.sum() > (~empty[:-1]).sum()


def _may_follow(role: str, empty: Array, table: Table, config: Config) -> Array | bool:
    """The rows in which a blank means `as above`, and not the config's default."""
    if role == "product":
        return not config.has_default_product or _blanks_follow_their_name(empty, table, config)
    if role == "measure_date":
        return True
    products = table.texts("product").renamed(fold)
    same_product = products.codes == products.codes[_last_before(empty)]
    if role == "lot":
        return same_product
    return same_product & products.map(lambda name: config.entry_of(name).label is None)


def _blanks_follow_their_name(empty: Array, table: Table, config: Config) -> bool:
    """Whether they are of the product above them, though the config has a default for blanks."""
    above = _last_before(empty)
    default = config.product_named("")
    is_default = table["product"].cells.map(lambda c: config.product_named(c) == default)[above]
    weights = table.columns[table.weights[0]].cells.map(value_in, float)
    in_doubt = empty & ~is_default & ~np.isnan(weights + weights[above])
    if not in_doubt.any():  # the names stand in rows of their own, as headings
        return bool(np.isnan(weights[~empty]).all())
    from_name = np.abs(weights - weights[above])[in_doubt].mean()
    if (known := is_default & ~np.isnan(weights)).any():
        # Few write the default's name and also leave it blank, so only the weights can say so.
        from_default = np.abs(weights[in_doubt] - np.median(weights[known])).mean()
        return bool(from_name <= PLAINLY_NEARER * from_default)
    from_each_other = np.abs(weights[in_doubt] - np.median(weights[in_doubt])).mean()
    return bool((~empty).sum() > 1 and PLAINLY_NEARER * from_name < from_each_other)
