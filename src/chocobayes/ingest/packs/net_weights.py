"""Work out each row's net weight: as given, or as the gross weight less a tare."""

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.config.units import UNITS
from chocobayes.ingest.packs.values import IS_VOLUME, SIZES, Amounts, amounts_in, usual_units
from chocobayes.ingest.scale import decimal_step
from chocobayes.ingest.tables.table import Table
from chocobayes.text import setting

DECIMALS = 9  # kept of an amount, so that float noise never tells equal weights apart
HALF_A_STEP = 0.501  # by which a rounded net weight may differ from gross minus tare
HEAVIEST = 200_000  # grams in a pack


def weights_in(table: Table) -> dict[str, Array]:
    """Return the fields of Packs that come from the table's weights, tares and labels."""
    usual = usual_units(table)
    given, full, empty = (
        amounts_in(table, r, usual) for r in ("net_weight", "weight", "box_weight")
    )
    labels = amounts_in(table, "label_weight", usual, given.mark or full.mark)

    # The product's one tare stands in where a row has neither its own nor a net weight.
    tared, shared = _shared_tares(table, full, ~empty.is_filled & ~given.is_filled)
    tare = np.where(tared, shared, empty.in_base).round(DECIMALS)
    # With no tare of either kind and no net column, `weight` is the net weight.
    bare = ~tared & (not table.having("net_weight", "box_weight"))
    if bare.any():
        _refuse_gross_with_no_tare(table, bare & full.is_filled)
        given = full._replace(reading=np.where(bare, full.reading, np.nan))
    gross = np.where(bare, np.nan, full.in_base).round(DECIMALS)
    difference = gross - tare
    _check_tares(table, given, full, empty, tare)

    net = np.where(given.is_filled, given.in_base, difference).round(DECIMALS)
    unit = np.where(np.isnan(difference), given.unit, full.unit)
    # Whether 1,005 may be a thousand. A clear label settles it, and no pack weighs a tonne.
    doubtful = (1000 * SIZES[unit] < HEAVIEST) & (labels.doubtful | ~labels.is_filled)
    is_named_weight = "weight" in table and bool(table["weight"].heading.text)
    return {
        "net": np.where((net <= 0) | (difference <= 0), np.nan, net),
        "gross": gross,
        "tare": tare,
        "label": labels.in_base.round(DECIMALS),
        "label_unit": labels.unit,
        "reading": np.where(np.isnan(difference), given.reading, full.reading),
        "unit": unit,
        "tared": tared,
        "bare": bare & ~IS_VOLUME[unit] & is_named_weight,
        "doubtful": doubtful & (given.doubtful or full.doubtful),
    }


def _shared_tares(table: Table, full: Amounts, needs_one: Array) -> tuple[Array, Floats]:
    """Return which rows take their product's tare from the config, and each row's such tare."""
    codes, names = table.texts("product")
    empties = [table.config.entry_of(name).empties for name in names]
    means = [sum(e.in_base for e in own) / len(own) if own else np.nan for own in empties]
    shared = np.array(means)[codes]
    tared = needs_one & full.is_filled & ~np.isnan(shared)
    has_no_unit = np.array([any(e.number and not e.unit for e in own) for own in empties], bool)
    if (unclear := tared & has_no_unit[codes] & (SIZES[full.unit] != 1)).any():
        symbol = UNITS[full.unit[unclear.argmax()]].symbol
        cause = f"this is in {symbol}, and its product's tare in config.yaml has no unit."
        table.refuse_first(unclear, f"{cause} Write g or {symbol} after each number there.")
    return tared, shared


def _refuse_gross_with_no_tare(table: Table, rows: Array) -> None:
    if table["weight"].heading.is_gross and rows.any():
        product = table.config.product_named(table.texts("product").at(rows.argmax()))
        table.findings.refuse(
            table.grid.place,
            table.header_line,
            "there is a gross weight but no tare. Add a box_weight or net_weight column. Or give "
            "the wrapping's weight in config.yaml, or a list of a few empty packs, like "
            f"{setting('products', product, 'tare', '4.8')}.",
        )


def _check_tares(table: Table, given: Amounts, full: Amounts, empty: Amounts, tare: Floats) -> None:
    # Beside a gross weight in ounces, a tare that names no unit could be in either.
    has_tare = full.is_filled & (empty.reading > 0)
    unclear = has_tare & ~empty.names_unit & (SIZES[full.unit] != SIZES[empty.unit])
    cause = "the gross weight has a unit, and the tare has no unit. Add one to its header."
    table.refuse_first(unclear, cause)
    mixed = has_tare & ~unclear & (IS_VOLUME[full.unit] != IS_VOLUME[empty.unit])
    table.refuse_first(mixed, "a weight cannot be taken from a volume. Give both in one unit.")
    net, gross = given.in_base, full.in_base.round(DECIMALS)
    table.refuse(
        tare >= gross,
        lambda row: (
            f"the tare ({tare[row]:g} g) is not below the gross weight ({gross[row]:g} g). "
            "Correct one, or swap them."
        ),
    )
    if (both := (tare < gross) & given.is_filled).any():
        steps = [decimal_step(a.reading[both]) * SIZES[a.unit] for a in (given, full)]
        table.refuse(
            both & (np.abs(gross - tare - net) > HALF_A_STEP * np.maximum(*steps)),
            lambda row: (
                f"the net weight ({net[row]:g} g) disagrees with gross minus tare "
                f"({gross[row] - tare[row]:g} g). Correct one of them, or empty the net weight."
            ),
        )
