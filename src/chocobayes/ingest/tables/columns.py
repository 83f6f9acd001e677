"""Turn a table's columns of text into values, working on each different cell once."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Floats
from chocobayes.config.keys import Config
from chocobayes.config.units import GRAM, KNOWN, MILLILITRE, UNITS, unit_named
from chocobayes.ingest.findings import MOST_KEPT, Findings
from chocobayes.ingest.tables.dates import parse_date, parse_iso_dates, parse_time, settle_order
from chocobayes.ingest.tables.numbers import Number, is_words, parse_number
from chocobayes.ingest.tables.table import NO_UNIT, Table, unit_code
from chocobayes.ingest.tables.times import past_noon

COUNT_UNITS = ("", "pc", "pcs", "piece", "pieces", "stk", "stück", "個", "粒")
# Under an everyday header, `lunch` is no time and `missing` no label, and neither is a fault.
MAY_HOLD_WORDS = ("time", "label_weight")
# By the code of a unit. NO_UNIT picks the last, which stands for grams.
SIZES = np.array([*(unit.size for unit in UNITS), 1.0])
IS_VOLUME = np.array([*(unit.base == "ml" for unit in UNITS), False])


class Amounts(NamedTuple):
    reading: Floats  # NaN where a cell is blank or was refused
    unit: Array  # of codes; NO_UNIT where nothing at all says, which stands for grams
    names_unit: Array  # whether the cell or its header did
    refused: Array
    mark: str | None  # the decimal mark, if the cells show one and only one
    doubtful: bool  # whether every decimal mark could as well separate thousands

    @property
    def in_base(self) -> Floats:
        return self.reading * SIZES[self.unit]

    @property
    def is_filled(self) -> Array:
        return ~np.isnan(self.reading)

    def only(self, rows: Array) -> "Amounts":
        return self._replace(reading=np.where(rows, self.reading, np.nan))


class Columns:
    def __init__(self, table: Table, config: Config, findings: Findings) -> None:
        self._table, self._config, self._findings = table, config, findings
        self._usual_units = self._read_usual_units()

    def amounts(self, role: str, mark: str | None = None) -> Amounts:
        """`mark` is the decimal mark that the rest of the file has shown."""
        table = self._table
        mark = (self._config.decimal_mark or mark) if table.separator else "."

        def parse(cell: str) -> Number:
            number = parse_number(cell, mark)
            if number.unit and not unit_named(number.unit):
                raise ValueError(f"'{cell}' is not in {KNOWN}. Write it in one of those.")
            if number.value < 0 or (number.value == 0 and role != "box_weight"):
                advice = "Correct it, or leave the cell empty."
                raise ValueError(f"'{cell}' is not above zero. {advice}")
            return number

        codes, numbers, refused = self._parse(role, parse, Number(np.nan))
        values, units, marks, doubts = zip(*numbers, strict=True)
        shown = set(marks) - {""}
        has_semicolons = table.separator == ";" and len(table.header.cells) > 1
        expected = shown or {"," if has_semicolons else "."}
        code_of = {name: unit_code(unit_named(name)) for name in set(units)}
        named = np.array([code_of[name] for name in units], np.int8)[codes]
        named = _or_else(named, table[role].unit) if role in table else named
        return Amounts(
            reading=np.array(values)[codes],
            unit=_or_else(named, self._usual_units),
            names_unit=named != NO_UNIT,
            refused=refused,
            mark=min(shown) if len(shown) == 1 else None,
            doubtful=bool(set(doubts) - expected - {""}),
        )

    def _read_usual_units(self) -> Array:
        """For amounts that name none: the row's, in a scale's log, or else the config's."""

        def parse(cell: str) -> int:
            if not (unit := unit_named(cell)) and cell.strip():
                raise ValueError(f"the unit '{cell[:40]}' is not {KNOWN}. Convert the weight.")
            return unit_code(unit)

        codes, units, _ = self._parse("unit", parse, NO_UNIT)
        usual = unit_named(self._config.unit) or GRAM
        if usual.base != "ml" and self._table.weight_column.heading.is_volume:
            usual = MILLILITRE
        return _or_else(np.array(units)[codes], NO_UNIT if usual == GRAM else unit_code(usual))

    def counts(self) -> Floats:
        def parse(cell: str) -> float:
            number = parse_number(cell, ".")
            if number.unit not in COUNT_UNITS or number.value < 0:
                raise ValueError(f"'{cell}' is not a number of pieces. Correct it.")
            return number.value

        codes, counts, _ = self._parse("ball_number", parse, np.nan, "counts no pieces")
        return np.array(counts)[codes]

    def times(self) -> Array:
        codes, times, _ = self._parse("time", parse_time, None, "holds no times of day")
        cells, days = self._table.texts("time"), self._table.texts("measure_date")
        return past_noon(np.array(times, "m8[us]")[codes], cells.names, days.codes)

    def dates(self) -> Array:
        cells = self._table.texts("measure_date")
        if (dates := parse_iso_dates(cells.names)) is not None:
            return dates[cells.codes]
        codes, readings, _ = self._parse("measure_date", parse_date, None)
        unsettled = {i: reading for i, reading in enumerate(readings) if isinstance(reading, dict)}
        if unsettled:
            order = self._settle(unsettled, self._config.date_order)
            for i, reading in unsettled.items():
                readings[i] = reading.get(order or "")
        return pd.DatetimeIndex(readings).as_unit("us").to_numpy()[codes]

    def _settle(self, by_code: dict[int, dict[str, datetime]], preferred: str | None) -> str | None:
        try:
            if order := settle_order(list(by_code.values()), preferred):
                return order
            culprit = next(code for code, r in by_code.items() if len(set(r.values())) > 1)
            cause = (
                "can be read as more than one date, and no other date in this file settles which. "
                "Set 'date_order' in config.yaml to dmy, mdy or ymd, or write it like 2026-04-03."
            )
        except ValueError as error:
            first = min(by_code.values(), key=len)
            culprit = next(code for code, r in by_code.items() if first.keys() - r.keys())
            cause = f"does not fit: {error}. Write them all like 2026-04-03."
        cells = self._table["measure_date"].cells
        line = self._table.lines[(cells.codes == culprit).argmax()]
        self._findings.refuse(self._table.place, line, f"'{cells.names[culprit]}' {cause}")
        return None

    def _parse(
        self, role: str, parse: Callable[[str], Any], blank: Any, doubt: str = ""
    ) -> tuple[Array, list[Any], Array]:
        """Each row's index into the parsed values, those values, and which rows were refused."""
        table = self._table
        if role not in table or not len(table.lines):
            return np.zeros(len(table.lines), np.int8), [blank], np.zeros(len(table.lines), bool)
        codes, cells = table[role].cells
        values, causes = [], {}
        for code, cell in enumerate(cells):
            try:
                values.append(parse(cell))
            except ValueError as error:
                values.append(blank)
                if role in MAY_HOLD_WORDS and role not in table.header.certain and is_words(cell):
                    continue
                causes[code] = str(error)
                if len(causes) > MOST_KEPT:  # the run stops anyway, so stop soon
                    values += [blank] * (len(cells) - len(values))
                    break
        refused = np.isin(codes, list(causes)) if causes else np.zeros(len(codes), bool)
        header = table[role].heading.text or role
        advice = doubt and f" If this column {doubt}, set 'columns: {{{role}: []}}' in config.yaml."
        worded = (f"{header}: {causes[code]}{advice}" for code in codes[refused])
        self._findings.refuse_each(table.place, table.lines[refused], worded)
        return codes, values, refused


def _or_else(units: Array, fallback: Array | int) -> Array:
    return np.where(units == NO_UNIT, fallback, units).astype(np.int8)
