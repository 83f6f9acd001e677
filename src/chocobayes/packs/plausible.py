"""Weights that can be read, but cannot be right."""

from collections.abc import Iterator

import numpy as np

from chocobayes.arrays import Array
from chocobayes.packs.naming import Kind

LARGEST_RATIO = 5.0  # to the usual weight; a slipped decimal point makes 10


def implausible(kind: Kind, packs: dict[str, Array]) -> Iterator[tuple[int, str]]:
    """Positions among one product's packs, each with its cause."""
    weights = packs["net_weight"]
    median = float(np.quantile(weights, 0.5, method="lower"))
    usual = kind.label or median
    lowest, highest = kind.entry.plausible or (usual / LARGEST_RATIO, usual * LARGEST_RATIO)
    odd = (weights < lowest) | (weights > highest)
    against = f"labelled {usual:g} g" if kind.label else f"which mostly weighs about {usual:g} g"
    for i in np.flatnonzero(odd):
        yield (
            int(i),
            f"{weights[i]:g} g is not plausible for {kind.name}, {against}. Check the decimal "
            "point and the unit. If it is right, widen the product's range in config.yaml, like "
            f"'plausible: [{min(lowest, weights[i]):g}, {max(highest, weights[i]):g}]'.",
        )
    if packs["doubtful"].all() and not kind.label:
        yield (
            0,
            f"is this {weights[0]:g} g, or does the mark separate thousands? Set 'decimal_mark' to "
            "'.' or ',' in config.yaml, or give the product its label_weight.",
        )
    if packs["lone_weight"].any() and not np.isnan(packs["weight"]).all():
        yield (
            int(packs["lone_weight"].argmax()),
            f"'weight' could be net or gross here, since {kind.name} has gross weights elsewhere. "
            "Rename the column to net_weight, or add a box_weight column.",
        )
