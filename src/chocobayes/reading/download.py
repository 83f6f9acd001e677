"""Fetch the files named under `sources`, once."""

import hashlib
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from chocobayes.config import Source
from chocobayes.errors import InputError, Problem
from chocobayes.reading import limits
from chocobayes.reading.listing import checksum

TIMEOUT = 60


def fetch(path: Path, source: Source) -> None:
    """A file that is already in place is never replaced."""

    def refusal(cause: str) -> InputError:
        return InputError(Problem(path.as_posix(), None, cause))

    if path.exists():
        if checksum(path) != source.sha256.lower():
            raise refusal(
                "its checksum differs from the one under 'sources' in config.yaml. "
                "Move the file away to download it again, or remove that entry."
            )
        return
    try:
        with urlopen(source.url, timeout=TIMEOUT) as response:
            content = response.read(limits.BYTES + 1)
    except (OSError, HTTPException, ValueError) as error:
        raise refusal(
            f"could not be downloaded from {source.url} ({error}). "
            "Check the connection, or save the file here yourself."
        ) from None
    limits.enforce(len(content), limits.BYTES, "bytes", path.as_posix())
    if (found := hashlib.sha256(content).hexdigest()) != source.sha256.lower():
        raise refusal(
            f"{source.url} has the checksum {found}, not the one under 'sources' in config.yaml, "
            "so it was not saved. Check the address and the checksum."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)
