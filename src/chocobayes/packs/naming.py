"""Which product each pack belongs to, and under which label."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Floats
from chocobayes.config import Config, ProductConfig
from chocobayes.reading import limits
from chocobayes.text import fold, tidy

LONGEST_NAME = 200


class Kind(NamedTuple):
    """A product under one label."""

    name: str
    label: float | None
    entry: ProductConfig


def name_products(
    cells: Array, labels: Floats, config: Config, where: str
) -> tuple[Array, list[Kind]]:
    """Each pack's index into a list of kinds. Names are spelt as configured or first seen."""
    names = dict(config.product_names)
    codes, spellings = pd.factorize(cells)
    spellings = [tidy(cell)[:LONGEST_NAME] or config.default_product for cell in spellings]
    merged, products = pd.factorize(
        np.array([names.setdefault(fold(s), s) for s in spellings], object)
    )
    kinds: dict[str, tuple[int, Kind]] = {}
    indices = np.empty(len(cells), int)
    for name, rows in zip(products, groups(merged[codes]), strict=True):
        entry = config.products.get(name, ProductConfig())
        stated = np.unique(labels[rows][~np.isnan(labels[rows])])
        fallback = (entry.label and entry.label.in_base) or (stated[0] if len(stated) == 1 else 0.0)
        own, which = np.unique(np.nan_to_num(labels[rows], nan=fallback), return_inverse=True)
        found = []
        for label in own.tolist():
            full = f"{name} ({label:.12g} g)" if len(own) > 1 and label else name
            kind = Kind(full, label or None, entry)
            found.append(kinds.setdefault(fold(full), (len(kinds), kind))[0])
        indices[rows] = np.array(found)[which]
        limits.enforce(len(kinds), limits.PRODUCTS, "products", where)
    return indices, [kind for _, kind in kinds.values()]


def groups(codes: Array) -> list[Array]:
    """The positions of each code, in order of the codes."""
    order = np.argsort(codes, kind="stable")
    return np.split(order, np.flatnonzero(np.diff(codes[order])) + 1)
