"""Read the columns that the config names: the groups of `compare_by`, and the rates."""

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Coded
from chocobayes.config.keys import Config, RateConfig
from chocobayes.ingest import limits
from chocobayes.ingest.cells.headings import column_key, heading
from chocobayes.ingest.findings import MOST_KEPT, Findings
from chocobayes.ingest.packs.packs import Packs
from chocobayes.ingest.tables.claims import claims_of
from chocobayes.text import fold, is_blank, natural_order, spelt_alike

PERIODS = {"month": "%Y-%m", "week": "%G-W%V", "year": "%Y"}
YES = {"yes", "y", "true", "1", "x", "ja", "oui", "sí", "si", "はい", "あり", "○", "✓"}
NO = {"no", "n", "false", "0", "nein", "non", "いいえ", "なし", "×"}


class BadColumn(LookupError):
    """A column that the config names cannot be used. The argument is the cause."""


def groups_in(packs: pd.DataFrame, name: str, config: Config) -> Coded:
    """Return each pack's group, with -1 for a blank. Periods are in order of time."""
    is_period, dates = fold(name) in PERIODS, packs["measure_date"]
    try:
        cells = _cells_of(_column_named(packs, name, config))
    except BadColumn:
        if not is_period or dates.isna().all():
            raise
        codes, days = pd.factorize(dates.dt.floor("D"))
        cells = Coded.of([*days.strftime(PERIODS[fold(name)]), ""]).take(codes)
    limit = limits.PERIODS if is_period else limits.GROUPS
    most = limit * limits.SPELLINGS  # so that a million ids are refused at once
    names = spelt_alike(cells.names[:most])
    values = [value for value in dict.fromkeys(names) if value]
    if len(values) > limit or len(cells.names) > most:
        cure = "it should be one that many packs share, such as the shop"
        cure = "take longer periods, or set 'since' and 'until'" if is_period else cure
        raise BadColumn(f"'{name}' has more than {limit} different values to compare; {cure}")
    if not is_period or dates.isna().all():
        values.sort(key=natural_order)
    code_of = {value: code for code, value in enumerate(values)}
    return Coded(np.array([code_of.get(n, -1) for n in names], np.int32)[cells.codes], values)


def outcomes(
    frame: pd.DataFrame, packs: Packs, rate: RateConfig, config: Config, findings: Findings
) -> tuple[Array, Array, dict[str, int]]:
    """Return which packs are hits and which count, and how many each `unless` leaves out."""

    def matching(name: str, values: list[str]) -> tuple[Coded, set[str]]:
        column, wanted = _column_named(frame, name, config), set(map(fold, values))
        if column.name == "product":
            wanted = {fold(config.product_names.get(value, value)) for value in wanted}
        elif wanted <= {"yes", "true"} or wanted <= {"no", "false"}:
            wanted = YES if wanted <= YES else NO
        return _cells_of(column).renamed(fold), wanted

    cells, hits = matching(rate.column, rate.equals)
    counted, left_out = cells.map(lambda cell: cell in hits or not is_blank(cell)), {}
    for name, values in rate.unless.items():
        other, wanted = matching(name, values)
        rows = counted & other.map(wanted.__contains__)
        counted, left_out[name] = counted & ~rows, int(rows.sum())
    if hits in (YES, NO):
        for row in np.flatnonzero(counted & ~cells.map((YES | NO).__contains__))[:MOST_KEPT]:
            cause = f"{rate.column}: '{cells.at(row)[:40]}' is neither yes nor no. Correct it, or "
            cause += "list what counts as a hit under the rate's 'equals' in config.yaml."
            findings.refuse(packs.place(row), packs.line[row], cause)
    return cells.map(hits.__contains__), counted, left_out


def _column_named(packs: pd.DataFrame, name: str, config: Config) -> pd.Series:
    """Find a column by the user's own header, or by ours for the same thing."""
    keys = {column_key(header): header for header in packs.columns}
    roles = [claim.role for claim in claims_of([heading(name)], config)]
    for key in (f"{name} (yours)", name, *roles):
        if key in packs.columns or column_key(key) in keys:
            return packs[key if key in packs.columns else keys[column_key(key)]]
    raise BadColumn(f"no file has a column '{name}'; they have {', '.join(packs.columns)}")


def _cells_of(column: pd.Series) -> Coded:
    codes, values = pd.factorize(column, use_na_sentinel=False)
    texts = ("" if pd.isna(value) else str(value) for value in values)
    ending = {"M": " 00:00:00", "f": ".0"}.get(column.dtype.kind, "")
    return Coded(codes, [text.removesuffix(ending) for text in texts])
