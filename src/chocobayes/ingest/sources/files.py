"""Every table in a folder's files, or in a DataFrame."""

import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from chocobayes.config.keys import Config
from chocobayes.ingest import limits
from chocobayes.ingest.findings import Findings, Place, Unreadable
from chocobayes.ingest.listing import WORKBOOKS, Listing, checksum
from chocobayes.ingest.sources.grid import Grid
from chocobayes.ingest.sources.text_files import WrongEncoding, measure, text_grid
from chocobayes.ingest.sources.workbooks import sheet_grids, unpacked_size
from chocobayes.ingest.tables.find_table import find_table
from chocobayes.ingest.tables.no_header import explain
from chocobayes.ingest.tables.shaping import shape
from chocobayes.ingest.tables.table import Table
from chocobayes.text import N_

NO_WEIGHT_COLUMN = N_("no weight column")


def tables_in_files(
    folder: Path, listing: Listing, config: Config, findings: Findings
) -> Iterator[Table]:
    """One at a time, so that only one file's cells are in memory."""
    endless = _check_limits(folder, [name for name in listing if listing[name]], findings)
    for name, listed in listing.items():
        path, place = folder / name, Place(unicodedata.normalize("NFC", name))
        try:
            if not listed and path.is_dir():
                findings.skip(place, None, N_("a folder; files inside it are not read"))
            elif not listed:
                findings.skip(place, None, N_("not a .csv, .tsv, .txt, .xlsx, .xls or .ods file"))
            elif name in endless:
                raise Unreadable(
                    endless[name],
                    f"this line is longer than the limit of {limits.LINE_BYTES:,} bytes or "
                    f"{limits.LINE_CELLS:,} cells. Put each pack on a line of its own.",
                )
            else:
                yield from _tables_in_file(path, place, config, findings)
                if checksum(path) != listed:
                    raise Unreadable(None, "changed while it was being read. Run again.")
        except Unreadable as error:
            findings.refuse(place, *error.args)
        except OSError as error:
            findings.refuse(place, None, _cannot_open(error))


def tables_in_grids(grids: Iterable[Grid], config: Config, findings: Findings) -> Iterator[Table]:
    """Of one file. A sheet with no weight column is a fault only if no other sheet has one."""
    found_one = has_certain = False
    uncertain, headless = [], []
    for grid in grids:
        if not (table := find_table(grid, config, findings)):
            headless.append((grid.place, explain(grid, config)))
            continue
        found_one = True
        has_certain = has_certain or (table.header.is_certain and not table.header.wide)
        if not table.header.is_certain:
            uncertain.append(table)
        elif shape(table, config, findings):
            yield table
    # Beside a sheet that says `weight`, one that says `mass` or `volume` is of something else.
    for table in uncertain:
        if has_certain:
            findings.skip(
                table.place,
                None,
                N_("no weight column like the other sheets'; to read it, name one net_weight"),
            )
        elif shape(table, config, findings):
            yield table
    for place, explanation in headless:
        if explanation and not found_one:
            findings.refuse(place, *explanation)
        else:
            findings.skip(place, None, NO_WEIGHT_COLUMN if explanation else N_("empty"))


def _tables_in_file(
    path: Path, place: Place, config: Config, findings: Findings
) -> Iterator[Table]:
    if path.suffix.lower() in WORKBOOKS:
        return tables_in_grids(sheet_grids(path, place.file, findings), config, findings)
    if path.suffix.lower() == ".txt" and (reason := _why_a_note(path, place, config)):
        findings.skip(place, None, reason)
        return iter(())
    return tables_in_grids([text_grid(path, place, config.encoding)], config, findings)


def _why_a_note(path: Path, place: Place, config: Config) -> str | None:
    """A .txt file is a table only if most lines under a weight's header hold a number."""
    try:
        table = find_table(text_grid(path, place, config.encoding, whole=False), config, Findings())
    except WrongEncoding:
        return N_("not in the encoding that config.yaml gives, which is UTF-8 by default")
    except Unreadable:
        return NO_WEIGHT_COLUMN
    if not table or not table.header.merit.has_no_numbers:
        return NO_WEIGHT_COLUMN
    has_weight = np.any([table.columns[i].sample_values() > 0 for i in table.weights], axis=0)
    return None if 2 * has_weight.sum() >= len(has_weight) > 0 else NO_WEIGHT_COLUMN


def _check_limits(folder: Path, names: list[str], findings: Findings) -> dict[str, int]:
    """Before anything is parsed. Returns, by file, a line that is too long to be parsed."""
    size = lines = cells = 0
    endless = {}
    for name in names:
        try:
            if (path := folder / name).suffix.lower() in WORKBOOKS:
                size += unpacked_size(path)  # at 100 bytes or more a row, this bounds rows too
                continue
            size += path.stat().st_size
            extent = measure(path)
        except OSError:
            continue  # said when the file's turn comes
        if extent.endless_line:
            endless[name] = extent.endless_line
        lines, cells = lines + extent.lines, cells + extent.cells
    where = findings.folder or names[0] if names else ""
    limits.enforce(lines, limits.LINES, "lines", where)
    limits.enforce(size, limits.BYTES, "bytes", where)
    limits.enforce(cells, limits.CELLS, "cells", where)
    return endless


def _cannot_open(error: OSError) -> str:
    if isinstance(error, FileNotFoundError):
        return "was moved or deleted while it was being read. Run again."
    return f"cannot be opened ({error.strerror or error}). Mend or remove it."
