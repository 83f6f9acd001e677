"""A table of text cells, with what has been decided about its columns."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

import numpy as np

from chocobayes.arrays import Array, Categorical, Floats
from chocobayes.config.keys import Config
from chocobayes.config.units import NO_UNIT
from chocobayes.ingest.cells.headings import Heading
from chocobayes.ingest.cells.numbers import value_in
from chocobayes.ingest.findings import Findings, Unreadable
from chocobayes.ingest.sources.grid import Grid
from chocobayes.ingest.tables.claims import EVERYDAY, STANDARD, WEIGHTS, WIDE

SAMPLE = 1000  # rows by which a column is judged
BESIDE = "beside"  # the role of the column after the last header, which is no part of the table


@dataclass(eq=False)
class Column:
    """A header with its cells. The role is empty for as long as the column has no use."""

    heading: Heading
    cells: Categorical
    unit: Any = NO_UNIT  # the code of the unit in its header; from a wide sheet, one for each row
    role: str = ""
    claim: int = STANDARD  # how it came by its role
    read_in: list[str] = field(default_factory=list)  # the units that its amounts were taken in
    guesses: list[str] = field(default_factory=list)  # fixed English, marked for translation

    @property
    def is_empty(self) -> Array:
        """For each row, whether the cell is empty."""
        return ~self.cells.map(str.strip)

    def values(self) -> Floats:
        """Return the cells as numbers, with NaN for anything else."""
        return self.cells.map(value_in, float)

    def sample(self) -> Categorical:
        """Return its first rows and its last, since a column may have been begun late."""
        codes, half = self.cells.codes, SAMPLE // 2
        ends = codes if len(codes) <= SAMPLE else np.r_[codes[:half], codes[-half:]]
        return Categorical(ends, self.cells.names).pruned()

    def sample_values(self) -> Floats:
        """Return the sample as numbers, with NaN for anything else."""
        return self.sample().map(value_in, float)

    def ratios_to(self, other: "Column") -> Floats:
        """Divide its sample by another column's, in the rows where both are above zero."""
        own, others = self.sample_values(), other.sample_values()
        return own[both] / others[both] if (both := (own > 0) & (others > 0)).any() else own[:0]


@dataclass
class Table:
    """The rows under a header. `table[role]` is the first column with that role."""

    grid: Grid
    separator: str  # empty in a workbook
    header_line: int
    lines: Array
    columns: list[Column]
    config: Config
    findings: Findings

    def __len__(self) -> int:
        return len(self.lines)

    def __getitem__(self, role: str) -> Column:
        return self.having(role)[0]

    def __contains__(self, role: str) -> bool:
        return bool(self.having(role))

    def having(self, *roles: str) -> list[Column]:
        """Return the columns with these roles, in the order of the roles."""
        return [column for role in roles for column in self.columns if column.role == role]

    def is_certain(self, *roles: str) -> bool:
        """Tell whether a column has one of these roles by a header that leaves no doubt."""
        return any(column.claim < EVERYDAY for column in self.having(*roles))

    @property
    def weights(self) -> list[Column]:
        """The columns that hold what the scale showed, with the net weight first."""
        return self.having(*WEIGHTS, *WIDE)

    def first_weights(self) -> Floats:
        """Return the first number that each row has in those columns, or NaN."""
        values = map(Column.values, self.weights)
        return reduce(lambda first, second: np.where(np.isnan(first), second, first), values)

    def texts(self, role: str) -> Categorical:
        """Return a role's cells. Several columns are joined, and none gives blanks."""
        cells = [column.cells for column in self.having(role)]
        return reduce(Categorical.paired, cells) if cells else Categorical.repeat("", len(self))

    def keep(self, rows: Array) -> None:
        """Keep only these rows, given by position or by mask."""
        if rows.dtype != np.bool_ or not rows.all():
            self.lines = self.lines[rows]
            for column in self.columns:
                column.cells = column.cells.take(rows).pruned()
                column.unit = column.unit[rows] if np.ndim(column.unit) else column.unit

    def skip(self, rows: Array, reason: str) -> None:
        """Drop the rows of a mask, and list them as skipped."""
        self.findings.skip(self.grid.place, self.lines[rows].tolist(), reason)
        self.keep(~rows)

    def refuse(self, rows: Array, cause: Callable[[Any], str]) -> None:
        """Report a problem in each row of a mask. `cause` is given the row's position."""
        causes = map(cause, np.flatnonzero(rows))
        self.findings.refuse_each(self.grid.place, self.lines[rows], causes)

    def question(self, cause: str) -> Unreadable:
        """Make the error for a table that cannot be read until the user has answered."""
        return Unreadable(self.header_line, cause)

    def refuse_first(self, rows: Array, cause: str) -> None:
        """Report a problem once, at the first row of a mask, if it has any."""
        if rows.any():
            self.findings.refuse(self.grid.place, self.lines[rows.argmax()], cause)
