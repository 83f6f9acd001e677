"""Each row's net weight: as given, or as the gross weight less a tare."""

from collections.abc import Callable

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.config.keys import Config
from chocobayes.config.units import UNITS
from chocobayes.ingest.findings import Findings
from chocobayes.ingest.scale import decimal_step
from chocobayes.ingest.tables.columns import IS_VOLUME, SIZES, Amounts, Columns
from chocobayes.ingest.tables.table import Table
from chocobayes.text import as_yaml

DECIMALS = 9  # kept of an amount, so that float noise never tells equal weights apart
HALF_A_STEP = 0.501  # by which a rounded net weight may differ from gross minus tare


class Weighings:
    """A table's weights, row by row. In grams or millilitres, and NaN where there is none."""

    def __init__(self, table: Table, columns: Columns, config: Config, findings: Findings) -> None:
        self._table, self._findings = table, findings
        given = columns.amounts("net_weight")
        full = columns.amounts("weight")
        empty = columns.amounts("box_weight")
        self.by_role = {"net_weight": given, "weight": full, "box_weight": empty}
        self._check_units_of_tare(full, empty)

        # The product's one tare stands in where a row has neither its own nor a net weight.
        shared = table.texts("product").map(lambda name: _shared_tare(name, config), float)
        self.tared = full.is_filled & ~empty.is_filled & ~given.is_filled & ~np.isnan(shared)
        self._check_unit_of_shared_tare(full, config)
        self.tare = np.where(self.tared, shared, empty.in_base).round(DECIMALS)

        # With no tare of either kind and no net column, `weight` is the net weight.
        self.lone = ~self.tared & ("net_weight" not in table and "box_weight" not in table)
        if self.lone.any():
            self._check_not_gross(full, config)
            given, full = full.only(self.lone), full.only(~self.lone)
        self.gross = full.in_base.round(DECIMALS)

        difference = self.gross - self.tare
        self._check_tare_is_lighter(difference)
        self._check_agreement(given, full, difference)
        net = np.where(given.is_filled, given.in_base, difference).round(DECIMALS)
        self.net = np.where((net <= 0) | (difference <= 0), np.nan, net)

        # What the scale showed, from which its step is told.
        self.reading = np.where(np.isnan(difference), given.reading, full.reading)
        self.unit = np.where(np.isnan(difference), given.unit, full.unit)
        self.refused = given.refused | full.refused
        self.doubtful = given.doubtful or full.doubtful
        self.decimal_mark = given.mark or full.mark

    def _check_units_of_tare(self, full: Amounts, empty: Amounts) -> None:
        """Beside a gross weight in ounces, a tare that names no unit could be in either."""
        has_tare = full.is_filled & (empty.reading > 0)
        unclear = has_tare & ~empty.names_unit & (SIZES[full.unit] != SIZES[empty.unit])
        mixed = has_tare & ~unclear & (IS_VOLUME[full.unit] != IS_VOLUME[empty.unit])
        self._refuse_first(
            unclear, "the gross weight has a unit, and the tare has no unit. Add one to its header."
        )
        self._refuse_first(mixed, "a weight cannot be taken from a volume. Give both in one unit.")

    def _check_unit_of_shared_tare(self, full: Amounts, config: Config) -> None:
        is_bare = self._table.texts("product").map(lambda name: _names_no_unit(name, config))
        rows = self.tared & is_bare & (SIZES[full.unit] != 1)
        if rows.any():
            symbol = UNITS[full.unit[rows.argmax()]].symbol
            self._refuse_first(
                rows,
                f"this is in {symbol}, and its product's tare in config.yaml has no unit. "
                f"Write g or {symbol} after each number there.",
            )

    def _check_not_gross(self, full: Amounts, config: Config) -> None:
        table, rows = self._table, self.lone & full.is_filled
        if table["weight"].heading.is_gross and rows.any():
            product = table.texts("product").at(rows.argmax()).strip() or config.default_product
            self._findings.refuse(
                table.place,
                table.header_line,
                "there is a gross weight but no tare. Add a box_weight or net_weight column. Or "
                "give the wrapping's weight in config.yaml, or a list of a few empty packs, like "
                f"'products: {{{as_yaml([product])[1:-1]}: {{tare: 4.8}}}}'.",
            )

    def _check_tare_is_lighter(self, difference: Floats) -> None:
        self._refuse(
            difference <= 0,
            lambda row: (
                f"the tare ({self.tare[row]:g} g) is not below the gross weight "
                f"({self.gross[row]:g} g). Correct one, or swap them."
            ),
        )

    def _check_agreement(self, given: Amounts, full: Amounts, difference: Floats) -> None:
        if not (both := (difference > 0) & given.is_filled).any():
            return
        steps = [decimal_step(a.reading[both]) * SIZES[a.unit] for a in (given, full)]
        net = given.in_base
        self._refuse(
            both & (np.abs(net - difference) > HALF_A_STEP * np.maximum(*steps)),
            lambda row: (
                f"the net weight ({net[row]:g} g) disagrees with gross minus tare "
                f"({difference[row]:g} g). Correct one of them, or empty the net weight."
            ),
        )

    def _refuse_first(self, rows: Array, cause: str) -> None:
        if rows.any():
            self._findings.refuse(self._table.place, self._table.lines[rows.argmax()], cause)

    def _refuse(self, rows: Array, cause: Callable[[np.intp], str]) -> None:
        table = self._table
        self._findings.refuse_each(table.place, table.lines[rows], map(cause, np.flatnonzero(rows)))


def _shared_tare(product: str, config: Config) -> float:
    empties = [empty.in_base for empty in config.entry_of(product).empties]
    return sum(empties) / len(empties) if empties else np.nan


def _names_no_unit(product: str, config: Config) -> bool:
    return any(empty.number and not empty.unit for empty in config.entry_of(product).empties)
