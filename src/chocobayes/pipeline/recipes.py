"""A digest for each stage, of all that shapes its results besides its jobs' input files."""

import hashlib
import platform
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple, Self

from chocobayes.config.keys import AnalysisConfig, Config
from chocobayes.errors import InputError, Problem
from chocobayes.ingest.listing import RAW, UNKNOWN, Inputs, checksum
from chocobayes.pipeline.layout import PACKAGE

LIBRARIES = (
    "chocobayes",
    "snakemake",
    "emcee",
    "numpy",
    "scipy",
    "pandas",
    "matplotlib",
)
CODE_ENDINGS = (".py", ".smk", ".html", ".css", ".js", ".po")
# Fitting runs none of this code, so rewording a sentence in it refits nothing...
NOT_FOR_FITTING = ("present/", "report/", "cli.py", "api.py")
# ...but for this, which saves the draws.
FOR_FITTING = ("present/__init__.py", "present/netcdf.py")
DRAWING_KEYS = (*AnalysisConfig.model_fields, "language", "figure_formats")


class Recipes(NamedTuple):
    read: str
    fit: str
    present: str
    primer: str

    @classmethod
    def of(cls, inputs: Inputs, cases: bytes, workflow: Path) -> Self:
        """`cases` are the primer's, and `workflow` is the folder of rules and scripts."""
        config, library = inputs.config, _code(PACKAGE)
        shared = _digest(versions(), _code(workflow))
        all_code = _digest(shared, library)
        fitting_code = _digest(shared, {k: v for k, v in library.items() if shapes_fits(k)})
        return cls(
            read=_digest(all_code, inputs),
            fit=_digest(fitting_code, config.for_analysis()),
            present=_digest(all_code, for_drawing(config)),
            primer=_digest(all_code, cases, config.language),
        )


@contextmanager
def unchanged_meanwhile(inputs: Inputs, project: Path) -> Iterator[None]:
    """Around reading the data: the recipe must describe the very bytes that were read."""
    try:
        yield
    finally:
        for folder, listing in ((RAW, inputs.raw), (UNKNOWN, inputs.unknown)):
            for name, listed in listing.items():
                path = project / folder / name
                was_local = listed and name not in inputs.config.sources
                if was_local and not (path.is_file() and checksum(path) == listed):
                    cause = "was changed, renamed or removed during the run: run again."
                    raise InputError(Problem(path.as_posix(), None, cause))


def shapes_fits(name: str) -> bool:
    """Of a file, by its path within the package."""
    if name.endswith(("text.py", "figure.py", "table.py", ".html", ".po")) and "questions/" in name:
        return False
    return name in FOR_FITTING or not name.startswith(NOT_FOR_FITTING)


def for_drawing(config: Config) -> Config:
    """Without the other keys, so that an edit to one product's entry redraws only that product."""
    return Config().model_copy(update={key: getattr(config, key) for key in DRAWING_KEYS})


def versions() -> dict[str, str]:
    return {"Python": platform.python_version()} | {name: version(name) for name in LIBRARIES}


def _code(folder: Path) -> dict[str, str]:
    """By name. An installed package holds the workflow too, which is digested by itself."""
    paths = (path for path in folder.rglob("*") if path.suffix in CODE_ENDINGS and path.is_file())
    named = sorted((path.relative_to(folder).as_posix(), path) for path in paths)
    return {
        name: hashlib.sha256(path.read_bytes()).hexdigest()
        for name, path in named
        if not name.startswith("workflow/")
    }


def _digest(*parts: object) -> str:
    return hashlib.sha256(ascii(parts).encode()).hexdigest()
