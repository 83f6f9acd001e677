"""Each row's net weight: as given, or as the gross weight less a tare."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.config import Config
from chocobayes.packs.scale import decimal_step
from chocobayes.reading.columns import IS_VOLUME, SIZES, Amounts, Columns, or_else
from chocobayes.reading.findings import Findings
from chocobayes.reading.table import NO_UNIT, Table, unit_code
from chocobayes.text import as_yaml
from chocobayes.units import GRAM, MILLILITRE, unit_named

DECIMALS = 9  # kept of an amount, so that float noise never tells equal weights apart
HALF_A_STEP = 0.501  # by which a rounded net weight may differ from gross minus tare


class Weighed(NamedTuple):
    """For each row. In grams or millilitres, and NaN where there is none."""

    net: Floats
    gross: Floats
    tare: Floats
    shown: Amounts  # by the scale: the gross weight where a tare was taken off, or else the net
    tared: Array  # whether that tare was the product's one
    lone: Array  # whether `weight` was taken as net, for want of any tare
    units: dict[str, Array]  # by role, the codes of the units of its filled cells


def usual_units(table: Table, columns: Columns, config: Config) -> Array:
    """For each row, the code of the unit of those amounts that name none."""
    unit = unit_named(config.unit) or GRAM
    if unit.base != "ml" and table.columns[table.weights[0]].heading.is_volume:
        unit = MILLILITRE
    return or_else(columns.units(), NO_UNIT if unit == GRAM else unit_code(unit))


def weigh(
    table: Table, columns: Columns, usual: Array, config: Config, findings: Findings
) -> Weighed:
    def refuse(rows: Array, cause: Callable[[int], str]) -> None:
        findings.refuse_each(table.place, table.lines[rows], map(cause, np.flatnonzero(rows)))

    net, gross, tare = (
        columns.amounts(role, config.decimal_mark)
        for role in ("net_weight", "weight", "box_weight")
    )
    # Beside a gross weight in ounces, a tare that names no unit could be in ounces or in grams.
    unclear = (tare.unit == NO_UNIT) & (tare.reading > 0)
    net, gross, tare = (a._replace(unit=or_else(a.unit, usual)) for a in (net, gross, tare))
    unclear &= SIZES[gross.unit] != SIZES[tare.unit]
    refuse(_first(unclear), lambda _: _TARE_WITHOUT_UNIT)
    mixed = (IS_VOLUME[gross.unit] != IS_VOLUME[tare.unit]) & (tare.reading > 0) & ~unclear
    refuse(_first(mixed), lambda _: "a weight cannot be taken from a volume. Give both one unit.")
    units = {
        role: amounts.unit[~np.isnan(amounts.reading)]
        for role, amounts in (("net_weight", net), ("weight", gross), ("box_weight", tare))
    }

    shared = table.texts("product").map(lambda name: _shared_tare(name, config), float)
    tared = np.isnan(tare.reading) & np.isnan(net.reading) & ~np.isnan(shared + gross.reading)
    tares = np.where(tared, shared, tare.in_base)
    lone = np.zeros(len(tared), bool)
    if "net_weight" not in table and "box_weight" not in table:
        lone = ~tared
        if table["weight"].heading.is_gross and (lone & (gross.reading > 0)).any():
            name = table.texts("product").at(lone.argmax()).strip() or config.default_product
            findings.refuse(table.place, table.header_line, _no_tare(name))
        net = gross._replace(reading=np.where(lone, gross.reading, np.nan))
        gross = gross._replace(reading=np.where(lone, np.nan, gross.reading))

    grosses, given = gross.in_base, net.in_base
    difference = grosses - tares
    refuse(
        difference <= 0,
        lambda row: (
            f"the tare ({tares[row]:g} g) is not below the gross weight ({grosses[row]:g} g). "
            "Correct one, or swap them."
        ),
    )
    refuse(
        _disagrees(net, gross, difference),
        lambda row: (
            f"the net weight ({given[row]:g} g) disagrees with gross minus tare "
            f"({difference[row]:g} g). Correct one of them, or empty the net weight."
        ),
    )
    weights = np.where(np.isnan(given), difference, given).round(DECIMALS)
    weights[(difference <= 0) | (weights <= 0)] = np.nan
    by_difference = ~np.isnan(difference)
    shown = Amounts(
        np.where(by_difference, gross.reading, net.reading),
        np.where(by_difference, gross.unit, net.unit),
        net.refused | gross.refused,
        net.doubtful or gross.doubtful,
    )
    return Weighed(
        weights, grosses.round(DECIMALS), tares.round(DECIMALS), shown, tared, lone, units
    )


_TARE_WITHOUT_UNIT = (
    "the gross weight names its unit, and the tare has no unit. Add one to its header."
)


def _no_tare(product: str) -> str:
    return (
        "there is a gross weight but no tare. Add a box_weight or net_weight column. Or give the "
        "wrapping's weight in config.yaml, or a list of a few empty packs, like "
        f"'products: {{{as_yaml([product])[1:-1]}: {{tare: 4.8}}}}'."
    )


def _shared_tare(product: str, config: Config) -> float:
    empties = config.entry_of(product).tare
    return sum(empties) / len(empties) if empties else np.nan


def _first(rows: Array) -> Array:
    return rows & (rows.cumsum() == 1) if rows.any() else rows


def _disagrees(net: Amounts, gross: Amounts, difference: Floats) -> Array:
    both = (difference > 0) & ~np.isnan(net.reading)
    if not both.any():
        return both
    steps = np.maximum(*(decimal_step(a.reading[both]) * SIZES[a.unit] for a in (net, gross)))
    return both & (np.abs(net.in_base - difference) > HALF_A_STEP * steps)
