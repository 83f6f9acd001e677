"""`chocobayes quick`: the answer from a few weights or one file, with no project folder."""

import re
import tempfile
from pathlib import Path
from typing import Any

import pandas as pd

from chocobayes.api import Results, analyse
from chocobayes.config.file import load
from chocobayes.config.keys import Config, ProductConfig
from chocobayes.errors import InputError, Problem
from chocobayes.ingest.loading import load_data
from chocobayes.pipeline import layout

# What typed weights are called, so that the answer reads "A pack holds 101 g on average".
NAMES = {"en": "A pack", "ja": "この商品"}


def answer(words: list[str], label: str | None, tare: str | None, language: str) -> Results:
    """Analyse weights as typed, or the file that one word names.

    The label and the tare are amounts such as `100` or `3.5 oz`, and hold for every product.
    """
    given = {key: value for key, value in (("label_weight", label), ("tare", tare)) if value}
    entry = load(ProductConfig, None, given, "--label or --tare")
    config: dict[str, Any] = {"language": language}
    if len(words) == 1 and (Path(words[0]).exists() or re.search(r"\.[A-Za-z]+$", words[0])):
        names = _products_in(words[0], entry) if given else []
        return analyse(words[0], config | {"products": dict.fromkeys(names, given)})
    config |= {"default_product": NAMES[language], "products": {NAMES[language]: given}}
    try:
        return analyse(pd.DataFrame({"weight" if tare else "net_weight": words}), config)
    except InputError as error:
        raise InputError(*map(_as_typed, error.problems)) from None


def _as_typed(problem: Problem | str) -> str:
    """Name a weight by its place on the command line, since the user knows of no DataFrame."""
    if isinstance(problem, str):
        return problem
    cause = problem.cause.removeprefix("net_weight: ").removeprefix("weight: ")
    return f"Weight number {problem.line - 1}: {cause}" if problem.line else cause


def _products_in(file: str, entry: ProductConfig) -> list[str]:
    class WithOneEntry(Config):
        """Gross weights cannot be read without a tare, so every name is given the entry."""

        def entry_of(self, cell: str) -> ProductConfig:
            return entry

    return [
        product.family or product.name for product in load_data(file, WithOneEntry())[0].products
    ]


def write_report(results: Results, path: Path | None) -> Path:
    """Write the report to `path`, or else with all results to a new temporary folder."""
    if path is None:
        results.save(folder := Path(tempfile.mkdtemp(prefix="chocobayes-")))
        return folder / layout.REPORT
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(results.page().encode())
    return path.resolve()
