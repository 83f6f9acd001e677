"""Which results the data call for, and removing those that they no longer do."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from chocobayes.project import layout
from chocobayes.project.files import load


class Plan(BaseModel):
    slugs: list[str]
    rates: bool
    unknown: bool


def read_plan(path: Path = layout.PLAN) -> Plan:
    return Plan.model_validate_json(path.read_bytes())


def read_analyses() -> list[Any]:
    return [load(layout.analysis(slug)) for slug in read_plan().slugs]


def prune(plan: Plan) -> None:
    """Remove the pipeline's own files only, each by name."""
    known = {path.stem for path in layout.PACKS.glob("*.npz")}
    known |= {f.name for f in layout.PRODUCTS.glob("*") if layout.analysis(f.name).exists()}
    for slug in known - set(plan.slugs):
        # The two that show whose the folder is go last, in case this run is killed.
        for path in (*layout.figures(slug), *layout.draws(slug), layout.analysis(slug)):
            path.unlink(missing_ok=True)
        with suppress(OSError):  # it holds something of the user's
            (layout.PRODUCTS / slug).rmdir()
        layout.packs(slug).unlink(missing_ok=True)
    if not plan.rates:
        layout.RATES_FIGURE.unlink(missing_ok=True)
    if not plan.unknown:
        layout.IDENTIFIED_TABLE.unlink(missing_ok=True)
