"""Small invented projects whose headline a model of independent packs in time order gets wrong."""

from pathlib import Path

import pandas as pd
import pytest

import chocobayes

CASES = Path(__file__).with_name("cases")
QUICK = {"subset_sizes": [10**9]}


def results_of(case, **config):
    return chocobayes.analyse(CASES / case, QUICK | config)


@pytest.mark.parametrize(
    ("case", "mean", "packs", "over"),
    [
        ("cartons", 28.0, 60, False),
        ("sorted-within-days", 28.0, 40, False),
        ("listed-by-shop", 28.3, 30, True),
    ],
)
def test_lots_and_sorted_rows_are_no_change(case, mean, packs, over):
    tables = results_of(case).tables
    row = tables["summary"].iloc[0]
    assert row["mean"] == pytest.approx(mean, abs=0.05) and row["packs_used"] == packs
    assert (row["mean_lower"] > 28) == over and row["mean_upper"] > 28
    assert tables["changes"].empty


def test_two_packs():
    results = results_of("two-packs")
    ends = results.tables["summary"].loc[0, ["mean_lower", "mean_upper"]].tolist()
    assert ends == pytest.approx([28, 30.5], abs=0.15)
    assert "that lot alone" in repr(results)


def test_one_typo_is_named_until_it_is_called_plausible():
    results = results_of("one-typo")
    row = results.tables["summary"].iloc[0]
    assert row["mean"] == pytest.approx(29.3, abs=0.02) and (row["n"], row["set_apart"]) == (8, 1)
    assert "39.2 g on line 5 of packs.csv" in repr(results) and "30.54 g" in repr(results)
    row = (
        results_of("one-typo", products={"bar": {"plausible": [20, 40]}}).tables["summary"].iloc[0]
    )
    assert (row["packs_used"], row["set_apart"]) == (8, 0) and row["mean"] > 30


def test_a_cut_label_is_one_change():
    tables = results_of("label-cut").tables
    [change] = tables["changes"].to_dict("records")
    assert len(tables["summary"]) == 2
    assert (change["label_before"], change["label_after"]) == (51, 48)
    assert change["mean_before"] - change["mean_after"] == pytest.approx(3.1, abs=0.05)


def test_a_mistyped_label_is_queried_and_has_no_pull():
    results = results_of("label-typo")
    assert results.tables["summary"]["mean"].tolist() == pytest.approx([29.3, 29.3], abs=0.1)
    assert "Check the label" in repr(results) and "line 4" in repr(results)


def test_last_years_number_is_queried_and_once_mended_shows_the_fall():
    assert "Check the year on lines 22 to 31" in repr(results_of("last-years-number"))
    sheet = pd.read_csv(CASES / "last-years-number/data/raw/packs.csv")
    sheet["date"] = sheet["date"].str.replace("2025-01", "2026-01")
    [change] = chocobayes.analyse(sheet, QUICK).tables["changes"].to_dict("records")
    assert change["first_pack"] == 21 and change["mean_after"] == pytest.approx(27, abs=0.05)
