"""Decide what a lot is, and in which order the lots came.

A pack's lot is the one that its row names, or else its row or column of a wide sheet, or else its
day, or else its file. Numbers that start again from 1 name new lots. Lots are in the order of
their first dates, and then of their numbers.
"""

import re

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Categorical
from chocobayes.ingest.findings import Findings
from chocobayes.ingest.packs.packs import Packs
from chocobayes.ingest.tables.fits import is_serial
from chocobayes.ingest.tables.table import Table
from chocobayes.text import N_, spelt_alike

RESTARTS = N_("Lot numbers start again from 1, so each day or file has its own lots.")
MOSTLY = 0.75  # of the rises that must be by one, and of the falls that must be to the start


def lots_named_in(table: Table) -> tuple[Categorical, bool]:
    """Return each row's lot, blank where it has none, and whether their numbers may order them."""
    lots, place = table.texts("lot"), table.grid.place
    if "wide.lots" in table:
        return table.texts("column").renamed(lambda header: f"{place}, {header}"), True
    if "wide.packs" not in table:
        return lots, True
    lines, first, which = np.unique(table.lines, return_index=True, return_inverse=True)
    by_row = Categorical(which, [f"{place}, line {line}" for line in lines.tolist()])
    is_blank = ~lots.map(str.strip)
    numbers = (column.values()[first] for column in table.columns[:1] if not column.role)
    is_numbered = not is_blank.any() or any(is_serial(n) and n[0] < n[-1] for n in numbers)
    rows = np.arange(len(table)) + len(table) * is_blank
    return Categorical.join([lots, by_row]).take(rows).pruned(), is_numbered


def lots_of(packs: Packs, findings: Findings) -> Categorical:
    """Return every pack's lot. The packs must be in the order of weighing."""
    named = Categorical.of(spelt_alike(packs.lot.names)).take(packs.lot.codes)
    if all(name and not name.isdecimal() for name in named.names):
        return named
    codes, days = pd.factorize(packs.date.astype("M8[D]"))
    names = [*days.astype("M8[D]").astype(str).tolist(), *(str(file.place) for file in packs.files)]
    occasions = Categorical(np.where(codes < 0, len(days) + packs.source, codes), names)
    choices, choice = [occasions, named], named.map(bool).astype(int)
    if (restarting := _restarting(named, occasions, packs.product)).any():
        findings.guesses.add(RESTARTS)
        choices.append(occasions.paired(named.renamed(lambda number: f"#{number}")))
        choice[restarting] = 2
    return Categorical.join(choices).take(np.arange(len(packs)) + len(packs) * choice).renamed(str)


def in_order(lots: Categorical, dates: Array, may_order: bool) -> tuple[Categorical, bool]:
    """Number one product's lots in order, and tell whether that is a true order in time.

    `dates` must be in order. `may_order` is false where the lots' names are ours, not the user's.
    """
    which, codes = pd.factorize(lots.codes)
    first = np.searchsorted(np.maximum.accumulate(which), np.arange(len(codes)))
    names, starts = [lots.names[code] for code in codes.tolist()], dates[first]
    # Rows of one date have no order, so lots that start together go by name: L2, then L10.
    by_name = np.argsort(sorted(range(len(names)), key=lambda i: (len(names[i]), names[i])))
    order = np.lexsort((by_name, starts))
    ties = np.flatnonzero(~(starts[order][1:] > starts[order][:-1]))
    is_true = all(may_order and _counts_up(*(names[j] for j in order[i : i + 2])) for i in ties)
    if not is_true:
        order = np.lexsort((np.where(np.isnat(starts), first, by_name), starts))
    return Categorical(np.argsort(order)[which], [names[i] for i in order.tolist()]), is_true


def _restarting(named: Categorical, occasions: Categorical, products: Categorical) -> Array:
    """Find the packs whose lot numbers count up and fall back to the start, day after day."""
    numbers = named.map(lambda name: int(name) if name.isdecimal() and len(name) < 4 else -1, int)
    found = np.zeros(len(numbers), bool)
    if not np.isin(numbers, (0, 1)).any():
        return found
    seen = pd.DataFrame({"product": products.codes, "when": occasions.codes, "number": numbers})
    seen = seen[numbers >= 0].drop_duplicates().sort_values(["when", "number"])
    for product, own in seen.groupby("product"):
        steps, start = own["number"].diff(), own["number"].min()
        landings, by_one = own["number"][steps < 0] == start, steps[steps > 0] == 1
        rounds = (steps < 0).cumsum()[steps > 0].nunique()  # that count up at least once
        # Two lots that are weighed on alternate days are not numbered anew.
        counts_on = own["number"].nunique() > 2 or own["when"].duplicated().any()
        if rounds > 1 and counts_on and min(landings.mean(), by_one.mean()) >= MOSTLY:
            found |= (products.codes == product) & (numbers >= 0)
    return found


def _counts_up(one: str, other: str) -> bool:
    """Tell whether two names differ in one number only, and the second has the higher."""
    first, second = re.split(r"([0-9]+)", one), re.split(r"([0-9]+)", other)
    differ = [i for i, (a, b) in enumerate(zip(first, second, strict=False)) if a != b]
    is_one_number = len(first) == len(second) and len(differ) == 1 and differ[0] % 2 == 1
    return is_one_number and int(first[differ[0]]) < int(second[differ[0]])
