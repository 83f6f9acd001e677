"""Packs as columns of values, before they are checked and sorted into products."""

from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from chocobayes.arrays import Array, Coded, Floats
from chocobayes.ingest import limits
from chocobayes.ingest.findings import Place
from chocobayes.ingest.tables.headers import column_key


@dataclass(frozen=True)
class Packs:
    """Amounts are in grams or millilitres, and NaN where a file gives none."""

    places: list[Place]
    source: Array  # an index into `places`
    line: Array
    product: Coded  # as written
    lot: Coded  # as written
    date: Array
    net: Floats
    gross: Floats
    tare: Floats
    pieces: Floats
    adjusted: Array
    price: Floats
    best_before: Array
    label: Floats
    label_unit: Array  # the code of the unit that it was typed in
    reading: Floats  # what the scale showed, from which its step is told
    unit: Array  # the code of the reading's unit
    tared: Array  # whether the product's one tare was taken off
    lone_weight: Array  # whether it stood under `weight`, with nothing to say net or gross
    doubtful: Array  # whether its file's decimal marks could as well separate thousands
    carried: dict[str, Coded]  # the other columns, by header

    def __len__(self) -> int:
        return len(self.line)

    def place(self, row: Any) -> Place:
        return self.places[self.source[row]]

    def take(self, rows: Array) -> "Packs":
        columns = {name: _take(getattr(self, name), rows) for name in _COLUMNS}
        carried = {header: cells.take(rows) for header, cells in self.carried.items()}
        return Packs(places=self.places, carried=carried, **columns)


_COLUMNS = [field.name for field in fields(Packs) if field.name not in ("places", "carried")]


def _take(column: Any, rows: Array) -> Any:
    return column.take(rows) if isinstance(column, Coded) else column[rows]


def join(parts: list[Packs], where: str) -> Packs:
    """The packs of several tables, one after another."""
    if len(parts) == 1:
        return parts[0]
    columns: dict[str, Any] = {}
    for name in _COLUMNS:
        pieces = [getattr(part, name) for part in parts]
        columns[name] = (Coded.join if isinstance(pieces[0], Coded) else np.concatenate)(pieces)
    columns["source"] = np.repeat(np.arange(len(parts), dtype=np.int32), list(map(len, parts)))
    headers: dict[str, str] = {}  # as first spelt
    for header in dict.fromkeys(header for part in parts for header in part.carried):
        headers.setdefault(column_key(header), header)
    limits.enforce(len(headers), limits.COLUMNS, "different columns", where)
    limits.enforce(len(headers) * len(columns["line"]), limits.CELLS, "cells", where)
    own = [{column_key(header): cells for header, cells in part.carried.items()} for part in parts]
    carried = {
        header: Coded.join(
            [
                cells.get(key) or Coded.repeat("", len(p))
                for cells, p in zip(own, parts, strict=True)
            ]
        )
        for key, header in headers.items()
    }
    return Packs(places=[part.places[0] for part in parts], carried=carried, **columns)


def positions_of_each(codes: Array) -> list[Array]:
    """The positions of each code that occurs, in order of the codes."""
    order = np.argsort(codes, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)
