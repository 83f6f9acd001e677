"""Fetch the files named under `sources`, once."""

import hashlib
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from urllib.parse import quote, urlsplit
from urllib.request import urlopen

from chocobayes.config.keys import Source
from chocobayes.errors import InputError, Problem
from chocobayes.ingest import limits
from chocobayes.ingest.listing import as_on_disk, checksum

TIMEOUT = 60  # seconds
_AS_TYPED = "%/?=&:@!$'()*+,;[]"  # what already has a meaning in an address


def fetch(path: Path, source: Source) -> None:
    """Download a file and check its checksum. One that is already in place is never replaced."""
    where, expected = path.as_posix(), source.sha256.lower()
    if (path := as_on_disk(path)).exists():
        if checksum(path) == expected:
            return
        cause = "its checksum differs from the one under 'sources' in config.yaml. Move the file "
        cause += "away to download it again, or remove that entry."
        raise InputError(Problem(where, None, cause))
    try:
        content = _download(source.url, where)
    except InputError:
        raise
    except (OSError, HTTPException, ValueError) as error:
        why = "it was cut short" if isinstance(error, IncompleteRead) else error
        cause = f"could not be downloaded from {source.url} ({why}). Retry, or save it yourself."
        raise InputError(Problem(where, None, cause)) from None
    if (found := hashlib.sha256(content).hexdigest()) != expected:
        cause = f"{source.url} gave {len(content):,} bytes with the checksum {found}, not the one "
        cause += "under 'sources' in config.yaml, so it was not saved. Check both."
        raise InputError(Problem(where, None, cause))
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def _download(url: str, where: str) -> bytearray:
    """Fetch an address, which may have spaces or Japanese letters as a browser shows it."""
    parts = urlsplit(url)
    parts = parts._replace(path=quote(parts.path, _AS_TYPED), query=quote(parts.query, _AS_TYPED))
    content = bytearray()
    with urlopen(parts.geturl(), timeout=TIMEOUT) as response:
        limits.enforce(response.length or 0, limits.BYTES, "bytes", where)
        while piece := response.read(1 << 20):
            content += piece
            limits.enforce(len(content), limits.BYTES, "bytes", where)
        if response.length:  # bytes that the server announced and never sent
            raise IncompleteRead(b"", response.length)
    return content
