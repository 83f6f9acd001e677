"""The packs that the model set apart: where they stand in the files, and what marks them there."""

from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Array
from chocobayes.ingest.product import Product


class Outlier(NamedTuple):
    """A pack so far from the rest that it is left out of the level and the spread."""

    weight: float
    file: str
    line: int


class Marker(NamedTuple):
    """A column whose values single out the outliers, such as a checkweigher's status."""

    column: str
    values: list[str]


def locate(product: Product, packs: Array) -> list[Outlier]:
    """Return the weight, file and line of each of these packs."""
    return [
        Outlier(float(product.weights[pack]), product.files.at(pack), int(product.lines[pack]))
        for pack in packs.tolist()
    ]


def find_marker(product: Product, packs: Array) -> Marker | None:
    """Find a column in which most packs share one value, and these packs have values of their own.

    A value is theirs if they are most of the packs that have it.
    """
    if not len(packs):
        return None
    for column, cells in (product.other_columns | product.groups).items():
        counts = np.bincount(cells.codes + 1)  # the first is of blank cells
        codes, theirs = np.unique(cells.codes[packs], return_counts=True)
        values = [cells.names[code] if code >= 0 else "" for code in codes]
        one_is_usual = 2 * counts.max() > len(cells.codes)
        if one_is_usual and all(values) and (2 * theirs > counts[codes + 1]).all():
            return Marker(column, sorted(values))
    return None
