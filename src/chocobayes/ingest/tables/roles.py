"""Give each column its role, by its header and, where that could mislead, by its cells."""

from functools import reduce

import numpy as np

from chocobayes.arrays import Coded
from chocobayes.config.keys import Config
from chocobayes.ingest.findings import Findings
from chocobayes.ingest.tables.fitting_cells import LABEL_WITHIN, fits, names_a_known_product
from chocobayes.ingest.tables.header_words import CERTAIN
from chocobayes.ingest.tables.headers import WEIGHT_ROLES, heading
from chocobayes.ingest.tables.table import NO_UNIT, Column, Table
from chocobayes.text import as_yaml


def assign_roles(table: Table, config: Config, findings: Findings) -> bool:
    """False where they cannot be told apart."""
    header = table.header
    clashes = {role: found for role, found in header.certain.items() if len(found) > 1}
    table.roles = {role: found[0] for role, found in header.certain.items()}
    if "product" in header.configured and "product" in clashes:
        _join_as_product(table, clashes.pop("product"))
    for role in CERTAIN:
        free = [i for i in header.possible.get(role, []) if table.is_free(i)]
        if fitting := [i for i in free if fits(role, table.columns[i], table, config)]:
            table.roles[role] = _best(role, fitting, table, config)
            key = table[role].heading.key
            twins = [i for i in fitting if table.columns[i].heading.key == key]
            if role in WEIGHT_ROLES and len(twins) > 1:
                clashes[role] = twins
    _untangle_weights(table)
    _share_unit_with_label(table)
    if "ball_number" in table and _goes_on_counting(table["ball_number"], findings):
        del table.roles["ball_number"]
    for role, found in clashes.items():
        findings.refuse(table.place, table.header_line, _clash(role, found, table))
    return not clashes


def _goes_on_counting(column: Column, findings: Findings) -> bool:
    """A short file's 13, 14, 15 are no pieces, if that column counted the rows of the last file."""
    counted_before = findings.readings and column.heading.text in findings.readings[-1].unused
    return bool(counted_before) and bool((np.diff(column.sample_values()) == 1).all())


def _best(role: str, fitting: list[int], table: Table, config: Config) -> int:
    if role == "product":
        return max(fitting, key=lambda i: names_a_known_product(table.columns[i], config))
    return fitting[0]


def _untangle_weights(table: Table) -> None:
    """`Poids net` is also what the label says. It is that where it stays put as weights vary."""
    if table.header.is_certain or "box_weight" in table or "label_weight" in table:
        return
    if "net_weight" in table and "weight" in table and not table["weight"].heading.is_gross:
        net, weight = (len(table[role].sample().names) for role in WEIGHT_ROLES)
        if 2 * net <= weight:
            table.roles["label_weight"] = table.roles.pop("net_weight")


def _share_unit_with_label(table: Table) -> None:
    """A `label` of 1.69 beside a `weight (oz)` of 1.72 is in ounces too."""
    if "label_weight" not in table or "label_weight" in table.header.certain:
        return
    label, weights = table["label_weight"], table.weight_column
    labels, readings = label.sample_values(), weights.sample_values()
    both = (labels > 0) & (readings > 0)
    if label.unit == NO_UNIT and both.any():
        ratio = np.median(labels[both] / readings[both])
        label.unit = weights.unit if 1 / LABEL_WITHIN < ratio < LABEL_WITHIN else NO_UNIT


def _join_as_product(table: Table, positions: list[int]) -> None:
    """Several columns that the config names as the product, such as a flavour and a size."""
    names = reduce(Coded.paired, (table.columns[i].cells for i in positions))
    table.spent |= dict.fromkeys(positions, "product")
    table.add("product", Column(heading(""), names))


def _clash(role: str, positions: list[int], table: Table) -> str:
    headers = [table.columns[i].heading.text for i in positions]
    cause = (
        f"the columns {' and '.join(map(repr, headers))} could each be the {role}. Rename one, or "
        f"choose in config.yaml, like 'columns: {{{role}: {as_yaml(headers[:1])}}}'."
    )
    if role in WEIGHT_ROLES and len({table.columns[i].heading.unit for i in positions}) == 1:
        return f"{cause} If each holds other packs, add 'wide: {{packs: {as_yaml(headers)}}}'."
    if role == "product" and len(set(headers)) > 1:
        return f"{cause} If they name it together, list them all there."
    return cause
