"""Read the columns that the config names: the groups of `compare_by`, and the rates."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Categorical
from chocobayes.config.keys import Config
from chocobayes.ingest import limits
from chocobayes.ingest.cells.headings import column_key, heading
from chocobayes.ingest.findings import MOST_KEPT, Findings
from chocobayes.ingest.overview import CountedPacks
from chocobayes.ingest.packs.packs import Packs
from chocobayes.ingest.tables.claims import claims_of
from chocobayes.text import fold, is_blank, natural_order, spelt_alike

PERIODS = {"month": "%Y-%m", "week": "%G-W%V", "year": "%Y"}
YES = {"yes", "y", "true", "1", "x", "ja", "oui", "sí", "si", "はい", "あり", "○", "✓"}
NO = {"no", "n", "false", "0", "nein", "non", "いいえ", "なし", "×"}


class _BadColumn(LookupError):
    """A column that the config names is missing or cannot be used. The argument is the cause."""


def groups_in(frame: pd.DataFrame, findings: Findings) -> dict[str, Categorical]:
    """Return each pack's group under each column of `compare_by`, with -1 for a blank."""
    groups = {}
    for name in findings.config.compare_by:
        try:
            groups[name] = _groups(frame, name, findings.config)
        except _BadColumn as error:
            findings.refuse_setting(("compare_by",), f"{error}. Correct the name, or remove it.")
    findings.notice_idle(f"compare_by: {name}" for name in groups if len(groups[name].names) < 2)
    return groups


def periods_among(groups: dict[str, Categorical]) -> tuple[str, ...]:
    """Return the names of the compared columns that are months, weeks or years."""
    return tuple(name for name in groups if fold(name) in PERIODS)


def rates_in(
    frame: pd.DataFrame,
    packs: Packs,
    lots: Categorical,
    groups: dict[str, Categorical],
    findings: Findings,
) -> Iterator[tuple[str, tuple[Array, CountedPacks]]]:
    """Yield each rate's name, with the packs that it counts and whether each is a hit."""
    for name, rate in findings.config.rates.items():
        try:
            cells, hits = _matching(frame, rate.column, rate.equals, findings.config)
            unless = {c: _matching(frame, c, v, findings.config) for c, v in rate.unless.items()}
        except _BadColumn as error:
            if not rate.optional:
                findings.refuse_setting(("rates", name), f"{error}. Correct or remove it.")
            continue
        rows = cells.map(hits.__contains__) | ~cells.map(is_blank)
        blank, left_out = int((~rows).sum()), {}
        for column, (other, values) in unless.items():
            out = rows & other.map(values.__contains__)
            rows, left_out[column] = rows & ~out, int(out.sum())
        findings.notice_idle(f"rates.{name}.unless.{c}" for c in unless if not left_out[c])
        is_neither = rows & ~cells.map((YES | NO).__contains__) & (hits in (YES, NO))
        for row in np.flatnonzero(is_neither)[:MOST_KEPT]:
            cause = f"{rate.column}: '{cells.at(row)[:40]}' is neither yes nor no. Correct it, or "
            cause += "list what counts as a hit under the rate's 'equals' in config.yaml."
            findings.refuse(packs.place(row), packs.line[row], cause)
        pairs = lots.codes[rows].astype(np.int64) * limits.PRODUCTS + packs.product.codes[rows]
        found, codes = np.unique(pairs, return_inverse=True)
        names = [lots.names[lot] for lot in (found // limits.PRODUCTS).tolist()]
        own_lots = Categorical(codes, names)
        by = {c: values.take(rows) for c, values in groups.items() if fold(c) != fold(rate.column)}
        counted = CountedPacks(own_lots, by, blank, left_out, periods_among(by))
        yield name, (cells.map(hits.__contains__)[rows], counted)


def _groups(frame: pd.DataFrame, name: str, config: Config) -> Categorical:
    """Groups are in natural order, and periods in order of time."""
    is_period = fold(name) in PERIODS and frame["measure_date"].notna().any()
    try:
        cells = _cells_of(_column_named(frame, name, config))
    except _BadColumn:
        if not is_period:
            raise
        codes, days = pd.factorize(frame["measure_date"].dt.floor("D"))
        cells = Categorical.of([*days.strftime(PERIODS[fold(name)]), ""]).take(codes)
    limit = limits.PERIODS if is_period else limits.GROUPS
    most = limit * limits.SPELLINGS  # so that a million ids are refused at once
    names = spelt_alike(cells.names[:most])
    values = sorted(set(names) - {""}, key=names.index if is_period else natural_order)
    if len(values) > limit or len(cells.names) > most:
        advice = "set 'since' and 'until'" if is_period else "take one that many packs share"
        raise _BadColumn(f"'{name}' has more than {limit} different values, so {advice}")
    code_of = {value: code for code, value in enumerate(values)}
    return Categorical(np.array([code_of.get(n, -1) for n in names], np.int32)[cells.codes], values)


def _matching(
    frame: pd.DataFrame, name: str, values: list[str], config: Config
) -> tuple[Categorical, set[str]]:
    """Return a column's folded cells, and the spellings that match these values."""
    column, wanted = _column_named(frame, name, config), set(map(fold, values))
    if column.name == "product":
        wanted = {fold(config.product_names.get(value, value)) for value in wanted}
    elif wanted <= {"yes", "true"} or wanted <= {"no", "false"}:
        wanted = YES if wanted <= YES else NO
    return _cells_of(column).renamed(fold), wanted


def _column_named(packs: pd.DataFrame, name: str, config: Config) -> pd.Series:
    """Find a column by the user's own header, or by ours for the same thing."""
    keys = {column_key(header): header for header in packs.columns}
    roles = [claim.role for claim in claims_of([heading(name)], config)]
    for key in (f"{name} (yours)", name, *roles):
        if key in packs.columns or column_key(key) in keys:
            return packs[key if key in packs.columns else keys[column_key(key)]]
    raise _BadColumn(f"no file has a column '{name}'; they have {', '.join(packs.columns)}")


def _cells_of(column: pd.Series) -> Categorical:
    codes, values = pd.factorize(column, use_na_sentinel=False)
    texts = ("" if pd.isna(value) else str(value) for value in values)
    ending = {"M": " 00:00:00", "f": ".0"}.get(column.dtype.kind, "")
    return Categorical(codes, [text.removesuffix(ending) for text in texts])
