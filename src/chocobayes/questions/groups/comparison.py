"""Sum up draws of the groups' means: how far each is from the rest, and how surely."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from chocobayes.arrays import Array, Categorical, Floats
from chocobayes.inference.interval import Interval
from chocobayes.questions.groups.cells import Cells, averages

FEWEST_PACKS = 3  # fewer may be freaks
LEAST_MASS = 0.9  # however narrow the intervals asked for, standing out takes this much

Kind = Literal["weight", "pieces", "rate"]
# Why a difference could not be put down to the group itself.
Doubt = Literal["one lot", "other time", "few packs"]


class Group(NamedTuple):
    """The packs that share one value of a column."""

    name: str
    packs: int
    seen: float  # the plain average of its packs
    mean: Interval  # at today's level; for a period, at the level then
    difference: Interval  # from the rest
    p_above_rest: float
    differs: bool  # credibly, whatever the cause
    doubt: Doubt | None

    @property
    def stands_out(self) -> bool:
        """Whether it differs, and that can be put down to the group itself."""
        return self.differs and not self.doubt


@dataclass(frozen=True)
class Comparison:
    """The groups of one column, compared in one quantity."""

    kind: Kind
    column: str
    mass: float
    groups: list[Group]  # in order of name, or periods in order of time
    one_lot: bool  # the comparison then speaks for that lot alone
    latest: Interval | None  # only for periods: the last one less the one before it
    blanks: int = 0  # packs left out for having no value in the column
    brought_to_today: bool = False  # the level moved, so a plain average is not today's


def summarise(
    draws: Floats, seen: Floats, groups: Categorical, cells: Cells, other_time: Array, mass: float
) -> list[Group]:
    """Describe each group. `draws` has a column for each, and `seen` a value for each pack."""
    differences, differs = from_the_rest(draws, cells.packs, mass)
    plain, above = averages(groups.codes, seen), _chance_above(differences)
    doubts: dict[Doubt, Array] = {
        "one lot": (np.bincount(cells.group) == 1) & cells.lot.any(),
        "other time": other_time,
        "few packs": cells.packs < FEWEST_PACKS,
    }
    return [
        Group(
            name=name,
            packs=int(cells.packs[i]),
            seen=float(plain[i]),
            mean=Interval.about_median(draws[:, i].clip(0), mass),
            difference=Interval.about_median(differences[:, i], mass),
            p_above_rest=float(above[i]),
            differs=bool(differs[i]),
            doubt=next((doubt for doubt, holds in doubts.items() if holds[i]), None),
        )
        for i, name in enumerate(groups.names)
    ]


def last_change(draws: Floats, mass: float) -> Interval:
    """Return the last period less the one before it."""
    return Interval.about_median(draws[:, -1] - draws[:, -2], mass)


def from_the_rest(draws: Floats, packs: Floats, mass: float) -> tuple[Floats, Array]:
    """Return draws of each group's difference from the rest, and whether it credibly differs.

    The rest are the other groups, each counting by its packs. One light shop would leave them all
    "above average", so the furthest group that differs leaves the rest, and then the next, until
    the rest are alike. If that takes more than half of the groups, they all stay in.
    """
    rest, fewest = packs.copy(), max(len(packs) / 2, 2)
    while np.count_nonzero(rest) >= fewest:
        differences, differs = _against(rest, draws, mass)
        if not differs[rest > 0].any():
            return differences, differs
        rest[np.argmax(differs * (rest > 0) * np.abs(differences.mean(axis=0)))] = 0
    return _against(packs, draws, mass)


def _against(rest: Floats, draws: Floats, mass: float) -> tuple[Floats, Array]:
    """Compare each group with the others in `rest`, which holds the packs that each counts by.

    An odd group loosens the pooling that guards against chance. So once one has left the rest,
    those that remain must pass Bonferroni's correction for their number.
    """
    differences = draws - ((draws @ rest)[:, None] - draws * rest) / (rest.sum() - rest)
    tests = np.where((rest > 0) & ~rest.all(), np.count_nonzero(rest), 1)
    risk = 1 - np.abs(2 * _chance_above(differences) - 1)
    return differences, risk < (1 - max(mass, LEAST_MASS)) / tests


def _chance_above(differences: Floats) -> Floats:
    """Ties count half, and so does one more draw, since draws prove no certainty."""
    return 0.5 + np.sign(differences).sum(axis=0) / (len(differences) + 1) / 2
