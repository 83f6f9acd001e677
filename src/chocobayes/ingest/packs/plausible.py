"""Weights that can be read, but cannot be right."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Array
from chocobayes.config.units import UNITS, Unit, unit_name
from chocobayes.ingest.findings import Findings, Place
from chocobayes.ingest.packs.naming import Kind
from chocobayes.ingest.packs.packs import Packs, positions_of_each
from chocobayes.ingest.tables.columns import IS_VOLUME
from chocobayes.ingest.tables.table import NO_UNIT

LARGEST_RATIO = 5.0  # to the usual weight; a slipped decimal point makes 10
UNIT_FITS_WITHIN = 1.3  # times the usual weight; a gross weight or a loose label is that far off


class _Slip(NamedTuple):
    """Packs that are all wrong in one way."""

    place: Place
    line: int
    packs: int
    fault: str


class Plausibility:
    """Checks each product, and gives a cure that many packs share only once."""

    def __init__(self, findings: Findings) -> None:
        self._findings = findings
        self._by_cure: dict[str, list[_Slip]] = defaultdict(list)

    def check(self, kind: Kind, packs: Packs) -> None:
        """`packs` are that product's."""
        if self._is_one_quantity(kind, packs):
            self._check_range(kind, packs)
        if packs.doubtful.all() and not kind.entry.label:
            self._refuse(
                packs,
                0,
                f"is this {packs.net[0]:g} {kind.unit.base}, or does the mark separate thousands? "
                "Set 'decimal_mark' to '.' or ',' in config.yaml, or give the product its "
                "label_weight there.",
            )
        if packs.lone_weight.any() and not np.isnan(packs.gross).all():
            self._refuse(
                packs,
                int(packs.lone_weight.argmax()),
                f"'weight' could be net or gross here, since {kind.name} has gross weights "
                "elsewhere. Rename the column to net_weight, or add a box_weight column.",
            )

    def finish(self) -> None:
        for cure, (first, *rest) in self._by_cure.items():
            others = first.packs - 1 + sum(slip.packs for slip in rest)
            files = len({first.place, *(slip.place for slip in rest)})
            also = f" The same goes for {others:,} more" if others else ""
            also += f", in {files:,} files." if files > 1 else "." if others else ""
            self._findings.refuse(first.place, first.line, f"{first.fault}{also} {cure}")

    def _is_one_quantity(self, kind: Kind, packs: Packs) -> bool:
        """Weights cannot be set against volumes."""
        wrong = np.flatnonzero(IS_VOLUME[packs.unit] != (kind.unit.base == "ml"))
        if len(wrong):
            has = f"is labelled {kind.typed}" if kind.typed and kind.typed.unit else ""
            has = has or f"is mostly measured in {kind.unit.symbol}"
            found = "weight" if kind.unit.base == "ml" else "volume"
            cure = "Give its label and its packs all as weights, or all as volumes."
            if packs.unit[wrong[0]] == NO_UNIT:
                cure = f"With no unit, a number is in grams. If not, {_how_to_name(kind.unit)}"
            self._add(cure, packs, wrong, f"this is a {found}, but {kind.name} {has}.")
        return not len(wrong)

    def _check_range(self, kind: Kind, packs: Packs) -> None:
        usual = kind.label or float(np.quantile(packs.net, 0.5, method="lower"))
        lowest, highest = kind.entry.plausible or (usual / LARGEST_RATIO, usual * LARGEST_RATIO)
        odd = (packs.net < lowest) | (packs.net > highest)
        if not odd.any():
            return
        base = kind.unit.base
        against = f"labelled {usual:g} {base}" if kind.label else ""
        against = against or f"which mostly weighs about {usual:g} {base}"

        def fault(row: int) -> str:
            return f"{packs.net[row]:g} {base} is not plausible for {kind.name}, {against}."

        for file in positions_of_each(packs.source):
            if not len(rows := file[odd[file]]):
                continue
            is_whole_file = 2 * len(rows) > len(file)
            cure = _unit_cure(kind, packs, rows, usual, is_whole_file)
            if not cure and is_whole_file and not kind.entry.plausible:
                if kind.label:
                    cure = "Check the label, the unit and the decimal mark."
                elif len(rows) > 1:
                    cure = "Check the unit and the decimal mark. If it is another product, name it."
            if cure:
                self._add(cure, packs, rows, fault(rows[0]))
                continue
            weights = packs.net[rows]
            wider = f"[{min(lowest, weights.min()):g}, {max(highest, weights.max()):g}]"
            advice = (
                "Check the decimal point and the unit. If it is right, widen the product's range "
                f"in config.yaml, like 'plausible: {wider}'."
            )
            causes = (f"{fault(row)} {advice}" for row in rows)
            self._findings.refuse_each(packs.place(rows[0]), packs.line[rows], causes)

    def _add(self, cure: str, packs: Packs, rows: Array, fault: str) -> None:
        first = rows[0]
        self._by_cure[cure].append(_Slip(packs.place(first), packs.line[first], len(rows), fault))

    def _refuse(self, packs: Packs, row: int, cause: str) -> None:
        self._findings.refuse(packs.place(row), packs.line[row], cause)


def _unit_cure(kind: Kind, packs: Packs, rows: Array, usual: float, is_whole_file: bool) -> str:
    """Where another unit, for the readings or for what they are held against, would explain it."""
    theirs = _unit_that_makes(float(np.median(packs.reading[rows])), usual, kind)
    if not is_whole_file:
        # A few cells that are 1,000 times off are as likely a misplaced decimal mark.
        if theirs and not theirs.is_metric:
            name, symbol = unit_name(theirs), theirs.symbol
            return f"It looks like {name}. If so, write {symbol} after the number."
        return ""
    number = kind.typed.number if kind.typed else usual
    other = _unit_that_makes(number, float(np.median(packs.net[rows])), kind)
    cures = []
    if theirs:
        cures.append(f"The numbers look like {unit_name(theirs)}. If so, {_how_to_name(theirs)}")
    if other and kind.typed:
        cures.append(
            f"The label looks like {unit_name(other)}. If so, write {other.symbol} after it, or "
            f"add ({other.symbol}) to its column's header."
        )
    elif other:
        cures.append(
            f"Its other packs look like {unit_name(other)}. If so, add ({other.symbol}) to the "
            "header in their file."
        )
    # Whichever side names no unit is the likelier to be wrong.
    names_unit = packs.unit[rows[0]] != NO_UNIT and not (kind.typed and kind.typed.unit)
    return " ".join(cures[-1:] if names_unit else cures)


def _unit_that_makes(number: float, amount: float, kind: Kind) -> Unit | None:
    """The first unit in which the number comes near the amount."""
    for unit in UNITS:
        fits = 1 / UNIT_FITS_WITHIN < number * unit.size / amount < UNIT_FITS_WITHIN
        if fits and unit.base == kind.unit.base:
            return unit
    return None


def _how_to_name(unit: Unit) -> str:
    return f"add ({unit.symbol}) to the column's header, or 'unit: {unit.symbol}' to config.yaml."
