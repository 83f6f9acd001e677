"""Which lot each pack belongs to: the one it names, or else its day, or else its file."""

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


def renumbered(lots: Coded, dates: Array) -> Coded:
    """One product's lots, numbered in order of their first packs. `dates` must be in order.

    Rows of one date have no order, so lots that start together go by name: L2, then L10.
    """
    codes, first, which = np.unique(lots.codes, return_index=True, return_inverse=True)
    names = [lots.names[code] for code in codes.tolist()]
    by_name = np.argsort(sorted(range(len(names)), key=lambda i: (len(names[i]), names[i])))
    order = np.lexsort((np.where(np.isnat(dates[first]), first, by_name), dates[first]))
    return Coded(np.argsort(order)[which], [names[i] for i in order.tolist()])
