"""Decide what each column means.

A role goes to the column that the config names for it, or else to one with a standard header, or
else to one with an everyday word whose cells fit that role. Equal claims are put to the user.
"""

from itertools import groupby

import numpy as np

from chocobayes.config.units import NO_UNIT, unit_code, unit_named
from chocobayes.ingest.tables import claims
from chocobayes.ingest.tables.claims import CONFIGURED, EVERYDAY, WEIGHTS, WIDE
from chocobayes.ingest.tables.fits import FITS, LABEL_WITHIN, names_a_known_product
from chocobayes.ingest.tables.suggestions import wide_cures
from chocobayes.ingest.tables.table import Column, Table
from chocobayes.text import setting


def assign_roles(table: Table) -> None:
    """Set the role of each column that has one. Raises Unreadable where they cannot be told."""
    found = claims.claims_of([column.heading for column in table.columns], table.config)
    weights = [table.columns[c.position] for c in found if c.role in (*WEIGHTS, *WIDE)]
    _take_units_row(table, weights)
    clashes = {}
    for (strength, role), group in groupby(found, key=lambda c: (c.strength, c.role)):
        if role in table:
            continue
        ranks = {table.columns[claim.position]: claim.rank for claim in group}
        rivals = [
            column
            for column in ranks
            if not column.role
            # Where no other column can be the weight, its cells are read, and refused if need be.
            if strength < EVERYDAY or weights == [column] or FITS[role](column, table)
        ]
        if strength == EVERYDAY and role == "product":
            rivals.sort(key=lambda column: not names_a_known_product(column, table.config))
        best = [column for column in rivals if ranks[column] == ranks[rivals[0]]]
        if strength == EVERYDAY and role not in WEIGHTS:
            best = best[:1]
        if len(best) > 1 and role not in WIDE and (strength, role) != (CONFIGURED, "product"):
            clashes[role] = best
        for column in best:
            column.role, column.claim = role, strength
    if clashes:
        raise table.question(_clash(table, clashes))
    if len(table) and not table.weights:
        raise table.question("no column holds weights. Add one.")
    _settle_label(table)


def _take_units_row(table: Table, weights: list[Column]) -> None:
    """A row of units under the header gives each column its unit."""
    if len(table) and any(unit_named(column.cells.at(0)) for column in weights):
        for column in table.columns:
            column.unit = unit_code(column.heading.unit or unit_named(column.cells.at(0)))
        table.keep(np.arange(1, len(table)))


def _settle_label(table: Table) -> None:
    # `Poids net` is also what the label says. It is that where it stays put as the weights vary.
    both = table.having(*WEIGHTS)
    if len(both) == 2 and not (table.is_certain(*WEIGHTS) or both[1].heading.is_gross):
        net, weight = (len(column.sample().names) for column in both)
        if 2 * net <= weight and not table.having("box_weight", "label_weight"):
            both[0].role = "label_weight"
    # A `label` of 1.69 beside a `weight (oz)` of 1.72 is in ounces too.
    for label in table.having("label_weight") if len(table) else ():
        ratios = label.ratios_to(table.weights[0])
        is_near = len(ratios) and 1 / LABEL_WITHIN < np.median(ratios) < LABEL_WITHIN
        if is_near and label.claim == EVERYDAY and label.unit == NO_UNIT:
            label.unit = table.weights[0].unit


def _clash(table: Table, clashes: dict[str, list[Column]]) -> str:
    role, columns = max(clashes.items(), key=lambda clash: clash[0] in WEIGHTS)
    headers = [column.heading.text for column in columns]
    is_repeated = columns[0].heading[1:] == columns[1].heading[1:]
    first, second = map(table.columns.index, columns[:2])
    if role in WEIGHTS and is_repeated and second - first > 1:
        return (
            "there seem to be tables side by side. Put one table under the other, with a single "
            "header row. If they are of different products, add a column called product."
        )
    cause = f"the columns {' and '.join(map(repr, headers))} could each be the {role}. Rename one"
    if not is_repeated:
        cause += f", or choose in config.yaml, like {setting('columns', role, headers[:1])}"
    if role in WEIGHTS and len({column.heading.unit for column in columns}) == 1:
        return f"{cause}. {wide_cures(headers, 'packs', 'lots')}"
    if role == "product" and not is_repeated:
        return f"{cause}. If they name it together, add {setting('columns', role, headers)}."
    return f"{cause}."
