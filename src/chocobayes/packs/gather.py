"""Read every file of a folder into one set of columns."""

import hashlib
from dataclasses import dataclass

import numpy as np

from chocobayes.arrays import Array
from chocobayes.config import Config
from chocobayes.packs.net_weights import Packs, read_packs
from chocobayes.reading import limits
from chocobayes.reading.findings import Findings, Place
from chocobayes.reading.listing import ENDINGS, Listing
from chocobayes.reading.rows import Grid, Unreadable, grids, measure
from chocobayes.reading.table import find_table, likely_headers
from chocobayes.text import fold


@dataclass(frozen=True)
class Gathered(Packs):
    """Packs in the order of their files. The field `source` is an index into `places`."""

    places: list[Place]


def gather(listing: Listing, config: Config, findings: Findings) -> Gathered | None:
    """None where the files hold no pack."""
    where = findings.folder.as_posix()
    sizes = [measure(findings.folder / name) for name, checksum in listing.items() if checksum]
    limits.enforce(sum(lines for lines, _ in sizes), limits.LINES, "lines", where)
    limits.enforce(sum(size for _, size in sizes), limits.BYTES, "bytes", where)
    parts: dict[Place, Packs] = {}
    for name, checksum in listing.items():
        try:
            if checksum:
                parts |= _read_file(name, checksum, config, findings)
            elif (findings.folder / name).is_dir():
                findings.skip(Place(name), None, "a folder; files inside it are not read")
            else:
                findings.skip(Place(name), None, f"not one of {', '.join(ENDINGS)}")
        except Unreadable as error:
            findings.refuse(Place(name), *error.args)
    if not parts:
        return None
    counts = [len(packs.fields["line"]) for packs in parts.values()]
    fields = {
        name: np.concatenate([packs.fields[name] for packs in parts.values()])
        for name in next(iter(parts.values())).fields
    }
    fields["source"] = np.repeat(np.arange(len(parts)), counts)
    carried: dict[str, tuple[str, Array]] = {}
    for packs, stop, count in zip(parts.values(), np.cumsum(counts), counts, strict=True):
        for header, cells in packs.carried.items():
            if (key := column_key(header)) not in carried:
                limits.enforce(len(carried) + 1, limits.COLUMNS, "different columns", where)
                carried[key] = header, np.full(sum(counts), "", dtype=object)
            carried[key][1][stop - count : stop] = cells
    return Gathered(fields, dict(carried.values()), list(parts))


def column_key(header: str) -> str:
    return fold(header).replace("_", "")


def _read_file(name: str, checksum: str, config: Config, findings: Findings) -> dict[Place, Packs]:
    path = findings.folder / name
    content = path.read_bytes()
    if hashlib.sha256(content).hexdigest() != checksum:
        raise Unreadable(None, "changed while it was being read. Run again.")
    sheets = grids(path, content, config.encoding, findings)
    tables = [find_table(grid, config.columns, findings) for grid in sheets]
    parts = {}
    for grid, table in zip(sheets, tables, strict=True):
        if table is None:
            _no_table(grid, any(tables), findings)
        elif packs := read_packs(table, config, findings):
            if len(packs.fields["line"]):
                parts[grid.place] = packs
            elif not len(table.lines):
                findings.skip(grid.place, None, "no rows under the header")
    if not sheets:
        findings.skip(Place(name), None, "empty")
    return parts


def _no_table(grid: Grid, others_have_one: bool, findings: Findings) -> None:
    line, headers = likely_headers(grid)
    if not headers or others_have_one:
        findings.skip(grid.place, None, "no weight column" if headers else "empty")
        return
    findings.refuse(
        grid.place,
        line,
        f"no weight column among the headers found: {', '.join(map(repr, headers))}. Name it "
        "net_weight, or map yours in config.yaml, like 'columns: {net_weight: [YourHeader]}'.",
    )
