"""The way in: read a project folder, other files or a DataFrame as checked products."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from os import PathLike
from pathlib import Path

import numpy as np
import pandas as pd

from chocobayes.arrays import positions_of_each
from chocobayes.config.keys import Config
from chocobayes.errors import InputError, Problem
from chocobayes.ingest import limits, listing
from chocobayes.ingest.checks import plausible, pooling, repeats, settings
from chocobayes.ingest.files import tables_in_files
from chocobayes.ingest.findings import Findings, Place
from chocobayes.ingest.listing import CONFIG, RAW, UNKNOWN, Inputs
from chocobayes.ingest.measurements import Measurements, frame_of, products_of
from chocobayes.ingest.overview import FIRST_SKIPPED, Overview
from chocobayes.ingest.packs import named_columns, naming
from chocobayes.ingest.packs.from_table import packs_in
from chocobayes.ingest.packs.lots import lots_of
from chocobayes.ingest.packs.packs import Packs, join
from chocobayes.ingest.sources import download, frames
from chocobayes.ingest.tables.sheets import tables_in
from chocobayes.ingest.tables.table import Table
from chocobayes.text import natural_order

SKIPS_NAMED = 20  # when nothing at all was read


def load_project(
    inputs: Inputs, folder: Path = Path(), config_path: Path | None = None
) -> tuple[Measurements, Overview]:
    """Read a project folder. Raises InputError with every problem found."""
    findings = Findings(inputs.config, config_path or folder / CONFIG)
    for name, source in inputs.config.sources.items():
        download.fetch(folder / RAW / name, source)
    raw = tables_in_files(folder / RAW, inputs.raw, findings)
    unknown = tables_in_files(folder / UNKNOWN, inputs.unknown, findings, f"{UNKNOWN.as_posix()}/")
    return _load(raw, unknown, (folder / RAW).as_posix(), findings)


def load_data(
    data: pd.DataFrame | str | PathLike[str], config: Config, config_path: Path | None = None
) -> tuple[Measurements, Overview]:
    """Read a DataFrame, a file, a folder of files or a project folder.

    `config_path` is only for naming the line of a key that the data show to be wrong.
    """
    findings = Findings(config, config_path)
    if isinstance(data, pd.DataFrame):
        return _load(tables_in([frames.frame_grid(data)], findings), [], "DataFrame", findings)
    path = Path(data).expanduser()
    path = path if path.exists() else listing.as_on_disk(path)
    if (path / RAW).is_dir() or (config.sources and (path / CONFIG).is_file()):
        return load_project(listing.list_data(config, path), path, config_path)
    if not path.exists():
        raise InputError(Problem(path.as_posix(), None, "there is no such file or folder."))
    files = listing.list_folder(path) if path.is_dir() else listing.list_files([path], str(path))
    tables = tables_in_files(path if path.is_dir() else path.parent, files, findings)
    return _load(tables, [], path.as_posix(), findings)


def _load(
    raw: Iterable[Table], unknown: Iterable[Table], where: str, findings: Findings
) -> tuple[Measurements, Overview]:
    config = findings.config
    try:
        read, to_identify = _read(raw, where), _read(unknown, UNKNOWN.as_posix())
    except MemoryError:
        raise InputError(Problem(where, None, "there is not enough memory to read this.")) from None
    if not findings.problems and (read or config.sheets):
        settings.refuse_misnamed(findings)
        findings.raise_if_any()
    if not read:
        findings.raise_if_any()
        cause = (
            "holds no weights. They need a column named net_weight, in a CSV file or a workbook."
        )
        skips = [Problem(str(Place(s.file, s.sheet)), s.line, s.reason) for s in findings.skipped]
        raise InputError(
            *(findings.held_back or [Problem(where, None, cause), *skips])[:SKIPS_NAMED]
        )
    packs, kinds = naming.name_products(_within_window(read, findings), findings)
    _check(packs, kinds, findings)
    settings.notice_idle(packs, kinds, findings)
    order = np.argsort(packs.date, kind="stable")  # numpy sorts NaT last
    packs = packs if (np.diff(order) == 1).all() else packs.take(order)
    frame = frame_of(packs, lots := lots_of(packs, findings))
    groups = named_columns.groups_in(frame, findings)
    rates = dict(named_columns.rates_in(frame, packs, lots, groups, findings))
    findings.raise_if_any()

    # The report may be sent to anyone, so it hears only of files and sheets that gave packs.
    readings = [file for file in findings.readings if file.packs]
    places, in_order = {file.place[:2] for file in readings}, cache(natural_order)
    skipped = sorted(findings.skipped, key=lambda s: (in_order(s.file), s.sheet, s.line or 0))
    overview = Overview(
        config=config,
        checksums={f.file: findings.checksums[f.file] for f in readings if findings.checksums},
        readings=readings,
        skipped_count=len(skipped),
        first_skipped=[s for s in skipped if (s.file, s.sheet) in places][:FIRST_SKIPPED],
        outcomes={name: hits for name, (hits, _) in rates.items()},
        counted={name: counted for name, (_, counted) in rates.items()},
        unknown=_frame_to_identify(to_identify, config) if to_identify else pd.DataFrame(),
        left_out=len(read) - len(packs),
        families=sorted({kind.family for kind in kinds} - {""}, key=natural_order),
        guesses=sorted(findings.guesses),
        notices=findings.notices,
    )
    return Measurements(frame, products_of(packs, kinds, lots, groups, config), skipped), overview


def _read(tables: Iterable[Table], where: str) -> Packs | None:
    parts = [part for part in map(packs_in, tables) if len(part)]
    return join(parts, where) if parts else None


def _within_window(packs: Packs, findings: Findings) -> Packs:
    """Keep the packs from `since` to `until`. An undated pack cannot be among them."""
    since, until = findings.config.since, findings.config.until
    if not (since or until):
        return packs
    days = packs.date.astype("M8[D]")
    first, last = np.array([since or "1800", until or "2300"], "M8[D]")
    if not len(rows := np.flatnonzero((days >= first) & (days <= last))):
        known = days[~np.isnat(days)]
        found = f"they run from {known.min()} to {known.max()}" if len(known) else "none has a date"
        cause = f"this leaves no packs, since {found}. Change or remove it."
        findings.refuse_setting(("since" if since else "until",), cause)
        findings.raise_if_any()
    return packs.take(rows)


def _check(packs: Packs, kinds: list[naming.Kind], findings: Findings) -> None:
    for kind, rows in zip(kinds, positions_of_each(packs.product.codes), strict=True):
        own = packs if len(kinds) == 1 else packs.take(rows)
        # Pooled products are implausible too, but that would be the wrong thing to say.
        if pooling.refuse_pooled(own, kind.unit.base, findings):
            break
        plausible.refuse_implausible(kind, own, findings)
    repeats.refuse_repeats(packs, findings)
    findings.raise_if_any()


def _frame_to_identify(packs: Packs, config: Config) -> pd.DataFrame:
    limits.enforce(len(packs), limits.UNKNOWN_PACKS, "packs to identify", UNKNOWN.as_posix())
    steps = config.scale_step or naming.steps_of(packs, np.arange(len(packs)))
    return frame_of(replace(packs, step=np.full(len(packs), steps)))
