"""`chocobayes quick`: the answer from a few weights or one file, with no project folder."""

import re
import tempfile
from pathlib import Path

import pandas as pd

from chocobayes.api import Results, analyse
from chocobayes.config.file import load
from chocobayes.config.keys import UNNAMED, Config
from chocobayes.ingest.loading import load_data
from chocobayes.pipeline import layout


def answer(words: list[str], label: str | None, tare: str | None, language: str) -> Results:
    """Analyse weights as typed, or the file that one word names.

    The label and the tare are amounts such as `100` or `3.5 oz`, and hold for every product.
    """
    entry = {key: value for key, value in (("label_weight", label), ("tare", tare)) if value}
    config = {"language": language, "products": {UNNAMED: entry} if entry else {}}
    settings = load(Config, None, config, "--label or --tare")
    if len(words) == 1 and (Path(words[0]).exists() or re.search(r"\.[A-Za-z]+$", words[0])):
        if entry:
            products = load_data(words[0], settings)[0].products
            config["products"] = {product.family or product.name: entry for product in products}
        return analyse(words[0], config)
    return analyse(pd.DataFrame({"weight" if tare else "net_weight": words}), config)


def write_report(results: Results, path: Path | None) -> Path:
    """Write the report to `path`, or else with all results to a new temporary folder."""
    if path is None:
        results.save(folder := Path(tempfile.mkdtemp(prefix="chocobayes-")))
        return folder / layout.REPORT
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(results.report.encode())
    return path.resolve()
