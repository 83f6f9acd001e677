"""Small simulated projects, each with the headline that a careful person would give."""

import re
from functools import cache
from pathlib import Path

import pandas as pd
import pytest
import yaml
from support import cautions_of

import chocobayes
from chocobayes.questions.level import text

CASES = Path(__file__).with_name("cases")
QUICK = {"subset_sizes": [10**9], "packer": False}


class Case:
    def __init__(self, data, **config):
        results = chocobayes.analyse(data, QUICK | config)
        self.tables, self.study = results.tables, results._study
        self.row, a = self.tables["summary"].iloc[-1], self.study.analyses[-1]
        self.headline, self.answers = text.headline(a), dict(text.answers(a))
        self.cautions = cautions_of(a)

    def numbers(self, pattern):
        return [float(number) for number in re.search(pattern, self.headline).groups()]


@cache
def case(name):
    return Case(CASES / name)


# The levels are those of a regression on time, or of the packs since the step.
@pytest.mark.parametrize(
    ("name", "now", "words"),
    [
        ("steady-drift", 249.25, "falling by about 0.2 g a day since 2026-03-02"),
        ("one-shift-drift", 246.7, "g an hour since 2026-03-02 08:"),
        ("one-shift-step", 248.1, "at pack 81 (2026-03-02 13:20)"),
        ("drift-in-todays-lot", 98.2, "g an hour since 2026-11-30 0"),
        ("numbered-subgroups-shift", 497.0, "(lot 15)"),
    ],
)
def test_a_fall_is_told_and_todays_level_is_under(name, now, words):
    found = case(name)
    row = found.row
    assert (row["verdict"], row["trend"], row["packs_to_settle"]) == ("under", "falling", 0)
    assert row["mean"] == pytest.approx(now, abs=0.25) and row["shift_upper"] < 0
    assert words in found.headline and "under its" in found.headline
    change = found.tables["changes"].iloc[-1]
    assert change["kind"] == ("drift" if "since" in words else "step")
    fall = 100 * (change["mean_after"] / change["mean_before"] - 1)
    assert change["percent"] == pytest.approx(fall, abs=0.01)


def test_todays_lot_is_told_from_where_it_began():
    assert case("drift-in-todays-lot").numbers(r"held (\S+) g then") == pytest.approx(
        [104.3], abs=0.5
    )


def test_two_visits_years_apart_are_a_possible_shrink():
    found = case("two-years-apart")
    assert "91.2 g at first and 86.5 g from 2026-11-10, so it may have shrunk" in found.headline
    assert "weigh another lot" in found.answers["Is it worth weighing more?"]
    assert found.row["verdict"] == "unsure" and found.row["packs_to_settle"] < 30


@pytest.mark.parametrize(
    ("name", "usual", "latest"), [("one-light-lot", 230, 224.6), ("light-last-lot", 29, 27)]
)
def test_a_light_last_lot_is_told_apart_from_whether_it_lasts(name, usual, latest):
    found = case(name)
    told = found.numbers(r"usually holds (\S+) g, but its latest lot holds (\S+) g")
    assert told == pytest.approx([usual, latest], abs=0.06)
    assert "too early to know whether that will last" in found.headline
    assert found.row["verdict"] == "unsure" and "one lot" not in found.cautions


def test_five_short_packs_withhold_the_verdict_and_count_in_the_share():
    found = case("five-short-packs")
    told = found.numbers(r"Most packs of bar hold (\S+) g.* 5 in 100 .* average (\S+) g")
    assert told == pytest.approx([100.9, 99.4], abs=0.06)
    assert (found.row["verdict"], found.row["unsure_because"]) == ("unsure", "outliers")
    assert found.row["under_limit_share"] == pytest.approx(0.05, abs=0.003)


def test_rejects_are_named_with_a_cure_that_works():
    found = case("checkweigher-rejects")
    assert found.row["mean"] == pytest.approx(253.1, abs=0.1) and found.row["set_apart"] == 12
    assert "The column 'status' marks" in found.cautions
    cure = yaml.safe_load(re.search(r"'(skip_rows: .*?\})'", found.cautions)[1])
    row = Case(CASES / "checkweigher-rejects", **cure).row
    assert (row["n"], row["set_apart"], row["verdict"]) == (388, 0, "over")


def test_a_prior_that_the_packs_contradict_gives_no_verdict():
    found = case("prior-against-packs")
    assert found.numbers(r"expects (\S+) g, but its packs average (\S+) g") == pytest.approx(
        [28.5, 26.0], abs=0.05
    )
    assert (found.row["verdict"], found.row["unsure_because"]) == ("unsure", "own prior")


def test_one_step_under_the_label_is_within_the_scales_error_unless_it_is_calibrated():
    found = case("kitchen-scale")
    assert "within the scale's own error (1 g)" in found.headline
    assert found.row["verdict"] == "unsure" and pd.isna(found.row["packs_to_settle"])
    assert Case(CASES / "kitchen-scale", scale_error=0).row["verdict"] == "under"


def test_a_bare_weight_is_said_to_be_taken_without_its_wrapper():
    assert "about 3.0 g over" in case("wrapper").headline
    assert "without the wrapper" in case("wrapper").cautions
    assert "wrapper" not in case("kitchen-scale").cautions


@pytest.mark.parametrize(
    ("name", "mean", "packs", "verdict"),
    [
        ("cartons", 28.0, 60, "unsure"),
        ("sorted-within-days", 28.0, 40, "unsure"),
        ("listed-by-shop", 28.3, 30, "over"),
    ],
)
def test_lots_and_sorted_rows_are_no_change(name, mean, packs, verdict):
    row = case(name).row
    assert row["mean"] == pytest.approx(mean, abs=0.05) and row["packs_used"] == packs
    assert row["verdict"] == verdict and case(name).tables["changes"].empty


def test_two_packs():
    found = case("two-packs")
    assert found.row[["mean_lower", "mean_upper"]].tolist() == pytest.approx([28, 30.5], abs=0.15)
    assert "that lot alone" in found.cautions and found.row["verdict"] == "unsure"


def test_one_typo_is_named_until_it_is_called_plausible():
    found = case("one-typo")
    assert found.row["mean"] == pytest.approx(29.3, abs=0.02)
    assert found.row[["n", "set_apart", "verdict"]].tolist() == [8, 1, "over"]
    assert "39.2 g on line 5 of packs.csv" in found.cautions and "is 30.5" in found.cautions
    row = Case(CASES / "one-typo", products={"bar": {"plausible": [20, 40]}}).row
    assert (row["packs_used"], row["set_apart"]) == (8, 0) and row["mean"] > 30


def test_a_cut_label_is_one_change():
    tables = case("label-cut").tables
    [change] = tables["changes"].to_dict("records")
    assert len(tables["summary"]) == 2 and change["kind"] == "label"
    assert (change["label_before"], change["label_after"]) == (51, 48)
    assert change["mean_before"] - change["mean_after"] == pytest.approx(3.1, abs=0.05)


def test_a_mistyped_label_is_queried_and_has_no_pull():
    found = case("label-typo")
    assert found.tables["summary"]["mean"].tolist() == pytest.approx([29.3, 29.3], abs=0.1)
    assert "Check the label" in found.cautions and "line 4" in found.cautions
    assert found.row["verdict"] == "unsure"


def test_a_queried_year_claims_nothing_and_once_mended_shows_the_fall():
    found = case("last-years-number")
    assert "Check the year on lines 22 to 31" in found.cautions
    assert (found.row["verdict"], found.row["unsure_because"]) == ("unsure", "dates")
    assert found.tables["changes"].empty and pd.isna(found.row["trend"])
    sheet = pd.read_csv(CASES / "last-years-number/data/raw/packs.csv")
    sheet["date"] = sheet["date"].str.replace("2025-01", "2026-01")
    [change] = Case(sheet).tables["changes"].to_dict("records")
    assert change["first_pack"] == 21 and change["mean_after"] == pytest.approx(27, abs=0.1)
