"""Parse a table's columns into amounts, counts and dates, working on each different cell once."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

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


class Amounts:
    """A role's weights or volumes, row by row. They are NaN where a cell is blank or refused.

    `usual` gives the units of cells that name none, and `mark` is the decimal mark that the rest
    of the file has shown.
    """

    def __init__(self, table: Table, role: str, usual: Array, mark: str | None = None) -> None:
        mark = (table.config.decimal_mark or mark) if table.separator else "."
        parse = partial(_parse_amount, mark, role == "box_weight")
        codes, numbers = _parse(table, role, parse, Number(np.nan))
        values, units, marks, doubts = zip(*numbers, strict=True)
        code_of = {name: unit_code(unit_named(name)) for name in set(units)}
        readings = np.array(values)
        if {"lb", "oz"} <= code_of.keys() and role != "label_weight":  # 2 lb follows 1 lb 15.9 oz
            readings[np.array(units) == "lb"] *= 16
            code_of["lb"] = code_of["oz"]
        # Where there is no such column, one blank row stands for all.
        codes, usual = (codes, usual) if role in table else (codes[:1], usual[:1])
        named = np.array([code_of[name] for name in units], np.int8)[codes]
        named = _or_else(named, table[role].unit) if role in table else named
        self.reading, self.unit = readings[codes], _or_else(named, usual)
        self.in_base, self.is_filled = self.reading * SIZES[self.unit], ~np.isnan(self.reading)
        self.names_unit = named != NO_UNIT  # in the cell, or in its header
        shown = set(marks) - {""}
        self.mark = min(shown) if len(shown) == 1 else None
        expected = shown or {"," if table.separator == ";" and len(table.columns) > 1 else "."}
        # Whether every decimal mark could as well separate thousands.
        self.doubtful = bool(set(doubts) - expected - {""})
        for column in table.having(role):
            found = pd.unique(self.unit[self.is_filled].clip(min=unit_code(GRAM)))
            column.read_in = [UNITS[code].symbol for code in found]
            column.guesses += [N_("a mark before three digits is a decimal mark")] * self.doubtful
        if (~self.names_unit & self.is_filled).any():
            table.findings.effective.add("unit")


def _parse_amount(mark: str | None, may_be_zero: bool, cell: str) -> Number:
    number = parse_number(cell, mark)
    if number.unit and not unit_named(number.unit):
        raise ValueError(f"'{cell}' is not in {KNOWN}. Write it in one of those.")
    if number.value < 0 or (number.value == 0 and not may_be_zero):
        raise ValueError(f"'{cell}' is not above zero. Correct it, or leave the cell empty.")
    return number


def pieces_in(table: Table) -> Floats:
    """Parse the number of pieces in each pack."""

    def parse(cell: str) -> float:
        if (number := parse_number(cell, ".")).value < 0 or number.unit not in COUNT_UNITS:
            raise ValueError(f"'{cell}' is not a number of pieces. Correct it.")
        return number.value

    codes, counts = _parse(table, "ball_number", parse, np.nan)
    return np.array(counts)[codes]


def times_in(table: Table) -> Array:
    """Parse the time of day of each row."""
    codes, parsed = _parse(table, "time", dates.parse_time, None)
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
        try:
            order = dates.settle_order(unsettled, table.config.date_order)
            table["measure_date"].guesses += [ORDERS[order]] if order in ORDERS else []
        except ValueError as error:
            order, (culprit, cause) = "", error.args
            table.refuse_first(codes == culprit, f"'{cells.names[culprit]}' {cause}")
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


def _parse(
    table: Table, role: str, parse: Callable[[str], Any], blank: Any
) -> tuple[Array, list[Any]]:
    """Return each row's index into the parsed values, and those values. Refuses what fails."""
    if role not in table or not len(table):
        return np.zeros(len(table), np.int8), [blank]
    column = table[role]
    advice = f" To leave the column out, add {setting('columns', role, [])} to config.yaml."
    advice *= role in ("time", "ball_number")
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
