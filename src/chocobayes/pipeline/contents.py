"""The bytes of each result, under its name. The workflow's jobs and `Results.save` share these."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pandas as pd

from chocobayes.config.keys import Config
from chocobayes.ingest.findings import Skip
from chocobayes.pipeline import layout
from chocobayes.present import tables
from chocobayes.present.csv_files import csv_bytes
from chocobayes.present.language import speaking
from chocobayes.questions import figures, registry
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study
from chocobayes.report.primer import beside_report
from chocobayes.text import slug

Files = Iterator[tuple[str, bytes | Iterable[bytes]]]


def write(folder: Path, files: Files) -> None:
    """Write files under a folder that nothing else is using."""
    for name, content in files:
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            file.writelines([content] if isinstance(content, bytes) else content)


def pack_tables(packs: pd.DataFrame, skipped: list[Skip]) -> dict[str, pd.DataFrame]:
    """Return the tables of what was read and what was not, by name."""
    return {"measurements": packs, "skipped": tables.skipped(skipped)}


def answer_tables(study: Study) -> dict[str, pd.DataFrame]:
    """Return the questions' tables by name."""
    built = {name: study.table(name) for name in registry.TABLES}
    return {name: table for name, table in built.items() if table is not None}


def table_files(named: dict[str, pd.DataFrame]) -> Files:
    """Encode tables as CSV."""
    for name, table in named.items():
        yield layout.table(name), csv_bytes(table)


def draws_files(analysis: Analysis) -> Files:
    """Encode the posterior draws of a product that has just been fitted."""
    for name, encode in analysis.draws.items():
        yield layout.draws(name, slug(analysis.name)), encode()


def figure_files(names: Iterable[str], owner: str | None, config: Config, *subjects: Any) -> Files:
    """Draw figures, and encode each in every format. `owner` is their product's slug, if any."""
    for name in names:
        with speaking(config.language):
            figure = figures.draw(name, *subjects)
        for format in figures.formats(config):
            yield layout.figure(name, owner, format), figures.encode(figure, format)


def primer_files(cases: Path, language: str) -> Files:
    """Give the ready-made primer, or build one if the cases are not ours."""
    if cases.read_bytes() == layout.OUR_CASES.read_bytes():
        yield layout.PRIMER, beside_report(layout.built_primer(language).read_bytes())
    else:
        yield layout.PRIMER, beside_report(build_primer(cases, language))


def build_primer(cases: Path, language: str) -> bytes:
    """Solve and draw the cases in a primer.yaml, and return the page."""
    from chocobayes.config.file import load
    from chocobayes.report.primer.cases import Cases
    from chocobayes.report.primer.page import primer

    with speaking(language):
        return primer(load(Cases, cases))
