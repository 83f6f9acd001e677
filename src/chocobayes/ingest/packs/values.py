"""Parse a table's columns into amounts, counts and dates, working on each different cell once."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Floats
from chocobayes.config.units import GRAM, KNOWN, MILLILITRE, NO_UNIT, UNITS, unit_code, unit_named
from chocobayes.ingest.cells import dates, times
from chocobayes.ingest.cells.numbers import Number, is_words, parse_number
from chocobayes.ingest.findings import MOST_KEPT
from chocobayes.ingest.tables.claims import EVERYDAY
from chocobayes.ingest.tables.table import Table
from chocobayes.text import N_, setting

COUNT_UNITS = ("", "pc", "pcs", "piece", "pieces", "stk", "stück", "個", "粒")
# Under an everyday header, `lunch` is no time and `missing` no label, and neither is a fault.
MAY_HOLD_WORDS = ("time", "label_weight")
# By the code of a unit. NO_UNIT picks the last, which stands for grams.
SIZES = np.array([*(unit.size for unit in UNITS), 1.0])
IS_VOLUME = np.array([*(unit.base == "ml" for unit in UNITS), False])
ORDERS = {"dmy": N_("the day comes first"), "mdy": N_("the month comes first")}


class Amounts(NamedTuple):
    """A column of weights or volumes."""

    reading: Floats  # NaN where a cell is blank or was refused
    unit: Array  # of codes; NO_UNIT where nothing at all says, which stands for grams
    names_unit: Array  # whether the cell or its header did
    mark: str | None  # the decimal mark, if the cells show one and only one
    doubtful: bool  # whether every decimal mark could as well separate thousands

    @property
    def in_base(self) -> Floats:
        """The amounts in grams or millilitres."""
        return self.reading * SIZES[self.unit]

    @property
    def is_filled(self) -> Array:
        """For each row, whether it has an amount."""
        return ~np.isnan(self.reading)


def usual_units(table: Table) -> Array:
    """Return each row's unit for amounts that name none: from a `unit` column, or the config."""

    def parse(cell: str) -> int:
        if not (unit := unit_named(cell)) and cell.strip():
            raise ValueError(f"the unit '{cell[:40]}' is not {KNOWN}. Convert the weight.")
        return unit_code(unit)

    codes, units = _parse(table, "unit", parse, NO_UNIT)
    usual, title = unit_named(table.config.unit) or GRAM, table.weights[0].heading
    if usual.base != "ml" and ("volume" in title.key or title.means("volume")):
        usual = MILLILITRE
    return _or_else(np.array(units)[codes], NO_UNIT if usual == GRAM else unit_code(usual))


def amounts_in(table: Table, role: str, usual: Array, mark: str | None = None) -> Amounts:
    """Parse a role's column. `mark` is the decimal mark that the rest of the file has shown."""
    mark = (table.config.decimal_mark or mark) if table.separator else "."

    def parse(cell: str) -> Number:
        number = parse_number(cell, mark)
        if number.unit and not unit_named(number.unit):
            raise ValueError(f"'{cell}' is not in {KNOWN}. Write it in one of those.")
        if number.value < 0 or (number.value == 0 and role != "box_weight"):
            raise ValueError(f"'{cell}' is not above zero. Correct it, or leave the cell empty.")
        return number

    codes, numbers = _parse(table, role, parse, Number(np.nan))
    values, units, marks, doubts = zip(*numbers, strict=True)
    shown = set(marks) - {""}
    expected = shown or {"," if table.separator == ";" and len(table.columns) > 1 else "."}
    code_of = {name: unit_code(unit_named(name)) for name in set(units)}
    readings = np.array(values)
    if {"lb", "oz"} <= code_of.keys() and role != "label_weight":  # 2 lb follows 1 lb 15.9 oz
        readings, code_of["lb"] = readings * np.where(np.array(units) == "lb", 16, 1), code_of["oz"]
    named = np.array([code_of[name] for name in units], np.int8)[codes]
    named = _or_else(named, table[role].unit) if role in table else named
    amounts = Amounts(
        reading=readings[codes],
        unit=_or_else(named, usual),
        names_unit=named != NO_UNIT,
        mark=min(shown) if len(shown) == 1 else None,
        doubtful=bool(set(doubts) - expected - {""}),
    )
    for column in table.having(role):
        found = pd.unique(amounts.unit[amounts.is_filled]).tolist()
        column.read_in = list(dict.fromkeys(UNITS[max(code, 0)].symbol for code in found))
        if amounts.doubtful:
            column.guesses.append(N_("a mark before three digits is a decimal mark"))
    if (~amounts.names_unit & amounts.is_filled).any():
        table.findings.effective.add("unit")
    return amounts


def pieces_in(table: Table) -> Floats:
    """Parse the number of pieces in each pack."""

    def parse(cell: str) -> float:
        try:
            if not (number := parse_number(cell, ".")).value < 0 and number.unit in COUNT_UNITS:
                return number.value
        except ValueError:
            pass
        cure = f"Correct it, or add {setting('columns', 'ball_number', [])} to config.yaml."
        raise ValueError(f"'{cell[:40]}' is not a number of pieces. {cure}")

    codes, counts = _parse(table, "ball_number", parse, np.nan)
    return np.array(counts)[codes]


def times_in(table: Table) -> Array:
    """Parse the time of day of each row."""
    advice = f" If it holds no times of day, add {setting('columns', 'time', [])} to config.yaml."
    codes, parsed = _parse(table, "time", dates.parse_time, None, advice)
    as_typed, days = np.array(parsed, "m8[us]")[codes], table.texts("measure_date").codes
    found = times.past_noon(as_typed, table["time"].cells.names, days)
    if found is not as_typed:
        table["time"].guesses.append(N_("a time before 7:00 is in the afternoon"))
    return found


def dates_in(table: Table) -> Array:
    """Parse the date of each row. A file's dates all have the day or the month first."""
    cells = table.texts("measure_date")
    if (iso := dates.parse_iso_dates(cells.names)) is not None:
        return iso[cells.codes]
    epoch = datetime(1904, 1, 1) if table.grid.counts_from_1904 else dates.EPOCH
    codes, readings = _parse(table, "measure_date", partial(dates.parse_date, epoch=epoch), None)
    if unsettled := {i: r for i, r in enumerate(readings) if isinstance(r, dict)}:
        order = _settle_order(table, unsettled)
        readings = [r.get(order) if isinstance(r, dict) else r for r in readings]
    found = pd.DatetimeIndex(readings).as_unit("us").to_numpy()[codes]
    if unsettled and dates.look_swapped(found, is_text := np.isin(codes, list(unsettled))):
        table.refuse_first(
            is_text,
            f"some dates are text, such as '{cells.at(is_text.argmax())}', and the rest look "
            "swapped: a spreadsheet seems to have taken the day for the month wherever it could. "
            "Use the original export, or check all the dates and write them like 2026-04-13.",
        )
    return found


def _settle_order(table: Table, by_code: dict[int, dict[str, datetime]]) -> str:
    column = table["measure_date"]
    try:
        if order := dates.settle_order(list(by_code.values()), table.config.date_order):
            column.guesses += [ORDERS[order]] if order in ORDERS else []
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
    table.refuse_first(column.cells.codes == culprit, f"'{column.cells.names[culprit]}' {cause}")
    return ""


def _parse(
    table: Table, role: str, parse: Callable[[str], Any], blank: Any, advice: str = ""
) -> tuple[Array, list[Any]]:
    """Return each row's index into the parsed values, and those values. Refuses what fails."""
    if role not in table or not len(table):
        return np.zeros(len(table), np.int8), [blank]
    column = table[role]
    (codes, cells), causes = column.cells, {}
    values = [blank] * len(cells)
    for code, cell in enumerate(cells):
        try:
            values[code] = parse(cell)
        except ValueError as error:
            if not (role in MAY_HOLD_WORDS and column.claim == EVERYDAY and is_words(cell)):
                causes[code] = f"{column.heading.text or role}: {error}{advice}"
            if len(causes) > MOST_KEPT:  # the run stops anyway, so stop soon
                break
    if causes:
        table.refuse(np.isin(codes, list(causes)), lambda row: causes[codes[row]])
    return codes, values


def _or_else(units: Array, fallback: Array | int) -> Array:
    return np.where(units == NO_UNIT, fallback, units).astype(np.int8)
