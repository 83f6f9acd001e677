"""Work out each row's net weight: as given, or as the gross weight less a tare."""

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.config.units import UNITS
from chocobayes.ingest.packs.values import IS_VOLUME, SIZES, Amounts, usual_units
from chocobayes.ingest.scale import decimal_step
from chocobayes.ingest.tables.claims import AMOUNTS
from chocobayes.ingest.tables.table import Table
from chocobayes.text import setting

DECIMALS = 9  # kept of an amount, so that float noise never tells equal weights apart
HALF_A_STEP = 0.501  # by which a rounded net weight may differ from gross minus tare
HEAVIEST = 200_000  # grams in a pack


def weights_in(table: Table) -> dict[str, Array]:
    """Return the fields of Packs that come from the table's weights, tares and labels."""
    usual = usual_units(table)
    given, full, empty = (Amounts(table, role, usual) for role in AMOUNTS[:3])
    labels = Amounts(table, "label_weight", usual, given.mark or full.mark)

    # The product's one tare stands in where a row has neither its own nor a net weight.
    tared, shared = _shared_tares(table, full, ~empty.is_filled & ~given.is_filled)
    tare = np.where(tared, shared, empty.in_base).round(DECIMALS)
    # With no tare of either kind and no net column, `weight` is the net weight.
    bare = ~tared & (not table.having("net_weight", "box_weight"))
    if bare.any():
        _refuse_gross_with_no_tare(table, bare & full.is_filled)
    gross = np.where(bare, np.nan, full.in_base).round(DECIMALS)
    _check_tares(table, given, full, empty, tare)

    net = np.where(given.is_filled, given.in_base, np.where(bare, full.in_base, gross - tare))
    is_from_full = bare | ~np.isnan(gross - tare)  # which of the two the scale's step is told from
    unit = np.where(is_from_full, full.unit, given.unit)
    # Whether 1,005 may be a thousand. A clear label settles it, and no pack weighs a tonne.
    doubtful = (1000 * SIZES[unit] < HEAVIEST) & (labels.doubtful | ~labels.is_filled)
    is_named_weight = "weight" in table and bool(table["weight"].heading.text)
    return {
        "net": np.where(tare >= gross, np.nan, net).round(DECIMALS),
        "gross": gross,
        "tare": tare,
        "label": np.broadcast_to(labels.in_base.round(DECIMALS), len(table)),
        "label_unit": np.broadcast_to(labels.unit, len(table)),
        "reading": np.where(is_from_full, full.reading, given.reading),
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
        cure = f"give the wrapping's weight, like {setting('products', product, 'tare', '4.8')}"
        cause = f"there is a gross weight but no tare. Add a tare column, or {cure} in config.yaml."
        table.findings.refuse(table.grid.place, table.header_line, cause)


def _check_tares(table: Table, given: Amounts, full: Amounts, empty: Amounts, tare: Floats) -> None:
    # Beside a gross weight in ounces, a tare that names no unit could be in either.
    has_tare = full.is_filled & (empty.reading > 0)
    unclear = has_tare & ~empty.names_unit & (SIZES[full.unit] != SIZES[empty.unit])
    cause = "the gross weight has a unit, and the tare has no unit. Add one to its header."
    table.refuse_first(unclear, cause)
    mixed = has_tare & ~unclear & (IS_VOLUME[full.unit] != IS_VOLUME[empty.unit])
    table.refuse_first(mixed, "a weight cannot be taken from a volume. Give both in one unit.")
    net, gross = given.in_base, full.in_base.round(DECIMALS)
    heavy = "the tare ({:g} g) is not below the gross weight ({:g} g). Correct one, or swap them."
    table.refuse(tare >= gross, lambda row: heavy.format(tare[row], gross[row]))
    if (both := (tare < gross) & given.is_filled).any():
        steps = [decimal_step(a.reading[both]) * SIZES[a.unit] for a in (given, full)]
        rows = both & (np.abs(gross - tare - net) > HALF_A_STEP * np.maximum(*steps))
        apart = "the net weight ({:g} g) disagrees with gross minus tare ({:g} g). Correct one."
        table.refuse(rows, lambda row: apart.format(net[row], gross[row] - tare[row]))
