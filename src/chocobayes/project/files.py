"""Write files so that a run killed at any moment leaves none half-written."""

import pickle
import uuid
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from chocobayes.project import layout


def write(path: Path, content: bytes | Iterable[bytes]) -> None:
    for folder in (layout.PARTIAL, path.parent):
        folder.mkdir(parents=True, exist_ok=True)
    partial = layout.PARTIAL / uuid.uuid4().hex
    with partial.open("wb") as file:
        file.writelines([content] if isinstance(content, bytes) else content)
    partial.replace(path)


def write_if_changed(path: Path, content: bytes) -> None:
    """An unchanged file keeps its date, so Snakemake spares what was made from it."""
    if not path.exists() or path.read_bytes() != content:
        write(path, content)


def save(path: Path, value: Any) -> None:
    write(path, pickle.dumps(value, pickle.HIGHEST_PROTOCOL))


def load(path: Path) -> Any:
    return pickle.loads(path.read_bytes())
