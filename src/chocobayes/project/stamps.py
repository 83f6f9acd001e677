"""Show Snakemake the changes that file dates hide.

A raw file may be replaced by an older copy or dated in the future, and a library module is no
rule's input. So rules depend on stamps, which describe the content and are rewritten only when it
changes.
"""

import json
import platform
import shutil
from collections.abc import Mapping
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from chocobayes.errors import InputError
from chocobayes.project import layout
from chocobayes.project.files import write_if_changed
from chocobayes.project.plan import read_plan
from chocobayes.reading.listing import checksum, list_inputs

LIBRARIES = (
    "chocobayes",
    "snakemake",
    "emcee",
    "arviz-stats",
    "numpy",
    "scipy",
    "pandas",
    "matplotlib",
)
CASES = Path("primer.yaml")


def lock() -> FileLock:
    """Held while the returned object lives. The kernel frees it however the run ends."""
    layout.WORK.mkdir(parents=True, exist_ok=True)
    held = FileLock(layout.WORK / "lock")
    try:
        held.acquire(blocking=False)
    except Timeout:
        raise InputError(
            "Another run is already working in this folder. Wait for it to end."
        ) from None
    return held


def refresh(root: Path, overrides: Mapping[str, Any]) -> None:
    """`root` holds the Snakefile, and `overrides` are config values from the command line."""
    shutil.rmtree(layout.PARTIAL, ignore_errors=True)
    write_if_changed(layout.INPUTS_STAMP, list_inputs(overrides).model_dump_json().encode())
    write_if_changed(layout.CODE_STAMP, json.dumps(_code(root)).encode())
    write_if_changed(layout.CASES_STAMP, (CASES if CASES.exists() else root / CASES).read_bytes())
    # The products' files are written beside the plan, and Snakemake does not know by whom.
    if layout.PLAN.exists() and not _plan_is_whole():
        layout.PLAN.unlink()


def versions() -> dict[str, str]:
    return {"Python": platform.python_version()} | {name: version(name) for name in LIBRARIES}


def _code(root: Path) -> list[Any]:
    folders = Path(__file__).resolve().parents[1], root / "workflow"
    endings = (".py", ".html", ".smk")
    paths = [path for folder in folders for path in folder.rglob("*") if path.suffix in endings]
    return [versions(), sorted({checksum(path) for path in (root / "Snakefile", *paths)})]


def _plan_is_whole() -> bool:
    try:
        return all(layout.packs(slug).exists() for slug in read_plan().slugs)
    except ValueError:  # written by another version
        return False
