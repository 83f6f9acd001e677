"""A table's rows as packs, each with a net weight in grams."""

from dataclasses import dataclass

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.config import Config
from chocobayes.packs.scale import decimal_step
from chocobayes.reading import limits
from chocobayes.reading.columns import Columns, Weights, by_value
from chocobayes.reading.findings import Findings
from chocobayes.reading.furniture import drop_summary_rows, take_units_row
from chocobayes.reading.numbers import unit_in
from chocobayes.reading.table import Table
from chocobayes.text import tidy


@dataclass(frozen=True)
class Packs:
    fields: dict[str, Array]
    carried: dict[str, Array]  # the other columns, by header


def read_packs(table: Table, config: Config, findings: Findings) -> Packs | None:
    if not _roles_are_clear(table, findings):
        return None
    header = table.header
    spellings = set(table.columns.get(header.roles.get("product", -1), ()))
    # Before any work on each of them. No product has 50 spellings.
    limits.enforce(len(spellings) // 50, limits.PRODUCTS, "products", findings.where(table.place))
    units = take_units_row(table)
    drop_summary_rows(table, set(config.product_names), findings)
    columns, row_units = Columns(table, findings), _row_units(table, findings)

    def weights(role: str, unit: Floats | float = row_units) -> Weights:
        i = header.roles.get(role)
        stated = None if i is None else header.headings[i].unit or units.get(i)
        return columns.weights(role, stated or unit, config.decimal_mark)

    net, gross = weights("net_weight"), weights("weight")
    # Beside a gross weight in ounces, a tare that names no unit could be in ounces or in grams.
    tare = weights("box_weight", np.where(gross.unit == row_units, row_units, np.nan))
    for line in table.lines[np.isnan(tare.unit) & (tare.reading > 0)][:1]:
        cause = "the gross weight is not in grams, and the tare has no unit. Add one to its header."
        findings.refuse(table.place, line, cause)
    tare = tare._replace(unit=np.nan_to_num(tare.unit, nan=1.0))
    lone = "net_weight" not in header.roles and "box_weight" not in header.roles
    if lone:
        net, gross = gross, net
    grams = _net_grams(net, gross, tare, table, findings)
    _skip_blanks(np.isnan(grams) & ~(net.refused | gross.refused), gross, table, findings)
    by_difference = ~np.isnan(gross.reading + tare.reading)
    count = len(table.lines)
    fields = {
        "product": _product_cells(table, findings),
        "net_weight": grams,
        "measure_date": columns.dates(config.date_order),
        "line": table.lines,
        "label_weight": weights("label_weight").grams.round(9),
        "weight": gross.grams.round(9),
        "box_weight": tare.grams.round(9),
        "ball_number": columns.counts(),
        # What the scale showed, from which its step is told:
        "reading": np.where(by_difference, gross.reading, net.reading),
        "unit": np.where(by_difference, gross.unit, net.unit),
        "lone_weight": np.full(count, lone and header.headings[header.weights[0]].key == "weight"),
        "doubtful": np.full(count, net.doubtful or gross.doubtful),
    }
    used = ~np.isnan(grams)
    if used.any() and not fields["product"][used][-1]:
        _refuse_unnamed_total(grams[used], table.lines[used], table, findings)
    carried: dict[str, Array] = {}
    for i, cells in table.columns.items():
        name = tidy(header.cells[i])
        if name and (i not in header.roles.values() or i == header.roles.get("unit")):
            carried[f"{name} ({i + 1})" if name in carried else name] = cells[used]
    return Packs({name: values[used] for name, values in fields.items()}, carried)


def _roles_are_clear(table: Table, findings: Findings) -> bool:
    header = table.header
    causes = [
        f"the columns {' and '.join(repr(header.cells[i]) for i in found)} could each be the "
        f"{role}. Rename one, or choose in config.yaml, like 'columns: {{{role}: "
        f"[{header.cells[found[0]]}]}}'."
        for role, found in header.candidates.items()
        if len(found) > 1
    ]
    lone = not {"net_weight", "box_weight"} & header.roles.keys()
    if lone and "gross" in header.headings[header.weights[0]].key:
        causes.append("there is a gross weight but no tare. Add a box_weight or net_weight column.")
    for cause in causes:
        findings.refuse(table.place, table.header_line, cause)
    return not causes


def _row_units(table: Table, findings: Findings) -> Floats | float:
    """Grams in each row's unit, where a scale's log has a column for it."""
    if "unit" not in table.header.roles:
        return 1.0
    cells = table.columns[table.header.roles["unit"]]
    units = by_value(cells, lambda cell: unit_in(cell) or np.nan, float)
    if not np.isnan(units).all():
        for row in np.flatnonzero(np.isnan(units) & (cells != "")):
            cause = f"the unit '{cells[row][:40]}' is not g, kg, mg, oz or lb. Write it in grams."
            findings.refuse(table.place, table.lines[row], cause)
    return np.nan_to_num(units, nan=1.0)


def _net_grams(
    net: Weights, gross: Weights, tare: Weights, table: Table, found: Findings
) -> Floats:
    difference = gross.grams - tare.grams
    for row in np.flatnonzero(difference <= 0):
        cause = (
            f"the tare ({tare.grams[row]:g} g) is not below the gross weight "
            f"({gross.grams[row]:g} g). Correct one, or swap them."
        )
        found.refuse(table.place, table.lines[row], cause)
    both = (difference > 0) & ~np.isnan(net.reading)
    if both.any():
        slack = 0.501 * np.maximum(*(decimal_step(w.reading[both]) * w.unit for w in (net, gross)))
        for row in np.flatnonzero(both & (np.abs(net.grams - difference) > slack)):
            cause = (
                f"the net weight ({net.grams[row]:g} g) disagrees with gross minus tare "
                f"({difference[row]:g} g). Correct one of them, or empty the net weight."
            )
            found.refuse(table.place, table.lines[row], cause)
    grams = np.where(np.isnan(net.reading), difference, net.grams).round(9)
    return np.where((difference <= 0) | (grams <= 0), np.nan, grams)


def _skip_blanks(blank: Array, gross: Weights, table: Table, findings: Findings) -> None:
    for row in np.flatnonzero(blank):
        if any(cells[row].strip() for cells in table.columns.values()):
            reason = "no weight" if np.isnan(gross.reading[row]) else "a gross weight but no tare"
            findings.skip(table.place, int(table.lines[row]), reason)


def _product_cells(table: Table, findings: Findings) -> Array:
    if "product" not in table.header.roles:
        return np.full(len(table.lines), "", dtype=object)
    cells = table.columns[table.header.roles["product"]]
    # Two ditto marks pair up as quotes, and swallow the rows between them.
    swallowed = by_value(
        cells, lambda c: len(f"{c}.".splitlines()) > 1 and table.separator in c, bool
    )
    for line in table.lines[swallowed] if table.separator else []:
        cause = 'a quotation mark (") joins this row to the next. Write the product out in full.'
        findings.refuse(table.place, line, cause)
    return cells


def _refuse_unnamed_total(grams: Floats, lines: Array, table: Table, findings: Findings) -> None:
    if len(grams) > 2 and np.isclose(grams[-1], grams[:-1].sum(), rtol=1e-9):
        cause = "this weight is the sum of those above. Delete the row, or write Total in it."
        if grams[-1] > 1.8 * grams[:-1].max():
            findings.refuse(table.place, lines[-1], cause)
