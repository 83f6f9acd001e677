"""Go through a folder's files, and yield the tables in them."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from chocobayes.errors import Problem
from chocobayes.ingest import limits
from chocobayes.ingest.findings import Findings, Place, Unreadable, WrongEncoding
from chocobayes.ingest.listing import WORKBOOKS, Listing, as_composed, checksum
from chocobayes.ingest.sources import text_files, workbooks
from chocobayes.ingest.sources.grid import Grid
from chocobayes.ingest.tables import locate, sheets, suggestions
from chocobayes.ingest.tables.table import Table
from chocobayes.text import N_


def tables_in_files(
    folder: Path, listing: Listing, findings: Findings, prefix: str = ""
) -> Iterator[Table]:
    """Yield the tables one at a time, so that only one file's cells are in memory.

    The results name each file with the `prefix`, which is the end of the folder's path.
    """
    _check_limits(folder, [name for name in listing if listing[name]])
    above = PurePosixPath(f"{folder.as_posix()}/".removesuffix(prefix))
    for name, listed in listing.items():
        path, place = folder / name, Place(prefix + as_composed(name), "", str(above))
        try:
            if not listed and path.is_dir():
                findings.skip(place, [None], N_("a folder; files inside it are not read"))
            elif not listed:
                findings.skip(place, [None], N_("not a .csv, .tsv, .txt, .xlsx, .xls or .ods file"))
            else:
                yield from sheets.tables_in(_grids(path, place, findings), findings)
                if checksum(path) != listed:
                    raise Unreadable(None, "changed while it was being read. Run again.")
                findings.checksums[place.file] = listed
        except Unreadable as error:
            findings.refuse(place, *error.args)
        except OSError as error:
            findings.refuse(place, None, f"cannot be opened ({error.strerror or error}). Mend it.")


def _grids(path: Path, place: Place, findings: Findings) -> Iterator[Grid]:
    if path.suffix.lower() in WORKBOOKS:
        yield from workbooks.sheet_grids(path, place, findings)
    elif path.suffix.lower() != ".txt" or _is_table(path, place, findings):
        yield text_files.text_grid(path, place, findings.config.encoding)


def _is_table(path: Path, place: Place, findings: Findings) -> bool:
    """Tell whether a .txt file holds a table, and list it as skipped if not.

    A .txt file is skipped as a note, unless most lines under a weight's header hold a number.
    """
    config, reason = findings.config, sheets.NO_WEIGHT_COLUMN
    try:
        grid = text_files.text_grid(path, place, config.encoding)
        if (header := locate.find_header(grid, config)) and header.has_no_numbers:
            rows = [row for n, row in locate.first_rows(grid, header.separator) if n > header.line]
            if 2 * sum(map(header.has_weight, rows)) >= len(rows) > 0:
                return True
        problem = None if header else suggestions.explain(grid, config)
    except WrongEncoding as error:
        reason = N_("not in the encoding that config.yaml gives, which is UTF-8 by default")
        problem = error.args
    findings.skip(place, [None], reason)
    findings.held_back += [Problem(place.path, *problem)] if problem else []
    return False


def _check_limits(folder: Path, names: list[str]) -> None:
    """Refuse too much input before anything is parsed."""
    totals: Counter[str] = Counter()
    for path in (folder / name for name in names):
        with suppress(OSError):  # which is said when the file's turn comes
            # At 100 bytes or more a row, a workbook's unpacked size bounds its rows too.
            source = workbooks if path.suffix.lower() in WORKBOOKS else text_files
            totals.update(source.measure(path))
    for what, limit in (("lines", limits.LINES), ("bytes", limits.BYTES), ("cells", limits.CELLS)):
        limits.enforce(totals[what], limit, what, folder.as_posix())
