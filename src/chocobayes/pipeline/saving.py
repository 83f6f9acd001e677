"""Save an analysis from Python, over an earlier one if need be."""

import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from chocobayes.ingest.listing import checksum
from chocobayes.pipeline import files, receipts

SAVED = ".saved.json"  # the checksums of what was last saved in a folder


def save(folder: Path, contents: Iterable[tuple[Path, bytes | Iterable[bytes]]]) -> None:
    """What an earlier save wrote and this one does not is removed, unless it was since edited."""
    earlier = {}
    with suppress(OSError, ValueError, TypeError):
        earlier = dict(json.loads((folder / SAVED).read_bytes()))
    written = []
    for path, content in contents:
        files.write(folder / path, content)
        written.append(folder / path)
    saved = receipts.checksums(folder, written)
    for name in earlier.keys() - saved.keys():
        path = folder / name
        is_inside = path.resolve().is_relative_to(folder.resolve())
        if is_inside and path.is_file() and checksum(path) == earlier[name]:
            path.unlink()
            with suppress(OSError):  # it holds something else
                path.parent.rmdir()
    files.write(folder / SAVED, json.dumps(saved).encode())
