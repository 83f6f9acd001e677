"""Notice weights beside the weight column, which would otherwise be dropped in silence."""

import re

import numpy as np
import pandas as pd

from chocobayes.arrays import Floats
from chocobayes.ingest.findings import Findings
from chocobayes.ingest.tables.headers import Heading
from chocobayes.ingest.tables.numbers import rounding_of
from chocobayes.ingest.tables.table import SAMPLE, Column, Table
from chocobayes.text import as_yaml

ALIKE_WITHIN = 0.15  # of the weight beside it, for a number under no header to pass for a pack
PACKS_WITHIN = 5.0  # times it, under a header such as `weight 2`; a wrapper is lighter still
FEWEST_WORKED_OUT = 5  # rows; fewer fit a formula by chance
FINE_ENOUGH = 0.25  # rounding, in sds of the weights; coarser numbers fit one by chance too
WINDOWS = range(2, 11)  # of a moving average
_NUMBERING = re.compile(
    r"(?:no|nr)?\d+(?:st|nd|rd|th|回目|個目)?|first|second|third|fourth|fifth|[a-f]$|(?<=t)i+$"
)


def stem(title: Heading) -> str:
    """What `weight 2`, `Weight B` and `second weight` share with `weight`."""
    return _NUMBERING.sub("", title.key)


def refuse_further_weights(table: Table, findings: Findings) -> None:
    position = table.weights[0]
    role = next(role for role, i in table.roles.items() if i == position)
    if role in table.header.configured:
        return
    own = table.columns[position]
    free = [c for i, c in enumerate(table.columns) if table.is_free(i)]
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
