"""Sheets with several packs in a row: reading them, and noticing them."""

import re

import numpy as np
import pandas as pd

from chocobayes.arrays import Coded, Floats
from chocobayes.reading.findings import Findings
from chocobayes.reading.headers import Heading, heading
from chocobayes.reading.numbers import rounding_of
from chocobayes.reading.table import NO_UNIT, SAMPLE, Column, Table
from chocobayes.text import as_yaml
from chocobayes.units import unit_named

ALIKE_WITHIN = 0.15  # of the weight beside it, for a number under no header to pass for a pack
PACKS_WITHIN = 5.0  # times it, under a header such as `weight 2`; a wrapper is lighter still
FEWEST_WORKED_OUT = 5  # rows; fewer fit a formula by chance
FINE_ENOUGH = 0.25  # rounding, in sds of the weights; coarser numbers fit one by chance too
WINDOWS = range(2, 11)  # of a moving average
_NUMBERING = re.compile(
    r"(?:no|nr)?\d+(?:st|nd|rd|th|回目|個目)?|first|second|third|fourth|fifth|[a-f]$|(?<=t)i+$"
)
_LAST_BRACKET = re.compile(r"\s*[(\[（]([^(\[（]*)[)\]）]$")


def lengthen(table: Table) -> None:
    """Make a row of each filled cell in the wide columns."""
    wide, role = table.header.wide, table.header.wide_role
    columns = [table.columns[i] for i in wide]
    filled = np.column_stack([~column.is_empty for column in columns])
    filled[:, 0] |= ~filled.any(axis=1)  # so that a row with no weight at all is listed as skipped
    rows, which = np.nonzero(filled)
    cells = Coded.join([column.cells for column in columns]).take(which * len(table.lines) + rows)
    units = np.array([_unit_of(column, role) for column in columns], np.int8)[which]
    table.spent |= dict.fromkeys(wide, f"wide {role}")
    for column in columns:
        column.cells = Coded.repeat("", len(table.lines))
    table.keep(rows)
    table.add("weight", Column(heading(""), cells.pruned(), units))
    headers = Coded(which, [_without_unit(name) for name in wide.values()])
    if role == "product":
        table.add("product", Column(heading(""), _after_own_names(table, headers)))
    else:
        table.columns.append(Column(heading("column"), headers))
        _make_rows_lots(table)


def _unit_of(column: Column, role: str) -> int:
    """`Bar 1.69 oz` is a product's name, and says nothing of the scale."""
    is_size = role == "product" and re.search(r"\d ?[^\W\d]+\W*$", column.heading.text)
    return NO_UNIT if is_size and column.heading.unit else int(column.unit)


def _without_unit(name: str) -> str:
    bracket = _LAST_BRACKET.search(name)
    return name[: bracket.start()] if bracket and unit_named(bracket[1]) else name


def _after_own_names(table: Table, headers: Coded) -> Coded:
    """Where rows also name a product, such as a brand, the two make up the name."""
    if "product" not in table:
        return headers
    table.spent[table.roles["product"]] = "product"
    return table["product"].cells.paired(headers)


def _make_rows_lots(table: Table) -> None:
    lines, which = np.unique(table.lines, return_inverse=True)
    lots = Coded(which, [f"{table.place}, line {line}" for line in lines.tolist()])
    if "lot" in table:
        rows = np.arange(len(which))
        lots = Coded.join([table["lot"].cells, lots]).take(rows + len(rows) * table["lot"].is_empty)
        table.spent[table.roles["lot"]] = "lot"
    table.add("lot", Column(heading(""), lots.pruned()))


def stem(title: Heading) -> str:
    """What `weight 2`, `Weight B` and `second weight` share with `weight`."""
    return _NUMBERING.sub("", title.key)


def refuse_further_weights(table: Table, findings: Findings) -> None:
    """Numbers beside the weights that are weights too would otherwise be dropped in silence."""
    position = table.weights[0]
    role = next(role for role, i in table.roles.items() if i == position)
    if role in table.header.configured:
        return
    own = table.columns[position]
    free = [c for i, c in enumerate(table.columns) if i not in table.roles.values()]
    numbered = [
        column
        for column in free
        if column.heading.key
        and "°" not in column.heading.text
        and stem(column.heading) in ("", stem(own.heading))
        and column.heading.unit in (None, own.heading.unit)
    ]
    neighbour = [*table.columns, table.beside][position + 1]
    neighbour = None if not neighbour or neighbour.heading.text else neighbour
    if not numbered and not neighbour:
        return
    weights = own.sample_values()
    further = [c for c in numbered if _holds_weights(c, weights, stem(c.heading) != "")]
    only_this = f"'columns: {{{role}: {as_yaml([own.heading.text])}}}'"
    if further and not _is_average(weights, further):
        headers = [c.heading.text for c in table.columns if c is own or c in further]
        findings.refuse(
            table.place,
            table.header_line,
            f"{', '.join(map(repr, headers))} all hold weights. Are these {len(headers)} packs a "
            f"row, or one pack weighed {len(headers)} times? For {len(headers)} packs, add "
            f"'wide: {{packs: {as_yaml(headers)}}}' to config.yaml. For one, add {only_this}, "
            "which reads that column alone.",
        )
    elif (
        neighbour
        and _holds_weights(neighbour, weights, False)
        and not _is_worked_out(neighbour.sample_values(), weights)
    ):
        findings.refuse(
            table.place,
            table.header_line,
            f"the column after '{own.heading.text}' seems to hold weights too, but has no header. "
            "If they are more packs, give each column a header and list them all in config.yaml, "
            f"like 'wide: {{packs: [weight 1, weight 2]}}'. If not, add {only_this}.",
        )


def _holds_weights(column: Column, weights: Floats, by_its_header: bool) -> bool:
    values = column.sample_values()
    both = (values > 0) & (weights > 0)
    if np.array_equal(values, weights, equal_nan=True):
        return False
    if by_its_header:
        ratios = values[both] / weights[both]
        is_other_thing = both.any() and not 1 / PACKS_WITHIN < np.median(ratios) < PACKS_WITHIN
        return bool((values > 0).any()) and not is_other_thing
    alike = np.abs(values[both] / weights[both] - 1) < ALIKE_WITHIN
    # A side note, such as the mean, fills a cell or two. A target never varies.
    return 2 * alike.sum() > len(weights) and len(np.unique(values[both])) > 1


def _is_worked_out(values: Floats, weights: Floats) -> bool:
    """Whether they are the weights rounded, less a tare, or as a running or moving average."""
    rows = np.flatnonzero(~np.isnan(weights[: SAMPLE // 2]))  # a sample's first half has no gap
    own, beside = pd.Series(weights[rows]), pd.Series(values[rows])
    slack = min(map(rounding_of, beside.dropna()), default=0)
    formulas = [own]
    if slack < FINE_ENOUGH * own.std():
        formulas += [own + (beside - own).median(), own.expanding().mean()]
        formulas += [own.rolling(window).mean() for window in WINDOWS]
    errors = ((beside - formula).dropna().abs() for formula in formulas)
    return any(len(error) >= FEWEST_WORKED_OUT and error.max() <= slack for error in errors)


def _is_average(weights: Floats, further: list[Column]) -> bool:
    """Whether the weight is already the mean of the others, to a scale step or so."""
    values = np.column_stack([column.sample_values() for column in further])
    whole = ~np.isnan(values).any(axis=1) & ~np.isnan(weights)
    if len(further) < 2 or whole.sum() < 2:
        return False
    slack = min(map(rounding_of, weights[whole]))
    return bool((np.abs(values.mean(axis=1) - weights)[whole] <= slack).all())
