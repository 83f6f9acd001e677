"""Go through a folder's files, and yield the tables in them."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from chocobayes.config.keys import Config
from chocobayes.errors import Problem
from chocobayes.ingest import limits
from chocobayes.ingest.findings import Findings, Place, Unreadable, WrongEncoding
from chocobayes.ingest.listing import WORKBOOKS, Listing, as_composed, checksum
from chocobayes.ingest.sources.grid import Grid
from chocobayes.ingest.sources.text_files import measure, text_grid
from chocobayes.ingest.sources.workbooks import sheet_grids, unpacked_size
from chocobayes.ingest.tables.locate import find_header, first_rows
from chocobayes.ingest.tables.sheets import NO_WEIGHT_COLUMN, tables_in
from chocobayes.ingest.tables.suggestions import explain
from chocobayes.ingest.tables.table import Table
from chocobayes.text import N_


def tables_in_files(
    folder: Path, listing: Listing, config: Config, findings: Findings, prefix: str = ""
) -> Iterator[Table]:
    """Yield the tables one at a time, so that only one file's cells are in memory.

    The results name each file with the `prefix`, which is the end of the folder's path.
    """
    _check_limits(folder, [name for name in listing if listing[name]])
    above = Path(f"{folder.as_posix()}/".removesuffix(prefix)).as_posix()
    for name, listed in listing.items():
        path, place = (
            folder / name,
            Place(prefix + as_composed(name), "", "" if above == "." else above),
        )
        try:
            if not listed and path.is_dir():
                findings.skip(place, [None], N_("a folder; files inside it are not read"))
            elif not listed:
                findings.skip(place, [None], N_("not a .csv, .tsv, .txt, .xlsx, .xls or .ods file"))
            else:
                yield from tables_in(_grids(path, place, config, findings), config, findings)
                if checksum(path) != listed:
                    raise Unreadable(None, "changed while it was being read. Run again.")
                findings.checksums[place.file] = listed
        except Unreadable as error:
            findings.refuse(place, *error.args)
        except OSError as error:
            cause = (
                f"cannot be opened ({error.strerror or error}). Mend or remove it, and run again."
            )
            findings.refuse(place, None, cause)


def _grids(path: Path, place: Place, config: Config, findings: Findings) -> Iterator[Grid]:
    if path.suffix.lower() in WORKBOOKS:
        yield from sheet_grids(path, place, config.sheets, findings)
    elif path.suffix.lower() != ".txt" or _is_table(path, place, config, findings):
        yield text_grid(path, place, config.encoding)


def _is_table(path: Path, place: Place, config: Config, findings: Findings) -> bool:
    """A .txt file is skipped as a note, unless most lines under a weight's header hold a number."""
    reason = NO_WEIGHT_COLUMN
    try:
        grid = text_grid(path, place, config.encoding)
        if (header := find_header(grid, config)) and header.has_no_numbers:
            rows = [row for line, row in first_rows(grid, header.separator) if line > header.line]
            if 2 * sum(map(header.has_weight, rows)) >= len(rows) > 0:
                return True
        problem = None if header else explain(grid, config)
    except WrongEncoding as error:
        reason = N_("not in the encoding that config.yaml gives, which is UTF-8 by default")
        problem = error.args
    findings.skip(place, [None], reason)
    findings.held_back += [Problem(place.path, *problem)] if problem else []
    return False


def _check_limits(folder: Path, names: list[str]) -> None:
    """Refuse too much input before anything is parsed."""
    size = lines = cells = 0
    for path in (folder / name for name in names):
        with suppress(OSError):  # which is said when the file's turn comes
            if path.suffix.lower() in WORKBOOKS:
                size += unpacked_size(path)  # at 100 bytes or more a row, this bounds rows too
            else:
                own_lines, own_cells = measure(path)
                size, lines, cells = (
                    size + path.stat().st_size,
                    lines + own_lines,
                    cells + own_cells,
                )
    limits.enforce(lines, limits.LINES, "lines", folder.as_posix())
    limits.enforce(size, limits.BYTES, "bytes", folder.as_posix())
    limits.enforce(cells, limits.CELLS, "cells", folder.as_posix())
