"""What each job made, and from what: the only evidence that a result is current.

Dates say nothing after a zip, a clone or a skewed clock, and `.snakemake/` may be absent.
"""

import json
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from chocobayes.ingest.listing import checksum
from chocobayes.pipeline import files, layout

Checksums = dict[str, str]  # by path within the project folder


class Receipt(NamedTuple):
    recipe: str
    inputs: Checksums
    outputs: Checksums

    def write(self, path: Path) -> None:
        files.write(path, json.dumps(self._asdict()).encode())


def checksums(folder: Path, paths: Iterable[Path]) -> Checksums:
    """Of these files, and of the files in these folders."""
    found = [file for path in paths for file in (path.iterdir() if path.is_dir() else [path])]
    return {file.relative_to(folder).as_posix(): checksum(file) for file in sorted(found)}


def read_all(folder: Path) -> dict[Path, Receipt]:
    """By where they are kept. One that cannot be read vouches for nothing."""
    receipts = {}
    for path in (folder / layout.RECEIPTS).rglob("*.json"):
        try:
            fields = json.loads(path.read_bytes())
            receipts[path] = Receipt(
                str(fields["recipe"]), dict(fields["inputs"]), dict(fields["outputs"])
            )
        except (OSError, ValueError, TypeError, KeyError):
            receipts[path] = Receipt("", {}, {})
    return receipts


def current(folder: Path, receipts: Iterable[Receipt], recipes: Collection[str]) -> Checksums:
    """The files that were made by one of `recipes` from current files, and are still as made."""

    @cache
    def on_disk(name: str) -> str | None:
        return checksum(folder / name) if (folder / name).is_file() else None

    known: Checksums = {}
    waiting = [receipt for receipt in receipts if receipt.recipe in recipes]
    # Each round goes one job further down the workflow.
    while ready := [receipt for receipt in waiting if receipt.inputs.items() <= known.items()]:
        waiting = [receipt for receipt in waiting if not receipt.inputs.items() <= known.items()]
        for receipt in ready:
            if all(on_disk(name) == made for name, made in receipt.outputs.items()):
                known |= receipt.outputs
    return known
