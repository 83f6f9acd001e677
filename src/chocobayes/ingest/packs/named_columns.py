"""The columns that the config names, for its rates and for `compare_by`."""

import numpy as np
import pandas as pd

from chocobayes.arrays import Coded
from chocobayes.config.keys import Config
from chocobayes.ingest import limits
from chocobayes.ingest.findings import FileReading
from chocobayes.ingest.tables.headers import Header, column_key, heading
from chocobayes.text import fold, natural_order, spelt_alike

PERIODS = {"month": "%Y-%m", "week": "%G-W%V", "year": "%Y"}


class BadColumn(LookupError):
    """The argument is the cause."""


def column_named(packs: pd.DataFrame, name: str, config: Config) -> pd.Series:
    """By the user's own header, or by ours for the same thing."""
    keys = {column_key(header): header for header in packs.columns}
    header = Header([name], config)
    for key in (f"{name} (yours)", name, *header.certain, *header.possible):
        if key in packs.columns or column_key(key) in keys:
            return packs[key if key in packs.columns else keys[column_key(key)]]
    raise BadColumn(f"no file has a column '{name}'; they have {', '.join(packs.columns)}")


def cells_of(column: pd.Series) -> Coded:
    codes, values = pd.factorize(column, use_na_sentinel=False)
    texts = ("" if pd.isna(value) else str(value) for value in values)
    ending = {"M": " 00:00:00", "f": ".0"}.get(column.dtype.kind, "")
    return Coded(codes, [text.removesuffix(ending) for text in texts])


def groups_in(packs: pd.DataFrame, name: str, config: Config) -> Coded:
    """Values are in natural order, and match whatever their case or spacing."""
    try:
        cells = cells_of(column_named(packs, name, config))
    except BadColumn:
        if fold(name) not in PERIODS:
            raise
        codes, days = pd.factorize(packs["measure_date"].dt.floor("D"))
        texts = [*days.strftime(PERIODS[fold(name)]), ""]
        cells = Coded.of(texts).take(codes)
    most = limits.GROUPS * limits.SPELLINGS  # so that a million ids are refused at once
    names = spelt_alike(cells.names[:most])
    if len(values := set(names) - {""}) > limits.GROUPS or len(cells.names) > most:
        raise BadColumn(
            f"the column '{name}' has more than {limits.GROUPS} different values, which is "
            "too many to compare; it should be one that many packs share, such as the shop"
        )
    codes = {value: code for code, value in enumerate(sorted(values, key=natural_order))}
    return Coded(np.array([codes.get(n, -1) for n in names], np.int32)[cells.codes], list(codes))


def missing_headers(
    packs: pd.DataFrame, readings: list[FileReading], config: Config
) -> list[tuple[tuple[str, ...], str]]:
    """The keys under `skip_rows` and `wide` that no file has a column for, each with the cause.

    A slip of the pen there would otherwise keep bad rows, or drop good packs, in silence.
    """
    headers = dict.fromkeys(
        header for r in readings for header in (*(use.header for use in r.used), *r.unused)
    )
    known = {*map(column_key, headers), *map(column_key, packs.columns)}
    known |= {heading(header).key for header in headers}
    named: list[tuple[tuple[str, ...], str]] = [
        (("skip_rows", name), name) for name in config.skip_rows
    ]
    named += [(("wide",), name) for name in (*config.wide.packs, *config.wide.products)]
    cause = "no file has a column '{}'; they have {}. Correct the name, or remove it."
    return [
        (keys, cause.format(name, ", ".join(headers)))
        for keys, name in named
        if column_key(name) not in known and heading(name).key not in known
    ]
