"""One product's packs, in the order of weighing."""

from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from chocobayes.arrays import Array, Categorical, Floats
from chocobayes.config.keys import OwnPrior, PackerConfig
from chocobayes.config.units import GRAM, Unit


@dataclass(frozen=True)
class Product:
    """One product's packs under one label, with its settings. Every question is put to this.

    Each array has a value for each pack. Amounts are in `unit.base`: grams or millilitres.
    """

    name: str
    label: float | None
    weights: Floats
    steps: Floats  # of the scale that each pack was weighed on
    dates: Array  # with the time of day; NaT where undated
    pieces: Floats  # NaN where not counted
    lots: Categorical  # never blank: the lot named, or else the day, or else the file
    files: Categorical  # with the sheet, for a workbook
    lines: Array
    tared: Array  # whether the product's one tare was taken off, rather than the pack's own
    adjusted: Array  # whether the filler was adjusted just before the pack
    prices: Floats  # paid for the pack; NaN where none is given
    groups: dict[str, Categorical] = field(default_factory=dict)  # by column of `compare_by`
    empties: tuple[float, ...] = ()  # the empty packs whose average is the product's one tare
    family: str = ""  # the name that it shares with the same product under other labels
    unit: Unit = GRAM  # that its owner works in
    label_text: str = ""  # as typed, with its unit
    prior: OwnPrior = field(default_factory=OwnPrior)
    extremes_are_real: bool = False  # the config gives it a `plausible` range
    note: str = ""
    periods: tuple[str, ...] = ()  # the keys of `groups` that are months, weeks or years
    other_columns: dict[str, Categorical] = field(default_factory=dict)  # unused, of few values
    lots_in_order: bool = False  # the lots' codes give their order in time, even with no dates
    bare_weight: bool = False  # a plain `weight` with no tare was taken as the net weight
    dates_are_best_before: bool = False
    scale_error: float | None = None  # how far the scale may be off; None stands for one step
    density: float | None = None  # in g/ml
    spec: tuple[float | None, float | None] | None = None  # a customer's limits
    # Its own settings laid over the general ones.
    tolerance: str | float = "eu"
    packer: PackerConfig | None = None

    def take(self, packs: Array) -> Self:
        """Return some of its packs, by position or by mask."""
        columns = {k: v[packs] for k, v in vars(self).items() if isinstance(v, np.ndarray)}
        categories = {k: v.take(packs) for k, v in vars(self).items() if isinstance(v, Categorical)}
        named = {
            name: {column: values.take(packs) for column, values in getattr(self, name).items()}
            for name in ("groups", "other_columns")
        }
        return replace(self, **named, **columns, **categories)  # type: ignore[arg-type]
