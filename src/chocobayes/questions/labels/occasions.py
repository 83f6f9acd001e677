"""When a product was weighed, in few enough numbers to keep with its analysis."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from chocobayes.arrays import Array
from chocobayes.ingest.product import Product

MOST_OCCASIONS = 30


@dataclass(frozen=True)
class Occasions:
    """Both arrays are in order, and evenly thinned to at most MOST_OCCASIONS."""

    days: Array  # on which packs were weighed; empty where none is dated
    file: str  # that holds all the packs, or "" if several do
    lines: Array  # of that file

    @classmethod
    def of(cls, product: Product) -> Self:
        days = product.dates[~np.isnat(product.dates)].astype("M8[D]")
        codes = product.files.codes
        if (codes != codes[0]).any():
            return cls(_thinned(days), "", np.zeros(0, int))
        return cls(_thinned(days), product.files.names[codes[0]], _thinned(product.lines))


def _thinned(values: Array) -> Array:
    ordered = np.sort(values, kind="stable")
    distinct = np.r_[ordered[:1], ordered[1:][ordered[1:] != ordered[:-1]]]
    picks = np.linspace(0, len(distinct) - 1, min(len(distinct), MOST_OCCASIONS))
    return distinct[picks.round().astype(int)]
