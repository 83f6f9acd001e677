"""Digests of the code and the libraries that shape the results."""

import hashlib
import platform
from functools import cache
from importlib.metadata import version

from chocobayes.pipeline.layout import PACKAGE, ROOT

LIBRARIES = (
    *("chocobayes", "snakemake", "emcee", "arviz-stats"),
    *("numpy", "scipy", "pandas", "matplotlib"),
)
CODE_ENDINGS = (".py", ".smk", ".html", ".css", ".js", ".po")
DIGEST_LENGTH = 12


def digest(*parts: object) -> str:
    """Return a short hash of values whose `repr` shows all that they hold."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:DIGEST_LENGTH]


@cache
def versions() -> dict[str, str]:
    """Return the versions of Python and of the libraries that bear on the results."""
    return {"Python": platform.python_version()} | {name: version(name) for name in LIBRARIES}


def shapes_fits(name: str) -> bool:
    """Say whether fitting may run a file, given its path within the package.

    The rest only words or draws the answers, so an edit to it refits nothing.
    """
    if name.startswith(("present/", "report/")):
        return name in ("present/__init__.py", "present/netcdf.py")
    presents = ("text.py", "figure.py", "table.py", ".html", ".po")
    return not (name.startswith("questions/") and name.endswith(presents))


@cache
def code_digests() -> tuple[str, str]:
    """Return a digest of all the code, and one of the code that fitting may run."""
    code = {
        path.relative_to(folder).as_posix(): hashlib.sha256(path.read_bytes()).hexdigest()
        for folder in (PACKAGE, ROOT / "workflow")
        for path in folder.rglob("*")
        if path.suffix in CODE_ENDINGS
    }
    files = sorted(code.items())
    fitting = [(name, checksum) for name, checksum in files if shapes_fits(name)]
    return digest(versions(), files), digest(versions(), fitting)
