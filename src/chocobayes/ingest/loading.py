"""The way in: a project folder, other files or a DataFrame, as checked products."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from os import PathLike
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import pandas as pd

from chocobayes.arrays import Array, Coded
from chocobayes.config.file import problem_at
from chocobayes.config.keys import Config
from chocobayes.errors import InputError, Problem
from chocobayes.ingest import limits
from chocobayes.ingest.findings import FileReading, Findings, Place, Skip
from chocobayes.ingest.listing import (
    CONFIG,
    RAW,
    UNKNOWN,
    Inputs,
    Listing,
    as_on_disk,
    list_data,
    list_files,
    list_folder,
)
from chocobayes.ingest.measurements import Measurements, frame_of, products_of
from chocobayes.ingest.overview import FIRST_SKIPPED, CountedPacks, Overview
from chocobayes.ingest.packs.checks import Checked, check, steps_of
from chocobayes.ingest.packs.from_table import packs_in
from chocobayes.ingest.packs.lots import lots_of
from chocobayes.ingest.packs.named_columns import BadColumn, groups_in, missing_headers
from chocobayes.ingest.packs.outcomes import outcomes
from chocobayes.ingest.packs.packs import Packs, join
from chocobayes.ingest.sources.download import fetch
from chocobayes.ingest.sources.files import tables_in_files, tables_in_grids
from chocobayes.ingest.sources.frames import frame_grid
from chocobayes.ingest.tables.table import Table
from chocobayes.text import fold, natural_order

Record = TypeVar("Record", Skip, FileReading)

SKIPS_NAMED = 20  # when nothing at all was read


class _Source(NamedTuple):
    tables: Callable[[Config, Findings], Iterator[Table]]
    name: str  # in messages
    folder: str  # in messages, before a file's name
    checksums: dict[str, str]


def load_project(
    inputs: Inputs, folder: Path = Path(), config_path: Path | None = None
) -> tuple[Measurements, Overview]:
    """Raises InputError with every problem found."""
    for name, source in inputs.config.sources.items():
        fetch(folder / RAW / name, source)
    raw = _files(folder / RAW, inputs.raw, f"{RAW.as_posix()}/")
    unknown = _files(folder / UNKNOWN, inputs.unknown, f"{UNKNOWN.as_posix()}/")
    return _load(raw, unknown, inputs.config, config_path or folder / CONFIG)


def load_data(
    data: pd.DataFrame | str | PathLike[str], config: Config, config_path: Path | None = None
) -> tuple[Measurements, Overview]:
    """From a DataFrame, a file, a folder of files or a project folder.

    `config_path` is only for naming the line of a key that the data show to be wrong.
    """
    if isinstance(data, pd.DataFrame):
        grid = frame_grid(data)
        source = _Source(partial(tables_in_grids, [grid]), grid.place.file, "", {})
        return _load(source, None, config, config_path)
    path = Path(data).expanduser()
    path = path if path.exists() else as_on_disk(path)
    if (path / RAW).is_dir() or (config.sources and (path / CONFIG).is_file()):
        return load_project(list_data(config, path), path, config_path)
    if path.is_dir():
        return _load(_files(path, list_folder(path)), None, config, config_path)
    if not path.exists():
        raise InputError(Problem(path.as_posix(), None, "there is no such file or folder."))
    source = _files(path.parent, list_files([path], path.as_posix()))
    return _load(source._replace(name=path.as_posix()), None, config, config_path)


def _files(folder: Path, listing: Listing, prefix: str = "") -> _Source:
    checksums = {prefix + name: checksum for name, checksum in listing.items() if checksum}
    name = folder.as_posix()
    tables = partial(tables_in_files, folder, listing)
    return _Source(tables, name, "" if name == "." else name, checksums)


def _load(
    raw: _Source, unknown: _Source | None, config: Config, config_path: Path | None
) -> tuple[Measurements, Overview]:
    findings, unknown_findings = Findings(raw.folder), Findings(unknown.folder if unknown else "")
    problems: list[Problem | str] = []
    try:
        checked, left_out = _known(raw, config, findings)
    except InputError as error:
        problems += error.problems
    except MemoryError:
        problems.append(Problem(raw.name, None, "there is not enough memory to read this."))
    try:
        to_identify = _unknown(unknown, config, unknown_findings) if unknown else pd.DataFrame()
    except InputError as error:
        problems += error.problems
    if problems:
        raise InputError(*problems)

    packs, kinds = checked.packs, checked.kinds
    lots = lots_of(packs)
    labels = np.array([kind.label or np.nan for kind in kinds])[checked.kind]
    names = Coded(checked.kind, [kind.name for kind in kinds])
    frame = frame_of(packs, names, labels, checked.steps, lots)
    groups, hits = _named_by_config(frame, config, config_path, findings)

    skipped = _in_order(findings.skipped) + _in_order(_under_unknown(unknown_findings.skipped))
    overview = Overview(
        config=config,
        checksums=raw.checksums | (unknown.checksums if unknown else {}),
        readings=findings.readings + _under_unknown(unknown_findings.readings),
        skipped_count=len(skipped),
        first_skipped=skipped[:FIRST_SKIPPED],
        outcomes={name: hit[counts] for name, (hit, counts, *_) in hits.items()},
        counted={
            name: _counted(checked, lots, groups, config.rates[name].column, *found[1:])
            for name, found in hits.items()
        },
        left_out=left_out,
        families=sorted({kind.family for kind in kinds} - {""}),
        unknown=to_identify,
    )
    return Measurements(frame, products_of(checked, lots, groups, config), skipped), overview


def _read(source: _Source, config: Config, findings: Findings) -> Packs | None:
    parts = (packs_in(table, config, findings) for table in source.tables(config, findings))
    filled = [part for part in parts if len(part)]
    return join(filled, source.name) if filled else None


def _known(source: _Source, config: Config, findings: Findings) -> tuple[Checked, int]:
    if packs := _read(source, config, findings):
        days, inside = packs.date.astype("M8[D]"), np.ones(len(packs), bool)
        inside &= days >= np.datetime64(config.since) if config.since else True
        inside &= days <= np.datetime64(config.until) if config.until else True
        if not inside.any():
            cause = "no pack has a date within 'since' and 'until'. Change or remove them."
            raise InputError(Problem(source.name, None, cause))
        packs = packs if inside.all() else packs.take(inside)
        return check(packs, config, findings), int((~inside).sum())
    findings.raise_if_any()
    cause = "holds no weights. They need a column named net_weight, in a CSV file or a workbook."
    skips = [
        Problem(findings.where(Place(skip.file, skip.sheet)), skip.line, skip.reason)
        for skip in findings.skipped[:SKIPS_NAMED]
    ]
    raise InputError(Problem(source.name, None, cause), *skips)


def _unknown(source: _Source, config: Config, findings: Findings) -> pd.DataFrame:
    """Packs of no known product, in the order of their files. There may be none."""
    packs = _read(source, config, findings)
    findings.raise_if_any()
    if not packs:
        return pd.DataFrame()
    limits.enforce(len(packs), limits.UNKNOWN_PACKS, "packs to identify", source.name)
    steps = np.full(len(packs), config.scale_step or steps_of(packs))
    return frame_of(packs, packs.product, packs.label, steps)


def _named_by_config(
    frame: pd.DataFrame, config: Config, path: Path | None, findings: Findings
) -> tuple[dict[str, Coded], dict[str, tuple[Array, Array, int, dict[str, int]]]]:
    """The groups of each column of `compare_by`, and the outcomes of each rate."""
    groups, hits = {}, {}
    faults = missing_headers(frame, findings.readings, config)
    for name in config.compare_by:
        try:
            groups[name] = groups_in(frame, name, config)
        except BadColumn as error:
            faults.append((("compare_by",), f"{error}. Correct the name, or remove it."))
    for name, rate in config.rates.items():
        try:
            hits[name] = outcomes(frame, rate, config, findings)
        except BadColumn as error:
            if not rate.optional:
                faults.append((("rates", name), f"{error}. Correct the name, or remove the rate."))
    if faults:
        raise InputError(*(problem_at(path, keys, cause) for keys, cause in faults))
    findings.raise_if_any()
    return groups, hits


def _counted(
    checked: Checked,
    lots: Coded,
    groups: dict[str, Coded],
    own: str,
    rows: Array,
    blank: int,
    unless: dict[str, int],
) -> CountedPacks:
    pairs = lots.codes[rows].astype(np.int64) * len(checked.kinds) + checked.kind[rows]
    found, codes = np.unique(pairs, return_inverse=True)
    names = [lots.names[lot] for lot in (found // len(checked.kinds)).tolist()]
    own_groups = {
        column: values.take(rows) for column, values in groups.items() if fold(column) != fold(own)
    }
    return CountedPacks(Coded(codes, names), own_groups, checked.packs.date[rows], blank, unless)


def _under_unknown(records: list[Record]) -> list[Record]:
    return [record._replace(file=f"{UNKNOWN.as_posix()}/{record.file}") for record in records]


def _in_order(skipped: list[Skip]) -> list[Skip]:
    by_place: dict[tuple[str, str], list[Skip]] = defaultdict(list)
    for skip in skipped:
        by_place[skip.file, skip.sheet].append(skip)
    places = sorted(by_place, key=lambda place: natural_order(place[0]))
    return [s for place in places for s in sorted(by_place[place], key=lambda s: s.line or 0)]
