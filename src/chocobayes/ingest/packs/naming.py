"""Which product each pack belongs to, under which label, and in which unit it is shown."""

import math
from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Array
from chocobayes.config.keys import Config, ProductConfig
from chocobayes.config.units import GRAM, MILLILITRE, UNITS, Amount, Unit
from chocobayes.ingest import limits
from chocobayes.ingest.packs.packs import Packs, positions_of_each
from chocobayes.ingest.tables.table import NO_UNIT
from chocobayes.text import LONGEST_NAME, fold, tidy

SAME_WITHIN = 0.015  # for a label and its rounded conversion, as in "1 oz (28 g)"


class Kind(NamedTuple):
    """A product under one label."""

    name: str
    family: str  # the product's own name, if it has other labels too
    typed: Amount | None  # its label
    unit: Unit  # that its answers are shown in
    entry: ProductConfig

    @property
    def label(self) -> float | None:
        return self.typed.in_base if self.typed else None

    @property
    def label_text(self) -> str:
        """In the unit of the answers that it stands beside."""
        if not self.typed:
            return ""
        if self.typed.unit or self.unit.size == 1:
            return str(Amount(self.typed.number, self.unit))
        return str(Amount(float(f"{self.typed.in_base / self.unit.size:.4g}"), self.unit))


def name_products(packs: Packs, config: Config, where: str) -> tuple[Array, list[Kind]]:
    """Each pack's index into a list of kinds. Names are spelt as configured or first seen."""
    spellings = dict(config.product_names)

    def spelt(cell: str) -> str:
        name = tidy(cell)[:LONGEST_NAME] or config.default_product
        return spellings.setdefault(fold(name), name)

    products = packs.product.pruned().renamed(spelt)
    kinds: dict[str, tuple[int, Kind]] = {}
    indices = np.empty(len(packs), np.int32)
    for name, rows in zip(products.names, positions_of_each(products.codes), strict=True):
        entry = config.products.get(name) or ProductConfig()
        which, labels = _labels(packs.label[rows], packs.label_unit[rows], entry, where)
        scale_unit = _commonest(packs.unit[rows])
        found = []
        for label in labels:
            unit = (label and label.unit) or scale_unit
            kind = Kind(name, name if len(labels) > 1 else "", label, unit, entry)
            if label and kind.family:
                base = MILLILITRE if unit.base == "ml" else GRAM
                kind = kind._replace(name=f"{name} ({Amount(label.number, label.unit or base)})")
            found.append(kinds.setdefault(fold(kind.name), (len(kinds), kind))[0])
        indices[rows] = np.array(found)[which]
        limits.enforce(len(kinds), limits.PRODUCTS, "products", where)
    return indices, [kind for _, kind in kinds.values()]


def _labels(
    amounts: Array, units: Array, entry: ProductConfig, where: str
) -> tuple[Array, list[Amount | None]]:
    """One product's different labels, and each pack's index into them."""
    values, first, which = np.unique(amounts, return_index=True, return_inverse=True)
    limits.enforce(len(values) - 1, limits.PRODUCTS, "products", where)
    labels: list[Amount | None] = []
    positions = []
    for value, code in zip(values.tolist(), units[first].tolist(), strict=True):
        if np.isnan(value):  # comes last: the config's label, or else the only one stated
            label = entry.label or (labels[0] if len(labels) == 1 else None)
        else:
            unit = None if code == NO_UNIT else UNITS[code]
            label = Amount(float(f"{value / (unit or GRAM).size:.9g}"), unit)
        same = [i for i, known in enumerate(labels) if known and label and _same(known, label)]
        positions.append(same[0] if same else len(labels))
        if not same:
            labels.append(label)
    return np.array(positions)[which], labels


def _same(one: Amount, other: Amount) -> bool:
    is_converted = (one.unit or GRAM).is_metric != (other.unit or GRAM).is_metric
    return math.isclose(one.in_base, other.in_base, rel_tol=SAME_WITHIN if is_converted else 1e-9)


def _commonest(units: Array) -> Unit:
    return UNITS[np.bincount(np.where(units == NO_UNIT, UNITS.index(GRAM), units)).argmax()]
