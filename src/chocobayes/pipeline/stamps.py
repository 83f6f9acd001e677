"""Mark a job's folder as finished, in a way that shows if its files are later lost or cut short."""

import json
from pathlib import Path

STAMP = ".done"  # added to the folder's name


def stamp(folder: Path) -> None:
    """Record the size of each file in a folder that a job has finished."""
    sizes = {
        path.relative_to(folder).as_posix(): path.stat().st_size
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    }
    Path(f"{folder}{STAMP}").write_text(json.dumps(sizes))


def is_whole(folder: Path) -> bool:
    """Say whether a folder has a stamp, and still holds all that the stamp lists."""
    try:
        sizes = dict(json.loads(Path(f"{folder}{STAMP}").read_bytes()))
        return all((folder / name).stat().st_size == size for name, size in sizes.items())
    except (OSError, ValueError, TypeError):
        return False
