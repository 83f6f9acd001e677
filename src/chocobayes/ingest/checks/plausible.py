"""Refuse weights that can be read, but cannot be right for their product."""

from typing import Any

import numpy as np

from chocobayes.arrays import Array, positions_of_each
from chocobayes.config.units import NO_UNIT, UNITS, Unit, unit_name
from chocobayes.ingest.cells.headings import heading
from chocobayes.ingest.cells.numbers import value_in
from chocobayes.ingest.findings import Findings
from chocobayes.ingest.packs.naming import Kind
from chocobayes.ingest.packs.packs import Packs
from chocobayes.ingest.packs.values import IS_VOLUME
from chocobayes.text import setting

LARGEST_RATIO = 5.0  # to the usual weight; a misplaced decimal point makes 10
UNIT_FITS_WITHIN = 1.3  # times the usual weight; a gross weight or a loose label is that far off


def refuse_implausible(kind: Kind, packs: Packs, findings: Findings) -> None:
    """Check one product's packs against its label, or else against each other."""

    def refuse(row: Any, cause: str) -> None:
        findings.refuse(packs.place(row), packs.line[row], cause)

    if (wrong := IS_VOLUME[packs.unit] != (kind.unit.base == "ml")).any():
        refuse(wrong.argmax(), _weight_against_volume(kind, packs, wrong.argmax()))
    else:
        _check_range(kind, packs, findings)
    if packs.doubtful.all() and not kind.entry.label:
        cause = f"is this {packs.net[0]:g} {kind.unit.base}, or does the mark separate thousands?"
        refuse(0, f"{cause} Set 'decimal_mark' to '.' or ',' in config.yaml, or give its label.")
    if packs.bare.any() and not np.isnan(packs.gross).all():
        is_plain = [heading(file.header_of("net_weight")).key == "weight" for file in packs.files]
        for row in np.flatnonzero(packs.bare & np.array(is_plain)[packs.source])[:1]:
            cause = f"'weight' could be net or gross here: '{kind.name}' has gross weights too."
            refuse(row, f"{cause} Rename the column to net_weight, or add a box_weight column.")


def _weight_against_volume(kind: Kind, packs: Packs, row: Any) -> str:
    has = f"is labelled {kind.typed}" if kind.typed and kind.typed.unit else ""
    has = has or f"is mostly measured in {kind.unit.symbol}"
    cure = "Give its label and its packs all as weights, or all as volumes."
    if kind.unit.base != "ml":
        return f"this is a volume, but '{kind.name}' {has}. {cure}"
    stated = (value_in(c.at(row)) for h, c in packs.carried.items() if "density" in h.casefold())
    density = next((value for value in stated if 0.1 <= value <= 20), 1.04)
    example = setting("products", kind.key, "density", f"{density:g}")
    cure += f" Or, if it was weighed, give its density in g/ml in config.yaml, like {example}."
    if packs.unit[row] == NO_UNIT:
        cure += f" If the numbers are volumes, {_how_to_name(kind.unit)}"
    return f"this is a weight, but '{kind.name}' {has}. {cure}"


def _check_range(kind: Kind, packs: Packs, findings: Findings) -> None:
    usual, base = kind.label or float(np.quantile(packs.net, 0.5, method="lower")), kind.unit.base
    lowest, highest = kind.entry.plausible or (usual / LARGEST_RATIO, usual * LARGEST_RATIO)
    odd = (packs.net < lowest) | (packs.net > highest)
    against = f"'{kind.name}', {'labelled' if kind.label else 'mostly about'} {usual:g} {base}"
    for file in positions_of_each(packs.source) if odd.any() else ():
        if not len(rows := file[odd[file]]):
            continue
        is_whole_file = 2 * len(rows) > len(file)
        cure = _unit_cure(kind, packs, rows, usual, is_whole_file)
        if not cure and is_whole_file and not kind.entry.plausible:
            if kind.label:
                cure = "Check the label, the unit and the decimal mark. If these are differences "
                cure += "from the label, add the label to each."
            elif len(rows) > 1:
                cure = "Check the unit and the decimal mark. If it is another product, name it."
        rows = rows[:1] if cure and is_whole_file else rows
        # A little wider than the packs, since the ends are rounded.
        ends = min(lowest, 0.99 * packs.net.min()), max(highest, 1.01 * packs.net.max())
        wider = setting("products", kind.key, "plausible", [f"{end:.6g}" for end in ends])
        cure = cure or f"Check the decimal point and the unit. If it is right, add {wider}."
        causes = (f"{packs.net[r]:g} {base} is not plausible for {against}. {cure}" for r in rows)
        findings.refuse_each(packs.place(rows[0]), packs.line[rows], causes)


def _unit_cure(kind: Kind, packs: Packs, rows: Array, usual: float, is_whole_file: bool) -> str:
    """Suggest another unit for the readings, or for the label, if one would explain them."""
    theirs = _unit_that_makes(float(np.median(packs.reading[rows])), usual, kind)
    if not is_whole_file:  # a few cells that are 1,000 times off are as likely a misplaced mark
        if not theirs or theirs.is_metric:
            return ""
        return f"It looks like {unit_name(theirs)}. If so, write {theirs.symbol} after the number."
    cures = []
    if theirs:
        cures.append(f"The numbers look like {unit_name(theirs)}. If so, {_how_to_name(theirs)}")
    number = kind.typed.number if kind.typed else usual
    if other := _unit_that_makes(number, float(np.median(packs.net[rows])), kind):
        what = f"{'The label looks' if kind.typed else 'Its other packs look'} like"
        cures.append(f"{what} {unit_name(other)}. If so, write {other.symbol} there.")
    # Whichever side names no unit is the likelier to be wrong.
    names_unit = packs.unit[rows[0]] != NO_UNIT and not (kind.typed and kind.typed.unit)
    return " ".join(cures[-1:] if names_unit else cures)


def _unit_that_makes(number: float, amount: float, kind: Kind) -> Unit | None:
    """Find the first unit in which the number comes near the amount."""
    ratios = {unit: number * unit.size / amount for unit in UNITS if unit.base == kind.unit.base}
    return next((u for u in ratios if 1 / UNIT_FITS_WITHIN < ratios[u] < UNIT_FITS_WITHIN), None)


def _how_to_name(unit: Unit) -> str:
    return f"add ({unit.symbol}) to the column's header, or 'unit: {unit.symbol}' to config.yaml."
