"""One product's packs, in the order of weighing."""

from dataclasses import dataclass

from chocobayes.arrays import Array, Floats


@dataclass(frozen=True)
class Product:
    name: str
    label: float | None
    weights: Floats
    steps: Floats  # of the scale that each pack was weighed on
    dates: Array  # NaT where undated
    pieces: Floats  # NaN where not counted
    note: str = ""
