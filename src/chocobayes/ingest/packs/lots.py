"""Which lot each pack belongs to: the one it names, or else its day, or else its file."""

import re

import numpy as np

from chocobayes.arrays import Array, Coded
from chocobayes.ingest.packs.packs import Packs
from chocobayes.text import spelt_alike


def lots_of(packs: Packs) -> Coded:
    names = spelt_alike(packs.lot.names)
    codes = packs.lot.codes.astype(np.int64)
    unnamed = np.array([not name for name in names])[codes]
    by_day, by_file = unnamed & ~np.isnat(packs.date), unnamed & np.isnat(packs.date)
    days, which = np.unique(packs.date[by_day].astype("M8[D]"), return_inverse=True)
    codes[by_day] = len(names) + which
    names += days.astype(str).tolist()
    codes[by_file] = len(names) + packs.source[by_file]
    names += map(str, packs.places)
    return Coded.of(names).take(codes)


def renumbered(lots: Coded, dates: Array) -> tuple[Coded, bool]:
    """One product's lots, numbered in order of their first packs. `dates` must be in order.

    Rows of one date have no order, so lots that start together go by name: L2, then L10.
    """
    codes, first, which = np.unique(lots.codes, return_index=True, return_inverse=True)
    names = [lots.names[code] for code in codes.tolist()]
    by_name = np.argsort(sorted(range(len(names)), key=lambda i: (len(names[i]), names[i])))
    starts = dates[first]
    order = np.lexsort((by_name, starts))
    ties = np.flatnonzero(~(starts[order][1:] > starts[order][:-1]))
    in_order = all(_counts_up(names[order[i]], names[order[i + 1]]) for i in ties)
    if not in_order:
        order = np.lexsort((np.where(np.isnat(starts), first, by_name), starts))
    return Coded(np.argsort(order)[which], [names[i] for i in order.tolist()]), in_order


def _counts_up(one: str, other: str) -> bool:
    """Tell whether two names differ in one number only, and the second has the higher."""
    first, second = re.split(r"([0-9]+)", one), re.split(r"([0-9]+)", other)
    differ = [(a, b) for a, b in zip(first, second, strict=False) if a != b]
    if len(first) != len(second) or len(differ) != 1:
        return False
    return "".join(differ[0]).isdecimal() and int(differ[0][0] or 0) < int(differ[0][1] or 0)
