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

    def refusal(cause: str) -> InputError:
        return InputError(Problem(path.as_posix(), None, cause))

    if (path := as_on_disk(path)).exists():
        if checksum(path) != source.sha256.lower():
            raise refusal(
                "its checksum differs from the one under 'sources' in config.yaml. "
                "Move the file away to download it again, or remove that entry."
            )
        return
    try:
        content = _download(source.url, path.as_posix())
    except IncompleteRead:
        raise refusal(
            f"the download from {source.url} was cut short, so it was not saved. "
            "Run again, or save the file here yourself."
        ) from None
    except InputError:
        raise
    except (OSError, HTTPException, ValueError) as error:
        raise refusal(
            f"could not be downloaded from {source.url} ({error}). "
            "Check the connection, or save the file here yourself."
        ) from None
    if (found := hashlib.sha256(content).hexdigest()) != source.sha256.lower():
        raise refusal(
            f"{source.url} gave {len(content):,} bytes with the checksum {found}, not the one "
            "under 'sources' in config.yaml, so it was not saved. Check the address and checksum."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def _download(url: str, where: str) -> bytearray:
    """The address may be as a browser shows it, with spaces or Japanese letters."""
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
