"""What each rule of the workflow does. A function here has its rule's name, and runs in a worker.

Each fills the folder `out` from the folders of earlier jobs. Files that are hidden are for later
jobs, and the others are results, under the names that they are published with.
"""

import json
from pathlib import Path

from chocobayes.config.keys import AnalysisConfig, Config
from chocobayes.ingest.listing import Inputs, checksum
from chocobayes.ingest.loading import load_project
from chocobayes.pipeline import contents, layout, store
from chocobayes.pipeline.project import BRIEF, PLAN
from chocobayes.pipeline.recipes import versions
from chocobayes.questions import analysis, figures, study
from chocobayes.text import slug

PACKS, OVERVIEW = ".packs.npz", ".overview.npz"
ANALYSIS, ANSWERS = ".analysis.npz", ".answers.npz"


def ingest(out: Path, inputs: Inputs, project: Path) -> None:
    """Read and check the data, and store each product's packs by themselves."""
    measurements, overview = load_project(inputs, project)
    plan = {}
    for product in measurements.products:
        store.save(path := _product(out, slug(product.name)), product)
        plan[slug(product.name)] = checksum(path), figures.product_figures(product)
    store.save(out / PACKS, (measurements.packs, measurements.skipped))
    store.save(out / OVERVIEW, overview)
    (out / PLAN).write_text(json.dumps(plan))


def tabulate_packs(out: Path, data: Path) -> None:
    """Write the tables of every pack used, and of everything skipped."""
    contents.write(out, contents.table_files(contents.pack_tables(*store.load(data / PACKS))))


def analyse(out: Path, data: Path, product: str, config: AnalysisConfig) -> None:
    """Put every question to the product with this slug, and write its draws."""
    fitted = analysis.analyse(store.load(_product(data, product)), config)
    store.save(out / ANALYSIS, fitted)
    contents.write(out, contents.draws_files(fitted))


def draw(out: Path, data: Path, fit: Path, product: str, names: list[str], config: Config) -> None:
    """Draw some figures of the product with this slug."""
    packs, fitted = store.load(_product(data, product)), store.load(fit / ANALYSIS)
    contents.write(out, contents.figure_files(names, product, config, fitted, packs))


def combine(out: Path, data: Path, fits: list[Path]) -> None:
    """Answer the questions that span products, and write the tables of all answers."""
    whole = study.combine(store.load(data / OVERVIEW), [store.load(f / ANALYSIS) for f in fits])
    store.save(out / ANSWERS, whole.answers)
    contents.write(out, contents.table_files(contents.answer_tables(whole)))


def draw_across(out: Path, data: Path, fits: list[Path], answers: Path) -> None:
    """Draw the figures that span products."""
    whole = _study(data, fits, answers)
    names = figures.figures_across(whole.overview)
    contents.write(out, contents.figure_files(names, None, whole.config, whole))


def write_report(out: Path, data: Path, fits: list[Path], answers: Path, drawn: list[Path]) -> None:
    """Write the report, and the answers in brief for the console."""
    from chocobayes.report.console import brief
    from chocobayes.report.page import page

    whole = _study(data, fits, answers)
    pngs = {png.relative_to(f).as_posix(): png for f in drawn for png in f.rglob("*.png")}
    (out / layout.REPORT).write_bytes(page(whole, lambda n: pngs[n].read_bytes(), versions()))
    (out / BRIEF).write_text(brief(whole), "utf-8", errors="replace")


def write_primer(out: Path, cases: Path, language: str) -> None:
    """Write the primer on Bayes' rule."""
    contents.write(out, contents.primer_files(cases, language))


def _product(data: Path, slug: str) -> Path:
    return data / f".product-{slug}.npz"


def _study(data: Path, fits: list[Path], answers: Path) -> study.Study:
    analyses = [store.load(fit / ANALYSIS) for fit in fits]
    return study.Study(store.load(data / OVERVIEW), analyses, store.load(answers / ANSWERS))
