"""Rows of a table that are not packs: units, totals, and the header again."""

import re
from itertools import compress
from operator import not_
from typing import NamedTuple

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Coded, Floats
from chocobayes.config.keys import Config
from chocobayes.config.units import unit_named
from chocobayes.ingest.findings import Findings
from chocobayes.ingest.tables.headers import heading
from chocobayes.ingest.tables.numbers import rounding_of
from chocobayes.ingest.tables.table import NO_UNIT, Table, unit_code
from chocobayes.text import N_, fold

_TOTAL = "(?:sub ?-?|sous-)?totals?|集計"
_SUM = f"{_TOTAL}|sum|summe|zwischensumme|gesamt(?:summe|ergebnis)?|ergebnis|somme|totale|totaal"
_SUM += "|suma|合計|小計|総計"
_MEAN = "average|avg|mean|(?:gesamt)?mittelwert|durchschnitt|moyenne|promedio|(?:全体の|総)?平均値?"
_SD = r"st\.? ?devp?|std(?:\.? ?dev)?|standard deviation|標準偏差"
_PLAIN = f"{_SUM}|{_MEAN}|median|{_SD}"
# These may as well be a person or a shop, so alone they count only where they stand once.
_SHORT = "min|max|minimum|maximum|count|sd|range|label|nominal|計|最大値?|最小値?"
_ALSO_REMARKS = ("range", "label", "nominal")
_WORDS = f"{_PLAIN}|{_SHORT}|varp?|media|anzahl|個数"  # that may follow a name
_COMPARES = re.compile(r"\b(?:above|below|about|around|near|over|under|than|roughly|looks|is)\b")
_ALONE = re.compile(rf"(?:(?P<plain>{_PLAIN})|{_SHORT})(?: weight)?[:.]?")
# `A Average`, as Excel writes it, or `Total for A`
_AFTER_A_NAME = re.compile(
    rf"(?P<name>.+?)(?: |(?=[\u4e00-\u9fff]))(?P<word>{_WORDS})(?: weight)?[:.]?"
)
_BEFORE_A_NAME = re.compile(rf"(?P<word>{_PLAIN}):? (?:(?:of|for|de) )?(?P<name>.+)")
_ANY = re.compile(_WORDS)
_NUMBER_DATE_OR_ID = re.compile(r"\d.*\d|[!-/:-~]*\d[!-~]*")
_OF_ALL = ("grand", "overall", "general", "général", "générale")
STALE_WITHIN = 0.2  # of the sum, for a total that was typed in before some packs were corrected
TOTAL_AT_LEAST = 1.5  # times a usual pack
LONGEST = 80  # characters in such a cell


class _Caption(NamedTuple):
    """A cell that reads like a summary's."""

    name: str  # of what is summed up; may be empty
    word: str
    is_plain: bool  # whether the word can mean nothing else


def take_units_row(table: Table) -> None:
    """A row of units under the header gives each column its unit."""
    if len(table.lines):
        units = [unit_code(unit_named(column.cells.at(0))) for column in table.columns]
        if any(units[i] != NO_UNIT for i in table.weights):
            for column, unit in zip(table.columns, units, strict=True):
                column.unit = unit if column.unit == NO_UNIT else column.unit
            table.keep(np.arange(1, len(table.lines)))


def drop_repeated_headers(table: Table, findings: Findings) -> None:
    weights = table.weight_column
    title = weights.heading

    def is_title(cell: str) -> bool:
        if _NUMBER_DATE_OR_ID.fullmatch(cell):
            return cell == title.text and not cell.isdigit()
        return not cell[:1].isdigit() and heading(cell).key == title.key

    again = weights.cells.map(is_title)
    for row in np.flatnonzero(again):
        line = int(table.lines[row])
        if all(heading(c.cells.at(row))[1:] == c.heading[1:] for c in table.columns):
            findings.skip(table.place, line, N_("the header again"))
        else:
            findings.refuse(table.place, line, "a second table starts here. Give it its own file.")
            again[row:] = True
            break
    table.keep(~again)


def drop_summary_rows(table: Table, config: Config, findings: Findings) -> None:
    summary = np.zeros(len(table.lines), bool)
    names_nothing = _names_nothing(table)
    for i, column in enumerate(table.columns):
        is_remark = i > 0 and table.is_free(i)
        if is_remark and not names_nothing.any():
            continue
        if captions := _captions(column.cells, is_remark, config):
            summary |= _summaries(table, i, captions) & (names_nothing if is_remark else True)
    findings.skip_each(
        table.place, table.lines[summary].tolist(), N_("a total or an average, not a pack")
    )
    table.keep(~summary)


def _captions(cells: Coded, is_remark: bool, config: Config) -> dict[int, _Caption]:
    """By code. A product that the config names is never one."""
    found: dict[int, _Caption] = {}
    wordy = map(not_, map(_NUMBER_DATE_OR_ID.fullmatch, cells.names))
    for code, cell in compress(enumerate(cells.names), wordy):
        text = " ".join(cell[:LONGEST].casefold().split())
        if not _ANY.search(text) or fold(cell) in config.product_names:
            continue
        if _COMPARES.search(text) or (is_remark and text in _ALSO_REMARKS):
            continue
        if alone := _ALONE.fullmatch(text):
            found[code] = _Caption("", text, bool(alone["plain"]))
        elif match := _AFTER_A_NAME.fullmatch(text) or _BEFORE_A_NAME.fullmatch(text):
            is_plain = bool(re.fullmatch(_PLAIN, match["word"]))
            found[code] = _Caption(fold(match["name"]), match["word"], is_plain)
    return found


def _summaries(table: Table, position: int, captions: dict[int, _Caption]) -> Array:
    """Which of the rows with a caption are summaries: `Creamy Total` may also be a product."""
    cells = table.columns[position].cells
    is_product = table.roles.get("product") == position
    counts = np.bincount(cells.codes, minlength=len(cells.names))
    # A summary never stands twice in a row, and a product's or a shop's name mostly does.
    twice_running = set(np.unique(cells.codes[1:][np.diff(cells.codes) == 0]).tolist())
    folded = cells.renamed(fold)
    names = set(folded.names)
    with_grand = {caption.word for caption in captions.values() if caption.name in _OF_ALL}

    def verdict(code: int, name: str, word: str, is_plain: bool) -> bool | None:
        """None where only the number beside it can tell."""
        if not name and not is_plain:
            return bool(counts[code] == 1)
        if not name:
            return None if is_product and code in twice_running else True
        if name in _OF_ALL or (name in names and word in with_grand):
            return True
        if code in twice_running or not (is_plain or name in names):
            return False
        return True if is_plain and name in names and not is_product else None

    verdicts = {code: verdict(code, *caption) for code, caption in captions.items()}
    is_candidate = np.isin(cells.codes, [c for c, found in verdicts.items() if found is not False])
    if unsure := [code for code, found in verdicts.items() if found is None]:
        weights = table.weight_column.values()
        sums = _Sums(np.where(is_candidate, np.nan, weights), folded)
        rows = np.flatnonzero(np.isin(cells.codes, unsure) & ~np.isnan(weights))
        codes = cells.codes[rows].tolist()
        failed = {
            code
            for row, code in zip(rows.tolist(), codes, strict=True)
            if not sums.explain(weights[row], row, captions[code], is_product)
        }
        is_candidate &= ~np.isin(cells.codes, list(failed))
    return is_candidate


class _Sums:
    """The packs that a summary may be of. `weights` are NaN in the rows that are no packs."""

    def __init__(self, weights: Floats, names: Coded) -> None:
        self._rows = np.flatnonzero(~np.isnan(weights))
        self._weights = weights[self._rows]
        self._heavy = TOTAL_AT_LEAST * np.median(self._weights) if len(self._rows) else np.inf
        self._totals = np.r_[0, self._weights.cumsum()]
        self._run_starts = np.flatnonzero(np.diff(self._rows, prepend=-2) > 1)
        self._by_name = pd.Series(self._weights).groupby(names.codes[self._rows]).indices
        self._codes = {name: code for code, name in enumerate(names.names)}

    def explain(self, number: float, row: int, caption: _Caption, may_be_product: bool) -> bool:
        """Whether it is that statistic of the packs just above, all above, or those it names."""
        if re.fullmatch(_SUM, caption.word) and not may_be_product and number > self._heavy:
            return True
        if not (above := int(np.searchsorted(self._rows, row))):
            return False
        start = self._run_starts[np.searchsorted(self._run_starts, above) - 1]
        named = self._weights[self._by_name.get(self._codes.get(caption.name), [])]
        is_total = len(named) > 1 and re.fullmatch(_TOTAL, caption.word)
        if is_total and abs(number - named.sum()) < STALE_WITHIN * named.sum():
            return True
        is_mean = re.fullmatch(_MEAN, caption.word)
        statistics = [self._totals[above] / above if is_mean else self._totals[above]]
        for packs in (self._weights[start:above], named):
            statistics += _statistics(packs, caption.word)
        return any(abs(number - statistic) <= rounding_of(number) for statistic in statistics)


def _statistics(packs: Floats, word: str) -> list[float]:
    """Those that the word may stand for."""
    if len(packs) < 2 or re.fullmatch(_SUM, word):
        return [packs.sum()]
    if re.fullmatch(_MEAN, word):
        return [packs.mean()]
    spreads = [packs.std(), packs.std(ddof=1)]
    if re.fullmatch(_SD, word):
        return spreads
    return [
        packs.sum(),
        packs.mean(),
        np.median(packs),
        packs.min(),
        packs.max(),
        len(packs),
        *spreads,
    ]


def _names_nothing(table: Table) -> Array:
    """Rows with no product and no date: one that has them is a pack, whatever its remarks say."""
    empty = np.ones(len(table.lines), bool)
    for role in ("product", "measure_date"):
        if role in table and empty.any():
            empty &= table[role].is_empty
    return empty
