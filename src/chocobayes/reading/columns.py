"""Turn a table's columns of text into values, working on each different cell once."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Floats
from chocobayes.reading.dates import parse_date, settle_order
from chocobayes.reading.findings import Findings
from chocobayes.reading.numbers import UNITS, Number, parse_number
from chocobayes.reading.table import Table

COUNT_UNITS = ("", "pc", "pcs", "piece", "pieces", "stk", "個", "粒")


class Weights(NamedTuple):
    """NaN where a cell is blank or was refused."""

    reading: Floats
    unit: Floats  # in grams
    refused: Array
    doubtful: bool  # whether every decimal mark could as well separate thousands

    @property
    def grams(self) -> Floats:
        return self.reading * self.unit


def by_value(cells: Array, function: Callable[[str], Any], dtype: Any) -> Array:
    codes, values = pd.factorize(cells)
    return np.array([function(value) for value in values], dtype=dtype)[codes]


class Columns:
    def __init__(self, table: Table, findings: Findings) -> None:
        self._table, self._findings = table, findings

    def weights(self, role: str, unit: Floats | float, decimal_mark: str | None) -> Weights:
        """`unit` holds for cells that name none."""
        mark = decimal_mark if self._table.separator else "."

        def parse(cell: str) -> Number:
            number = parse_number(cell, mark)
            if number.unit and number.unit not in UNITS:
                raise ValueError(f"'{cell}' is not in g, kg, mg, oz or lb. Write it in grams.")
            if number.value < 0 or (number.value == 0 and role != "box_weight"):
                raise ValueError(
                    f"'{cell}' is not above zero. Correct it, or leave the cell empty."
                )
            return number

        codes, numbers, refused = self._parse(role, parse, Number(np.nan))
        marks = {number.mark for number in numbers} - {""}
        doubtful = {number.doubtful for number in numbers} - marks - {""}
        semicolons = self._table.separator == ";" and len(self._table.header.cells) > 1
        usual = set() if marks else {"," if semicolons else "."}
        own = np.array([UNITS.get(number.unit, np.nan) for number in numbers])[codes]
        readings = np.array([number.value for number in numbers])[codes]
        return Weights(
            readings, np.where(np.isnan(own), unit, own), refused, bool(doubtful - usual)
        )

    def counts(self) -> Floats:
        def parse(cell: str) -> float:
            number = parse_number(cell, ".")
            if number.unit not in COUNT_UNITS or number.value < 0 or number.value % 1 > 0:
                raise ValueError(f"'{cell}' is not a whole number of pieces. Correct it.")
            return number.value

        advice = (
            " If this column counts no pieces, set 'columns: {ball_number: []}' in config.yaml."
        )
        codes, counts, _ = self._parse("ball_number", parse, np.nan, advice)
        return np.array(counts)[codes]

    def dates(self, preferred_order: str | None) -> Array:
        codes, readings, _ = self._parse("measure_date", parse_date, None)
        unsettled = [i for i, reading in enumerate(readings) if isinstance(reading, dict)]
        if unsettled:
            order = self._settle(
                [readings[i] for i in unsettled], unsettled, codes, preferred_order
            )
            for i in unsettled:
                readings[i] = readings[i].get(order)
        return pd.DatetimeIndex(readings).as_unit("us").to_numpy()[codes]

    def _settle(
        self,
        readings: list[dict[str, datetime]],
        at: list[int],
        codes: Array,
        preferred: str | None,
    ) -> str | None:
        try:
            if order := settle_order(readings, preferred):
                return order
            culprit = next(i for i, r in zip(at, readings, strict=True) if len(set(r.values())) > 1)
            cause = (
                "can be read as more than one date, and no other date in this file settles which. "
                "Set 'date_order' in config.yaml to dmy, mdy or ymd, or write it like 2026-04-03."
            )
        except ValueError as error:
            first = min(readings, key=len)
            culprit = next(i for i, r in zip(at, readings, strict=True) if first.keys() - r.keys())
            cause = f"does not fit: {error}. Write them all like 2026-04-03."
        row = int((codes == culprit).argmax())
        cell = self._table.columns[self._table.header.roles["measure_date"]][row]
        self._findings.refuse(self._table.place, self._table.lines[row], f"'{cell}' {cause}")
        return None

    def _parse(
        self, role: str, parse: Callable[[str], Any], blank: Any, advice: str = ""
    ) -> tuple[Array, list[Any], Array]:
        """Each row's index into the parsed values, those values, and which rows were refused."""
        table = self._table
        if role not in table.header.roles:
            return np.zeros(len(table.lines), int), [blank], np.zeros(len(table.lines), bool)
        position = table.header.roles[role]
        codes, cells = pd.factorize(table.columns[position])
        values, causes = [], {}
        for code, cell in enumerate(cells):
            try:
                values.append(parse(cell))
            except ValueError as error:
                values.append(blank)
                causes[code] = f"{table.header.headings[position].text}: {error}{advice}"
        refused = np.isin(codes, list(causes))
        for row in np.flatnonzero(refused):
            self._findings.refuse(table.place, table.lines[row], causes[codes[row]])
        return codes, values, refused
