"""`analyse`. That it saves the very files of the pipeline is tested among the scenarios."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from projects import visible_files
from support import write

import chocobayes

CONFIG = {"products": {"peanut": {"label_weight": 28, "aliases": ["P"]}}, "subset_sizes": [1000]}
PACKS = pd.DataFrame(
    {"product": ["peanut"] * 3 + ["=dark"], "net_weight": [29.31, 29.58, 29.12, 26.0]}
)


@pytest.fixture(scope="module")
def results():
    return chocobayes.analyse(PACKS, CONFIG)


def test_a_frame_a_file_a_folder_and_a_project_give_the_same_answers(results, tmp_path):
    file = write(tmp_path, "data/raw/packs.csv", PACKS.to_csv(index=False))
    config = write(tmp_path, "config.yaml", "products: {peanut: {label_weight: 28}}")
    for data, given in ((str(file), CONFIG), (file.parent, config), (tmp_path, {"note": "x"})):
        found = chocobayes.analyse(data, given).tables["summary"]
        pd.testing.assert_frame_equal(found, results.tables["summary"])


def test_tables_are_as_saved_and_a_second_save_leaves_nothing_of_the_first(
    results, tmp_path, capsys
):
    results.save(tmp_path)
    assert {path.stem for path in (tmp_path / "tables").iterdir()} == results.tables.keys()
    for name, table in results.tables.items():
        saved = pd.read_csv(tmp_path / f"tables/{name}.csv")
        numbers = saved.dropna(axis=1, how="all").select_dtypes(["number", "bool"])
        assert list(table) == list(saved) and len(table) == len(saved)
        pd.testing.assert_frame_equal(table[list(numbers)], numbers, check_dtype=False)
        assert not [column for column in numbers if table[column].dtype == object]
    assert results.tables["summary"]["product"].tolist() == ["=dark", "peanut"]
    assert (tmp_path / "report.html").read_bytes().decode() == results.report
    write(tmp_path, "products/peanut/fit.png", "edited")
    chocobayes.analyse(PACKS[3:], CONFIG).save(tmp_path)
    [left] = [name for name in visible_files(tmp_path) if "peanut/" in name]
    assert left.startswith("set-aside/") and (tmp_path / left).read_text() == "edited"
    assert capsys.readouterr().err.count("\n") == 1


def test_a_save_never_writes_over_what_was_analysed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path, "tables/measurements.csv", "net_weight / 29.3")
    before = visible_files(tmp_path)
    results = chocobayes.analyse("tables/measurements.csv")
    with pytest.raises(chocobayes.InputError, match=r"measurements\.csv: was read as data"):
        results.save(".")
    assert visible_files(tmp_path) == before


def test_figures_and_the_notebook(results):
    figure = results.figure("subsets", "p")
    figure.savefig(io.BytesIO())
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert "peanut" in " ".join(text.get_text() for text in figure.texts)
    assert results.figure("comparison").axes
    assert "peanut" in results._repr_html_() and "29.3" in repr(results)
    with pytest.raises(ValueError, match="one of: '=dark', 'peanut'"):
        results.figure("fit")
    with pytest.raises(ValueError, match=r"Choose from: comparison, .*fit"):
        results.figure("pie", "peanut")


@pytest.mark.parametrize(
    ("data", "config", "message"),
    [
        (PACKS.assign(net_weight=[29.3, "2o.2", 29.1, 26]), None, "'2o.2'"),
        (PACKS.assign(net_weight=[29.3, np.inf, 29.1, 26]), None, "net_weight"),
        (PACKS, {"sede": 2}, "config: sede: unknown key"),
        (PACKS, "no-such.yaml", "no such config file"),
        ("no-such.csv", None, "no such file"),
    ],
)
def test_faults_are_refused_as_in_the_pipeline(data, config, message):
    with pytest.raises(chocobayes.InputError, match=message):
        chocobayes.analyse(data, config)


SETTINGS = """
import matplotlib, pandas
matplotlib.rcParams["font.size"] = 20
before = dict(dict.items(matplotlib.rcParams))
import chocobayes
chocobayes.analyse(pandas.DataFrame({"net_weight": [29.3]})).figure("fit")._repr_png_()
assert dict(dict.items(matplotlib.rcParams)) == before
"""


def test_the_users_matplotlib_settings_and_folder_are_left_alone(tmp_path):
    subprocess.run([sys.executable, "-c", SETTINGS], cwd=tmp_path, check=True)
    assert not [*tmp_path.iterdir()]
