"""Packs as columns of values, from when they are parsed until they are split into products."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from chocobayes.arrays import Array, Categorical, Floats
from chocobayes.ingest import limits
from chocobayes.ingest.cells.headings import column_key
from chocobayes.ingest.findings import FileReading, Place


@dataclass(frozen=True)
class Packs:
    """The packs of all products, as columns with a value for each pack.

    Amounts are in grams or millilitres, and NaN where a file gives none.
    """

    files: list[FileReading]  # one for each sheet of a workbook
    source: Array  # an index into `files`
    line: Array
    product: Categorical  # as written, until the products have been named
    lot: Categorical  # as written, until the lots have been decided
    lot_may_order: Array  # false where we number the lots, as for the rows of a wide sheet
    date: Array
    net: Floats
    gross: Floats
    tare: Floats
    pieces: Floats
    price: Floats
    adjusted: Array
    label: Floats
    label_unit: Array  # the code of the unit that it was typed in
    reading: Floats  # what the scale showed
    unit: Array  # the code of the reading's unit
    step: Floats  # of the scale, once the products have been named
    tared: Array  # whether the product's one tare was taken off
    bare: Array  # whether a weight was taken as net, with nothing to say net or gross
    doubtful: Array  # whether its file's decimal marks could as well separate thousands
    carried: dict[str, Categorical]  # the other columns, by header

    def __len__(self) -> int:
        return len(self.line)

    def place(self, row: Any) -> Place:
        """Return the file and sheet that a pack came from."""
        return self.files[self.source[row]].place

    def take(self, rows: Array) -> "Packs":
        """Return the packs at these positions."""
        columns = {name: getattr(self, name).take(rows) for name in _COLUMNS}
        carried = {header: cells.take(rows) for header, cells in self.carried.items()}
        return Packs(files=self.files, carried=carried, **columns)


_COLUMNS = [field.name for field in fields(Packs) if field.name not in ("files", "carried")]


def join(parts: list[Packs], where: str) -> Packs:
    """Put the packs of several tables one after another."""
    if len(parts) == 1:
        return parts[0]
    columns: dict[str, Any] = {}
    for name in _COLUMNS:
        pieces = [getattr(part, name) for part in parts]
        is_text = isinstance(pieces[0], Categorical)
        columns[name] = Categorical.join(pieces) if is_text else np.concatenate(pieces)
    columns["source"] = np.repeat(np.arange(len(parts), dtype=np.int32), list(map(len, parts)))
    headers: dict[str, str] = {}  # as first spelt
    for header in dict.fromkeys(header for part in parts for header in part.carried):
        headers.setdefault(column_key(header), header)
    limits.enforce(len(headers), limits.COLUMNS, "different columns", where)
    limits.enforce(len(headers) * len(columns["line"]), limits.CELLS, "cells", where)
    own = [({column_key(h): c for h, c in part.carried.items()}, len(part)) for part in parts]
    carried = {}
    for key, header in headers.items():
        pieces = [cells.get(key) or Categorical.repeat("", size) for cells, size in own]
        carried[header] = Categorical.join(pieces)
    return Packs(files=[part.files[0] for part in parts], carried=carried, **columns)
