"""Sort packs into products: one for each name and label, with its unit and its scale's step."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Array, Categorical, Floats, positions_of_each
from chocobayes.config.keys import ProductConfig
from chocobayes.config.units import GRAM, MILLILITRE, NO_UNIT, UNITS, Amount, Unit, unit_code
from chocobayes.ingest import limits
from chocobayes.ingest.findings import Findings
from chocobayes.ingest.packs.packs import Packs
from chocobayes.ingest.packs.values import IS_VOLUME, SIZES
from chocobayes.ingest.scale import scale_steps
from chocobayes.text import LONGEST_NAME, N_, fold, tidy

SAME_WITHIN = 0.015  # for a label and its rounded conversion, as in "1 oz (28 g)"


class Kind(NamedTuple):
    """A product under one label."""

    name: str
    family: str  # the product's own name, if it has other labels too
    typed: Amount | None  # its label
    unit: Unit  # that its answers are shown in
    entry: ProductConfig
    density: float | None  # in g/ml, if its packs were weighed and are answered as volumes

    @property
    def key(self) -> str:
        """Its name under `products` in the config."""
        return self.family or self.name

    @property
    def label(self) -> float | None:
        """The label in grams or millilitres."""
        return self.typed.in_base if self.typed else None

    @property
    def label_text(self) -> str:
        """The label in the unit of the answers that it stands beside."""
        if not self.typed:
            return ""
        if self.typed.unit or self.unit.size == 1:
            return str(Amount(self.typed.number, self.unit))
        return str(Amount(float(f"{self.typed.in_base / self.unit.size:.4g}"), self.unit))


def name_products(packs: Packs, findings: Findings) -> tuple[Packs, list[Kind]]:
    """Return the packs with their final products, labels and steps, and a Kind for each product.

    Names are spelt as configured, or else as first seen.
    """
    config, where = findings.config, packs.place(0).path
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
        scale_unit = UNITS[np.bincount(packs.unit[rows].clip(min=unit_code(GRAM))).argmax()]
        found = []
        for label in labels:
            unit = (label and label.unit) or scale_unit
            is_liquid = entry.density and not (label and label.unit and unit.base == "g")
            density = entry.density if is_liquid and scale_unit.base == "g" else None
            unit = MILLILITRE if density and unit.base == "g" else unit
            kind = Kind(name, name if len(labels) > 1 else "", label, unit, entry, density)
            if label and kind.family:
                base = MILLILITRE if unit.base == "ml" else GRAM
                kind = kind._replace(name=f"{name} ({Amount(label.number, label.unit or base)})")
            found.append(kinds.setdefault(fold(kind.name), (len(kinds), kind))[0])
        indices[rows] = np.array(found)[which]
        limits.enforce(len(kinds), limits.PRODUCTS, "products", where)
    named = [kind for _, kind in kinds.values()]
    steps = np.empty(len(packs))
    for kind, rows in zip(named, positions_of_each(indices), strict=True):
        steps[rows] = kind.entry.scale_step or config.scale_step or steps_of(packs, rows)
    label_of = np.array([kind.label or np.nan for kind in named])
    product = Categorical(indices, [kind.name for kind in named])
    packs = replace(packs, product=product, label=label_of[indices], step=steps)
    if any(kind.density for kind in named):
        findings.guesses.add(N_("Weights were turned into volumes by the density in the config."))
        packs = _as_volumes(packs, np.array([kind.density or np.nan for kind in named])[indices])
    return packs, named


def steps_of(packs: Packs, rows: Array) -> Floats:
    """Tell the scale's step for these packs. A scale that shows ounces has its step in ounces."""
    steps, sizes, sources = np.empty(len(rows)), SIZES[packs.unit[rows]], packs.source[rows]
    for in_unit in positions_of_each(sizes):
        files = [in_unit[part] for part in positions_of_each(sources[in_unit])]
        own_steps = scale_steps([packs.reading[rows[file]] for file in files])
        for file, step in zip(files, own_steps, strict=True):
            steps[file] = float(f"{step * sizes[file[0]]:.12g}")
    return steps


def _as_volumes(packs: Packs, densities: Floats) -> Packs:
    weighed = ~np.isnan(densities) & ~IS_VOLUME[packs.unit]
    divisor = np.where(weighed, densities, 1)
    amounts = {name: getattr(packs, name) / divisor for name in ("net", "gross", "tare", "step")}
    return replace(packs, unit=np.where(weighed, unit_code(MILLILITRE), packs.unit), **amounts)


def _labels(
    amounts: Array, units: Array, entry: ProductConfig, where: str
) -> tuple[Array, list[Amount | None]]:
    """Return each pack's index into one product's different labels, and those labels."""
    if np.isnan(amounts).all():
        return np.zeros(len(amounts), int), [entry.label]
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
