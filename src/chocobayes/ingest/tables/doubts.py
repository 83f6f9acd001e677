"""Ask about a table that could be read as it stands, but probably means something else."""

import re

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Floats
from chocobayes.ingest.cells.dates import is_date
from chocobayes.ingest.cells.numbers import is_words, rounding_of
from chocobayes.ingest.findings import Unreadable
from chocobayes.ingest.tables.claims import CONFIGURED, EVERYDAY, WIDE
from chocobayes.ingest.tables.fits import is_serial
from chocobayes.ingest.tables.suggestions import DIFFERENCES, are_differences, wide_cures
from chocobayes.ingest.tables.table import BESIDE, SAMPLE, Column, Table
from chocobayes.text import N_, fold, setting

ALIKE_WITHIN = 0.15  # of the weight beside it, for a number under no header to pass for a pack
PACKS_WITHIN = 5.0  # times it, under a header such as `weight 2`; a wrapper is lighter still
FEWEST_WORKED_OUT = 5  # rows; fewer fit a formula by chance
FINE_ENOUGH = 0.25  # rounding, in sds of the weights; coarser numbers fit one by chance too
WINDOWS = range(2, 11)  # of a moving average
COLUMNS_DIFFER = 10.0  # times more than the rows, in the mean squares of an analysis of variance
NO_LABEL = N_("The column {names} was not used as the label: it cannot be read as one amount.")
ONE_PACK_A_ROW = N_("Each row was read as one pack. If {names} counts packs, set columns.count.")
_AMOUNT = re.compile(r"\d ?(k?g|[mc]?l|oz|lb)\b", re.IGNORECASE)
_ROUNDED_CODE = re.compile(r"\d([.,]\d{1,8})?[eE]\+(1[1-9]|[2-9]\d)")


def ask_about_titles(table: Table, above_a_header: Array) -> None:
    """Ask about a name that stands alone in a row, as over the second of two stacked tables."""
    if table.having("product", "wide.products") or not (empty := table.weights[0].is_empty).any():
        return
    products = table.config.products.keys() - {table.config.product_named("")}
    alone = empty & (sum(~column.is_empty for column in table.columns) == 1)
    for row in np.flatnonzero(alone)[:SAMPLE]:
        column = next(column for column in table.columns if column.cells.at(row).strip())
        name, heads_a_table = column.cells.at(row), row in above_a_header
        is_among_dates = column.role == "measure_date" and not is_date(name)
        is_other = table.config.product_named(name) in products
        if is_other or (heads_a_table and is_among_dates):
            raise Unreadable(
                table.lines[row],
                f"'{name[:40]}' looks like a product's name among the "
                f"{'dates' if is_among_dates else 'packs'}. Make one table, with a single header "
                "row and a column called product that names each row's.",
            )
        if heads_a_table and is_words(name) and not column.role:
            text = N_("The tables in {names} were read as one product, whatever their titles.")
            table.findings.notice(text, [str(table.grid.place)])


def ask_about_columns(table: Table) -> None:
    """Raise Unreadable with a question if the columns seem to mean more than their roles say."""
    if are_differences(np.concatenate([column.sample_values() for column in table.weights])):
        raise table.question(DIFFERENCES)
    for column in table.having("lot", "product"):
        _ask_about_rounded_codes(table, column)
    is_settled = "label_weight" in table or "label_weight" in table.config.columns
    for column in table.having("") if not is_settled else ():
        if column.heading.means("label_weight") and any(map(_AMOUNT.search, column.sample().names)):
            table.findings.notice(NO_LABEL, [column.heading.text])
    if wide := table.having(*WIDE):
        _notice_lots_in_columns(table, wide)
    else:
        _ask_about_tally(table)
        if table.weights[0].claim != CONFIGURED:
            _ask_about_further_weights(table, table.weights[0])


def _ask_about_rounded_codes(table: Table, column: Column) -> None:
    if code := next(filter(_ROUNDED_CODE.fullmatch, column.cells.names), None):
        without = f" Or, to take each day as a lot, add {setting('columns', 'lot', [])}."
        raise Unreadable(
            table.lines[column.cells.map(code.__eq__).argmax()],
            f"a spreadsheet has rounded the {column.role} codes to {code}, so different ones look "
            "alike. Use the original export, or import that column as text."
            + (without if column.role == "lot" else ""),
        )


def _ask_about_tally(table: Table) -> None:
    if "count" in table or "count" in table.config.columns:
        return
    pieces = [column for column in table.having("ball_number") if column.claim == EVERYDAY]
    for column in (c for c in table.having("") + pieces if c.heading.means("count", "frequency")):
        signs, header = _signs_of_a_tally(table, column), [column.heading.text]
        if sum(signs) > 1 or (signs and column.heading.means("frequency")):
            raise table.question(
                f"this looks like a tally. If '{header[0]}' says how many packs had each weight, "
                f"add {setting('columns', 'count', header)} to config.yaml. If each row is one "
                f"pack, add {setting('columns', 'count', [])}."
            )
        if signs and signs[0] and not is_serial(column.sample_values()):
            table.findings.notice(ONE_PACK_A_ROW, header)


def _signs_of_a_tally(table: Table, column: Column) -> list[bool]:
    """A tally lists each weight once. Its counts vary, and its weights are in order and even."""
    groups = [c.sample().codes for c in table.having("product", "measure_date", "lot")]
    rows = np.column_stack([column.sample_values(), table.weights[0].sample_values(), *groups])
    rows = rows[~np.isnan(rows).any(axis=1)]
    counts, weights = rows[:, 0], rows[:, 1]
    steps = np.diff(weights)[~np.diff(rows[:, 2:], axis=0).any(axis=1)]  # within a group
    is_listed_once = len(np.unique(rows[:, 1:], axis=0)) == len(rows) <= 2 * len(steps)
    if not is_listed_once or counts.max(initial=0) < 2 or (np.diff(counts) == 1).all():
        return []
    is_in_order = len(steps) > 1 and abs(np.sign(steps).mean()) == 1
    gaps = np.diff(np.unique(weights))
    is_even = len(gaps) > (1 if is_in_order else 3) and np.ptp(gaps) < 1e-6
    # Pieces go with the weight, so they vary little.
    return [counts.max() >= 2 * counts.min(), is_in_order, is_even]


def _notice_lots_in_columns(table: Table, wide: list[Column]) -> None:
    values = np.column_stack([column.sample_values() for column in wide])
    values = values[~np.isnan(values).any(axis=1)]
    is_told = table.having("lot", "measure_date") or "column" in map(fold, table.config.compare_by)
    if wide[0].role == "wide.packs" and len(values) > 2 and not is_told:
        between = len(values) * values.mean(axis=0).var(ddof=1)
        rows = len(wide) * values.mean(axis=1).var(ddof=1)
        if between > COLUMNS_DIFFER * max(rows, values.var(axis=0, ddof=1).mean()):
            text = N_(
                "In {names}, each row was taken as a lot, but the columns differ far more than the "
                "rows. If each column is a lot, the intervals are too narrow: use wide.lots."
            )
            table.findings.notice(text, [str(table.grid.place)])


def _ask_about_further_weights(table: Table, own: Column) -> None:
    """More weights beside the weight column would otherwise be dropped in silence."""
    weights = own.sample_values()
    only_this = setting("columns", own.role, [own.heading.text])
    further = [
        column
        for column in table.having("")
        if column.heading.key
        and "°" not in column.heading.text
        and column.heading.stem in ("", own.heading.stem)
        and column.heading.unit in (None, own.heading.unit)
        and _holds_weights(column, own)
    ]
    if further and not _is_average(weights, further):
        headers = [c.heading.text for c in table.columns if c is own or c in further]
        raise table.question(
            f"{', '.join(map(repr, headers))} all hold weights. Are these {len(headers)} packs a "
            f"row, or one pack weighed {len(headers)} times? "
            f"{wide_cures(headers, 'packs', 'lots')} To read one column alone, add {only_this}."
        )
    for after in table.columns[table.columns.index(own) + 1 :][:1]:
        has_no_header = not after.heading.text and after.role in ("", BESIDE)
        if has_no_header and _holds_weights(after, own) and not _is_derived(after, weights):
            raise table.question(
                f"the column after '{own.heading.text}' seems to hold weights too, but has no "
                "header. If they are more packs, head the columns weight 1, weight 2 and so on. "
                f"If not, add {only_this} to config.yaml."
            )


def _holds_weights(column: Column, weights: Column) -> bool:
    values, ratios = column.sample_values(), column.ratios_to(weights)
    if np.array_equal(values, weights.sample_values(), equal_nan=True) or not (values > 0).any():
        return False
    if column.heading.stem:
        return bool(not len(ratios) or 1 / PACKS_WITHIN < np.median(ratios) < PACKS_WITHIN)
    # A side note, such as the mean, fills a cell or two. A target never varies.
    is_alike = 2 * (np.abs(ratios - 1) < ALIKE_WITHIN).sum() > len(values)
    return bool(is_alike and np.ptp(values[values > 0]))


def _is_derived(column: Column, weights: Floats) -> bool:
    """Tell whether it is the weights rounded, less a tare, or as a running or moving average."""
    rows = np.flatnonzero(~np.isnan(weights[: SAMPLE // 2]))  # a sample's first half has no gap
    own, beside = pd.Series(weights[rows]), pd.Series(column.sample_values()[rows])
    slack = min(map(rounding_of, beside.dropna()), default=0)
    formulas = [own]
    if slack < FINE_ENOUGH * own.std():
        formulas += [own + (beside - own).median(), own.expanding().mean()]
        formulas += [own.rolling(window).mean() for window in WINDOWS]
    errors = ((beside - formula).dropna().abs() for formula in formulas)
    return any(len(error) >= FEWEST_WORKED_OUT and error.max() <= slack for error in errors)


def _is_average(weights: Floats, further: list[Column]) -> bool:
    """Tell whether the weight is already the mean of the others, to a scale step or so."""
    errors = np.abs(np.mean([column.sample_values() for column in further], axis=0) - weights)
    whole = ~np.isnan(errors)
    if len(further) < 2 or whole.sum() < 2:
        return False
    return bool(errors[whole].max() <= min(map(rounding_of, weights[whole])))
