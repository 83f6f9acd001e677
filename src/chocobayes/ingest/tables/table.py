"""A table of text cells, each with its line, and what is known so far of its columns."""

from dataclasses import dataclass, field

import numpy as np

from chocobayes.arrays import Array, Coded, Floats
from chocobayes.config.units import UNITS, Unit
from chocobayes.ingest.findings import Place
from chocobayes.ingest.tables.headers import WEIGHT_ROLES, Header, Heading
from chocobayes.ingest.tables.numbers import value_in

NO_UNIT = -1  # for each row, a unit is held as its position in UNITS
SAMPLE = 1000  # rows by which a column is judged


def unit_code(unit: Unit | None) -> int:
    return UNITS.index(unit) if unit else NO_UNIT


@dataclass(eq=False)
class Column:
    heading: Heading
    cells: Coded
    unit: int | Array = NO_UNIT  # that its header names; one for each row, from a wide sheet
    filled_down: bool = False

    def take(self, rows: Array) -> "Column":
        unit = self.unit if isinstance(self.unit, int) else self.unit[rows]
        return Column(self.heading, self.cells.take(rows).pruned(), unit, self.filled_down)

    @property
    def is_empty(self) -> Array:
        return ~self.cells.map(str.strip)

    def values(self) -> Floats:
        return self.cells.map(value_in, float)

    def sample(self) -> Coded:
        """Its first rows and its last, since a column may have been begun late."""
        codes, half = self.cells.codes, SAMPLE // 2
        ends = codes if len(codes) <= SAMPLE else np.r_[codes[:half], codes[-half:]]
        return Coded(ends, self.cells.names).pruned()

    def sample_values(self) -> Floats:
        return self.sample().map(value_in, float)


@dataclass
class Table:
    place: Place
    separator: str  # empty in a workbook
    header: Header
    header_line: int
    lines: Array
    columns: list[Column]  # the user's, up to the last with a header; then any made of them
    beside: Column | None  # the one after those, where the header row has an empty cell for it
    merged: dict[int, list[tuple[int, int]]]  # as in its grid
    roles: dict[str, int] = field(default_factory=dict)  # the position of each role's column
    # Columns that had a use in shaping the table, by position, with that use.
    spent: dict[int, str] = field(default_factory=dict)

    def __getitem__(self, role: str) -> Column:
        return self.columns[self.roles[role]]

    def __contains__(self, role: str) -> bool:
        return role in self.roles

    @property
    def weights(self) -> list[int]:
        """The columns that hold what the scale showed, the net weight first."""
        return [self.roles[r] for r in WEIGHT_ROLES if r in self.roles] or self.header.weights

    @property
    def weight_column(self) -> Column:
        return self.columns[self.weights[0]]

    def is_free(self, position: int) -> bool:
        return position not in self.roles.values()

    def texts(self, role: str) -> Coded:
        return self[role].cells if role in self else Coded.repeat("", len(self.lines))

    def add(self, role: str, column: Column) -> None:
        self.roles[role] = len(self.columns)
        self.columns.append(column)

    def keep(self, rows: Array) -> None:
        """By position, or by mask."""
        if rows.dtype != np.bool_ or not rows.all():
            self.lines = self.lines[rows]
            self.columns = [column.take(rows) for column in self.columns]
            self.beside = self.beside and self.beside.take(rows)
