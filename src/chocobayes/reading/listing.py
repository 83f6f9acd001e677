"""A project's inputs: its config, and which data files it holds with their checksums."""

import hashlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from chocobayes.config import Config
from chocobayes.config_file import load
from chocobayes.errors import InputError, Problem
from chocobayes.reading import limits
from chocobayes.text import natural_order

CONFIG = Path("config.yaml")
RAW = Path("data/raw")
UNKNOWN = Path("data/unknown")
ENDINGS = (".csv", ".tsv", ".xlsx")
SYSTEM_FILES = ("thumbs.db", "desktop.ini")

Listing = dict[str, str | None]  # SHA-256 by name; None for what is not read


class Inputs(BaseModel):
    config: Config
    raw: Listing
    unknown: Listing


def list_inputs(overrides: Mapping[str, Any] | None = None) -> Inputs:
    """Of the working folder. A file still to be downloaded is listed as it will be."""
    config = load(Config, CONFIG, overrides)
    sources: Listing = {name: source.sha256.lower() for name, source in config.sources.items()}
    raw, unknown = sources | _list_folder(RAW), _list_folder(UNKNOWN)
    return Inputs(config=config, raw=_in_order(raw), unknown=_in_order(unknown))


def _list_folder(folder: Path) -> Listing:
    """Hidden files and Excel's lock files are not measurements, and are left out."""
    paths = [
        path
        for path in (folder.iterdir() if folder.is_dir() else [])
        if not path.name.startswith((".", "~$")) and path.name.lower() not in SYSTEM_FILES
    ]
    readable = {path for path in paths if path.suffix.lower() in ENDINGS and not path.is_dir()}
    limits.enforce(len(paths), limits.FILES, "files", folder.as_posix())
    for path in paths:
        if any("\ud800" <= c <= "\udfff" for c in path.name):  # bytes that were not text
            cause = "has unreadable characters in its name. Rename it."
            raise InputError(Problem(ascii(path.as_posix()), None, cause))
    try:
        size = sum(path.stat().st_size for path in readable)
        limits.enforce(size, limits.BYTES, "bytes", folder.as_posix())
        return {path.name: checksum(path) if path in readable else None for path in paths}
    except OSError as error:
        cause = f"cannot be opened ({error.strerror}). Mend or remove it."
        raise InputError(Problem(error.filename, None, cause)) from None


def _in_order(listing: Listing) -> Listing:
    return {name: listing[name] for name in sorted(listing, key=natural_order)}


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
