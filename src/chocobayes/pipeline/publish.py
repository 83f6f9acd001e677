"""Put finished files into a results folder. Nothing else writes or removes a file that users see.

A manifest in the folder holds the checksum of each file that we put there. A file is replaced or
removed only if it still has that checksum, and anything else that is in the way is set aside.
"""

import json
import os
import shutil
from collections import defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from chocobayes.errors import InputError, Problem
from chocobayes.ingest.listing import checksum
from chocobayes.pipeline import layout

MANIFEST = ".saved.json"
DRAFTS = ".publishing"  # holds the new files, and then the old ones, until all have moved
SET_ASIDE = "set-aside"
MOST_NAMED = 3  # of the files that were set aside
OLD_RECEIPTS = ".work/receipts"  # where the runs of version 0.2.0 kept their checksums

Known = dict[str, set[str]]  # by name, each checksum that a file of ours may have


def publish(
    folder: Path, files: Mapping[str, Path], inputs: Iterable[Path], *, keep_others: bool = False
) -> str | None:
    """Copy each file to its name under `folder`, and remove our files that are not among them.

    Either all of it happens, or the folder is left as it was. None of `inputs` is ever touched.
    Returns a sentence for the user if anything was set aside.
    """
    known = _read_manifest(folder)
    wanted = {name: checksum(path) for name, path in files.items()}
    found = {name: _state(folder / name) for name in (*wanted, *([] if keep_others else known))}
    changed = [name for name, state in found.items() if state != wanted.get(name)]
    arriving = [name for name in changed if name in wanted]
    ours = [name for name in changed if found[name] in known[name]]
    theirs = [name for name in changed if found[name] and name not in ours]
    theirs += _files_in_place_of_folders(folder, arriving)
    _refuse_to_touch(inputs, [folder / name for name in ours + theirs])

    shutil.rmtree(drafts := folder / DRAFTS, ignore_errors=True)
    # Written first, so that a run killed midway leaves no file of ours unaccounted for.
    for name, made in wanted.items():
        known[name].add(made)
    _write_manifest(folder, known)
    new, old, aside = drafts / "new", drafts / "old", _new_folder_name(folder / SET_ASIDE)
    try:
        for name in arriving:
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(files[name], new / name)
        _move_all_or_none(
            [(folder / name, aside / name) for name in theirs]
            + [(folder / name, old / name) for name in ours]
            + [(new / name, folder / name) for name in arriving]
        )
    finally:
        shutil.rmtree(drafts, ignore_errors=True)
        for path in [*(folder / name for name in changed), *(aside / name for name in theirs)]:
            _remove_empty_folders(path.parent, folder)
    _write_manifest(folder, (known if keep_others else {}) | {n: {c} for n, c in wanted.items()})
    shutil.rmtree(folder / OLD_RECEIPTS, ignore_errors=True)
    if not theirs:
        return None
    more = f" and {len(theirs) - MOST_NAMED} more" if len(theirs) > MOST_NAMED else ""
    return (
        f"Moved to {aside}, as edited or not written by chocobayes: "
        f"{', '.join(theirs[:MOST_NAMED])}{more}."
    )


def _state(path: Path) -> str | None:
    """Return a file's checksum, a word for a link or a folder, or None if nothing is there."""
    if path.is_symlink() or path.is_dir():
        return "not a plain file"
    return checksum(path) if path.exists() else None


def _files_in_place_of_folders(folder: Path, names: list[str]) -> list[str]:
    parents = {parent for name in names for parent in Path(name).parents[:-1]}
    return sorted(parent.as_posix() for parent in parents if (folder / parent).is_file())


def _refuse_to_touch(inputs: Iterable[Path], paths: list[Path]) -> None:
    def identity(path: Path) -> tuple[int, ...]:
        status = path.stat()  # some file systems give every file the same number
        return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns

    read = {identity(path) for path in inputs if path.exists()}
    for path in paths:
        if path.exists() and identity(path) in read:
            cause = (
                "was read as data, and a result would take its place. Move it, or save elsewhere."
            )
            raise InputError(Problem(path.as_posix(), None, cause))


def _move_all_or_none(moves: list[tuple[Path, Path]]) -> None:
    """Windows refuses to rename a file that Excel has open, so moving it aside is also the test."""
    done = []
    try:
        for source, destination in moves:
            destination.parent.mkdir(parents=True, exist_ok=True)
            source.replace(destination)
            done.append((source, destination))
    except BaseException:
        for source, destination in reversed(done):
            with suppress(OSError):
                destination.replace(source)
        raise


def _new_folder_name(parent: Path) -> Path:
    today = f"{datetime.now():%Y-%m-%d}"
    names = (parent / (f"{today}-{n}" if n > 1 else today) for n in count(1))
    return next(path for path in names if not os.path.lexists(path))


def _remove_empty_folders(path: Path, top: Path) -> None:
    with suppress(OSError):  # it holds something
        while path != top:
            path.rmdir()
            path = path.parent


def _read_manifest(folder: Path) -> Known:
    """A manifest that cannot be read proves nothing, and neither does a name outside the folder."""
    known: Known = defaultdict(set)
    for path in (folder / MANIFEST, *(folder / OLD_RECEIPTS).rglob("*.json")):
        with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            entries = json.loads(path.read_bytes())
            if path.name != MANIFEST:
                prefix = f"{layout.RESULTS}/"
                entries = {k.removeprefix(prefix): v for k, v in entries["outputs"].items()}
            for name, checksums in entries.items():
                if (parts := Path(name).parts) and not Path(name).anchor and ".." not in parts:
                    known[name].update(checksums.split())
    return known


def _write_manifest(folder: Path, known: Known) -> None:
    entries = {name: " ".join(sorted(known[name])) for name in sorted(known) if known[name]}
    folder.mkdir(parents=True, exist_ok=True)
    (draft := folder / f"{MANIFEST}.new").unlink(missing_ok=True)  # never write through a link
    draft.write_text(json.dumps(entries, indent=0))
    draft.replace(folder / MANIFEST)
