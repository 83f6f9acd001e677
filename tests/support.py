"""Helpers for the tests."""

import io
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np
import openpyxl
import pytest
from products import bare_product

from chocobayes.config.keys import AnalysisConfig, PriorConfig
from chocobayes.ingest.product import Categorical
from chocobayes.ingest.scale import scale_step
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.questions.analysis import analyse
from chocobayes.questions.level import cautions
from chocobayes.questions.study import Study

ROOT = Path(__file__).resolve().parents[1]
CONFIG = AnalysisConfig()


def reference(name):
    """Other people's weighings stay outside the project."""
    if not (folder := os.environ.get("CHOCOBAYES_TEST_DATA")):
        example = ROOT / "examples/chocoball/data/raw" / Path(name).name
        if example.exists():
            return example
        pytest.skip(f"needs {name}: set CHOCOBAYES_TEST_DATA (see docs/architecture.md)")
    if not (path := Path(folder).resolve() / name).exists():
        pytest.skip(f"needs {path}, which is absent")
    return path


def simulated_sample():
    """From its script, since users are free to delete the file."""
    return subprocess.check_output([sys.executable, ROOT / "tools/simulate_sample.py"], text=True)


def model_of(kind, weights, label=28, step=None):
    weights = np.asarray(weights, float)
    readings = Readings(weights, step or scale_step(weights))
    return kind(readings, Prior.of(weights, label, PriorConfig()))


def with_moments(n, mean, sd):
    """Invented weights with exactly this mean and maximum-likelihood sd."""
    values = np.sqrt(np.arange(n) + 2.0)
    return mean + sd * (values - values.mean()) / (values.std() or 1)


def product_of(weights, label=28, name="bar", pieces=None):
    weights, n = np.asarray(weights, float), len(weights)
    dates = np.datetime64("2026-01-01", "us") + np.arange(n).astype("m8[D]")
    pieces = np.full(n, np.nan) if pieces is None else np.asarray(pieces, float)
    lots = Categorical(np.arange(n), [str(day) for day in dates.astype("M8[D]")])
    return bare_product(name, label, weights, dates=dates, pieces=pieces, lots=lots)


def analysis_of(weights, label=28, name="bar", pieces=None, **config):
    """With no subsets before the whole, unless they are asked for."""
    config = AnalysisConfig(**{"subset_sizes": [10**9], **config})
    return analyse(product_of(weights, label, name, pieces), config)


def in_lots(table, dated=True, label=28, **known):
    """A product with a lot for each row of weights, weighed a day apart or undated."""
    weights = np.concatenate(table)
    lots = np.arange(len(table)).repeat([len(row) for row in table])
    if dated:
        known["dates"] = np.datetime64("2026-01-01", "us") + lots.astype("m8[D]")
    names = [str(lot) for lot in range(len(table))]
    return bare_product("bar", label, weights, lots=Categorical(lots, names), **known)


def answer_of(product, **config):
    return analyse(product, AnalysisConfig(**{"subset_sizes": [10**9], **config})).answer


def cautions_of(analysis):
    """All that is said beside the headline of a product that is alone on its page."""
    shared = [finding.text for finding in cautions.shared([analysis])]
    return " ".join(cautions.alerts(analysis) + cautions.limits(analysis) + shared)


def with_answers(analysis, **answers):
    """A copy in which these questions have other answers."""
    return replace(analysis, answers=analysis.answers | answers)


def table_of(name, *analyses):
    """A table that needs nothing but the products' own answers."""
    return Study(None, list(analyses), {"labels": [], "rates": []}).table(name)


def write(folder, name, content):
    """In text, ' / ' stands for a line end."""
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(
        content if isinstance(content, bytes) else content.replace(" / ", "\n").encode()
    )
    return path


def workbook(sheets, hidden=(), epoch=None, file_name="a.xlsx"):
    """A data folder that holds one workbook, whose sheets are lists of rows."""
    book = openpyxl.Workbook()
    book.remove(book.active)
    book.epoch = epoch or book.epoch
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return {file_name: file.getvalue()}
