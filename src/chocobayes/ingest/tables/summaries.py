"""Find the rows that sum up other rows.

A row is a summary if one of its cells names a statistic and its weight is that statistic of other
packs. Where the number is out of date, the row must be unlike a pack's in some other way, since
Max may be a person and Total a shop.
"""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from itertools import compress
from operator import not_
from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Array, Floats, positions_of_each
from chocobayes.ingest.cells.numbers import is_words, rounding_of, value_in
from chocobayes.ingest.tables.table import BESIDE, Column, Table
from chocobayes.text import fold, is_blank

WORDS = {
    "sum": "(?:sub ?-?|sous-)?totals?|集計|sum|summe|zwischensumme|gesamt(?:summe|ergebnis)?"
    "|ergebnis|somme|totale|totaal|suma|合計|小計|総計",
    "mean": "average|avg|mean|(?:gesamt)?mittelwert|durchschnitt|moyenne|promedio|median"
    "|(?<= )media|(?:全体の|総)?平均値?",
    "sd": r"st\.? ?devp?|std(?:\.? ?dev)?|standard deviation|標準偏差",
    # These may follow a name only if that name stands in the same column.
    "min": "min|minimum|最小値?",
    "max": "max|maximum|最大値?",
    "other": "count|sd|range|計|varp?|anzahl|個数",
    "label": "label|nominal",
}
STATISTICS: dict[str, list[Callable[[Floats], float]]] = {
    "sum": [np.sum],
    "mean": [np.mean, np.median],
    "sd": [np.std, lambda packs: packs.std(ddof=1)],
    "min": [np.min],
    "max": [np.max],
    "other": [len, np.sum, np.mean, np.ptp, np.var, lambda packs: packs.var(ddof=1)],
    "label": [],
}
STALE_WITHIN = 0.2  # of the sum, for a total that was typed in before some packs were corrected
LIKE_A_PACK = 1.25  # a number may be a pack if another pack is within so many times of it
TOTAL_AT_LEAST = 1.8  # times the first pack, for a row with no caption
LONGEST = 80  # characters in a caption
_ANY = "|".join(f"(?P<{kind}>{words})" for kind, words in WORDS.items())
# `Total` or `A Average`, as Excel writes it; and `Total for A`
_WORD_LAST = re.compile(rf"(?:(?P<name>.+?)(?: |(?=[\u4e00-\u9fff])))??(?:{_ANY})(?: weight)?[:.]?")
_WORD_FIRST = re.compile(rf"(?:{_ANY}):? (?:(?:of|for|de) )?(?P<name>.+)")
_MENTION = re.compile("|".join(WORDS.values()))
_COMPARES = re.compile(r"\b(?:above|below|about|around|near|over|under|than|roughly|looks|is)\b")
_NUMBER_DATE_OR_ID = re.compile(r"\d.*\d|[!-/:-~]*\d[!-~]*")
_OF_ALL = ("", "grand", "overall", "general", "général", "générale")


class _Caption(NamedTuple):
    """A cell that reads like a summary's."""

    rows: Array  # in which it stands
    statistic: str  # a key of WORDS
    named: Array  # the rows that hold the name of what it sums up
    is_plain: bool  # whether it is just the word, or the word with a name from its column
    is_remark: bool  # whether it stands in a spare column, where `average` may be an opinion


def find_summaries(table: Table) -> Array:
    """Return a mask of the summary rows, and refuse a last row that is a total with no caption."""
    summary = np.zeros(len(table), bool)
    columns = [column for column in table.columns if column.role != BESIDE]
    if captions := [caption for column in columns for caption in _captions(column, table)]:
        weights = table.first_weights()
        packs = weights.copy()
        packs[np.concatenate([caption.rows for caption in captions])] = np.nan
        rows = np.flatnonzero(~np.isnan(packs))
        runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1)  # of packs, with no gap
        ends, everything = [run[-1] for run in runs if len(run)], packs[rows]
        # Below the last pack, a row is no pack if it lacks a cell or a number that all packs have.
        is_below = np.arange(len(table)) > rows.max(initial=-1)
        masks = (column.cells.map(test) for column in columns for test in (is_blank, is_words))
        is_odd = is_below & np.any([mask & ~mask[rows].any() for mask in masks], axis=0)
        for caption in captions:
            above = (runs[i - 1] if (i := bisect(ends, row)) else rows[:0] for row in caption.rows)
            named = packs[caption.named][~np.isnan(packs[caption.named])]
            # A cell is a caption in all its rows or in none: Max may once have the heaviest pack.
            summary[caption.rows] |= all(
                (caption.is_plain and is_odd[row] and len(rows))
                or _sums_up(weights[row], caption, packs[run], named, everything)
                for row, run in zip(caption.rows, above, strict=True)
            )
        summary |= np.logical_or.accumulate(summary & is_below) & ~np.isnan(weights)
    _refuse_bare_total(table, summary)
    return summary


def _captions(column: Column, table: Table) -> Iterator[_Caption]:
    """Yield the cells of a column that read like a summary's caption.

    A product that the config names is no caption, nor is a remark beside a product or a date.
    """
    cells, is_remark = column.cells, not column.role and column is not table.columns[0]
    may_be = np.ones(len(table), bool)
    for other in table.having("product", "measure_date") if is_remark else ():
        may_be &= may_be.any() and other.is_empty
    matches = {}
    wordy = map(not_, map(_NUMBER_DATE_OR_ID.fullmatch, cells.names))
    for cell in compress(cells.names, wordy) if may_be.any() else ():
        text = " ".join(cell[:LONGEST].casefold().split())
        if _MENTION.search(text) and not _COMPARES.search(text):
            matches[fold(cell)] = _WORD_LAST.fullmatch(text) or _WORD_FIRST.fullmatch(text)
    if not any(matches.values()):
        return
    codes, names = cells.renamed(fold)
    rows_of = dict(zip(names, positions_of_each(codes), strict=True))
    for cell, match in matches.items():
        rows = rows_of[cell][may_be[rows_of[cell]]]
        if not match or not len(rows) or cell in table.config.product_names:
            continue
        statistic, name = next(kind for kind in WORDS if match[kind]), fold(match["name"] or "")
        is_known = name in _OF_ALL or (name in rows_of and match.re is _WORD_LAST)
        # A summary seldom stands twice in a row, and a product's or a shop's name mostly does.
        is_single = not (np.diff(rows) == 1).any()
        if (is_known or statistic in ("sum", "mean", "sd")) and (is_single or not name):
            is_plain = name in _OF_ALL or (name in rows_of and column.role != "product")
            named = rows_of.get(name, rows[:0]) if name else rows[:0]
            yield _Caption(rows, statistic, named, is_plain and is_single, is_remark)


def _sums_up(number: float, caption: _Caption, above: Floats, named: Floats, packs: Floats) -> bool:
    """Tell whether a number is a statistic of the packs just above, those named, or all."""
    statistic, is_plain = caption.statistic, caption.is_plain
    if np.isnan(number) or (is_plain and statistic in ("mean", "label") and not caption.is_remark):
        return True
    if statistic == "sum" and len(named) > 1 and abs(number / named.sum() - 1) < STALE_WITHIN:
        return True
    is_also_a_name = statistic in ("min", "max")
    slack = 0 if is_also_a_name else rounding_of(number)
    for these in (these for these in (above, named, packs) if len(these) > (statistic != "sum")):
        if any(abs(number - function(these)) <= slack for function in STATISTICS[statistic]):
            return True
    is_like_a_pack = (packs < number * LIKE_A_PACK) & (number < packs * LIKE_A_PACK)
    return is_plain and not is_also_a_name and len(packs) > 0 and not is_like_a_pack.any()


def _refuse_bare_total(table: Table, summary: Array) -> None:
    rows = np.flatnonzero(~summary & ~table.weights[0].is_empty)
    cells = table.weights[0].cells.take(rows)
    if len(rows) > 2 and value_in(cells.at(-1)) > TOTAL_AT_LEAST * value_in(cells.at(0)):
        *above, last = cells.map(value_in, float)
        is_named = table.texts("product").at(rows[-1]).strip()
        if np.isclose(last, np.nansum(above), 1e-9) and not is_named:
            cause = "this weight is the sum of those above. Delete the row, or write Total in it."
            table.findings.refuse(table.grid.place, table.lines[rows[-1]], cause)
