"""Write files so that a run killed at any moment leaves none half-written."""

from collections.abc import Iterable
from pathlib import Path


def partial(path: Path) -> Path:
    return path.with_name(f".{path.name}.partial")


def write(path: Path, content: bytes | Iterable[bytes]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = partial(path)
    draft.unlink(missing_ok=True)  # a link left there must not be written through
    try:
        with draft.open("xb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)
        draft.replace(path)
    except OSError as error:
        draft.unlink(missing_ok=True)
        raise OSError(error.errno, error.strerror, str(path)) from None
