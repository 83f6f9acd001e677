"""List a project's inputs: its config, and its data files with their checksums."""

import hashlib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from chocobayes.config.file import load
from chocobayes.config.keys import Config
from chocobayes.errors import InputError, Problem
from chocobayes.ingest import limits
from chocobayes.text import natural_order

CONFIG = Path("config.yaml")
RAW = Path("data/raw")
UNKNOWN = Path("data/unknown")
WORKBOOKS = (".xlsx", ".xls", ".ods")
ENDINGS = (".csv", ".tsv", ".txt", *WORKBOOKS)
SYSTEM_FILES = ("thumbs.db", "desktop.ini")

Listing = dict[str, str | None]  # SHA-256 by name; None for what is not read


class Inputs(BaseModel):
    """A project's settings, and the files in its two data folders."""

    config: Config
    raw: Listing
    unknown: Listing


def list_inputs(overrides: Mapping[str, Any] | None = None, folder: Path = Path()) -> Inputs:
    """Load a project's config, and list its data files."""
    return list_data(load(Config, folder / CONFIG, overrides), folder)


def list_data(config: Config, folder: Path) -> Inputs:
    """List a project's data files. A file still to be downloaded is listed as it will be."""
    sources: Listing = {
        as_on_disk(folder / RAW / name).name: source.sha256.lower()
        for name, source in config.sources.items()
    }
    raw = _in_order(sources | list_folder(folder / RAW))
    return Inputs(config=config, raw=raw, unknown=list_folder(folder / UNKNOWN))


def list_folder(folder: Path) -> Listing:
    """List a folder's files, leaving out hidden files and Excel's lock files."""
    found = folder.iterdir() if folder.is_dir() else []
    paths = [p for p in found if not p.name.lower().startswith((".", "~$", *SYSTEM_FILES))]
    return list_files(paths, folder.as_posix())


def list_files(paths: list[Path], where: str) -> Listing:
    """List files with their checksums. `where` names them in messages."""
    readable = {path for path in paths if path.suffix.lower() in ENDINGS and not path.is_dir()}
    limits.enforce(len(paths), limits.FILES, "files", where)
    for path in paths:
        if any("\ud800" <= c <= "\udfff" for c in path.name):  # bytes that were not text
            cause = "has unreadable characters in its name. Rename it."
            raise InputError(Problem(ascii(path.as_posix()), None, cause))
    try:
        limits.enforce(sum(path.stat().st_size for path in readable), limits.BYTES, "bytes", where)
        return _in_order({p.name: checksum(p) if p in readable else None for p in paths})
    except OSError as error:
        cause = f"cannot be opened ({error.strerror}). Mend or remove it."
        raise InputError(Problem(error.filename, None, cause)) from None


def as_on_disk(path: Path) -> Path:
    """Find a file even if a Mac stored é as two characters where the config has one."""
    if path.name.isascii() or not path.parent.is_dir():
        return path
    alike = (p for p in path.parent.iterdir() if as_composed(p.name) == as_composed(path.name))
    return next(alike, path)


def as_composed(name: str) -> str:
    """Spell a file's name with é as one character, as the results do."""
    return unicodedata.normalize("NFC", name)


def _in_order(listing: Listing) -> Listing:
    return {name: listing[name] for name in sorted(listing, key=natural_order)}


def checksum(path: Path) -> str:
    """Return a file's SHA-256."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
