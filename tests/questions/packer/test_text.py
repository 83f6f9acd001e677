"""What a packer reads: the example project and the cases, in tables, sentences and figures."""

import re
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from legibility import assert_legible
from support import ROOT

import chocobayes

EXAMPLE = ROOT / "examples/packer"
BAR = {"default_product": "bar", "products": {"bar": {"label_weight": 35}}, "subset_sizes": [999]}


def log(lots, packs, mean=37, pack_sd=0.5):
    rng = np.random.default_rng(1)
    numbers = np.arange(lots).repeat(packs)
    weights = rng.normal(rng.normal(mean, 0.3, lots)[numbers], pack_sd).round(2)
    days = np.datetime64("2026-01-01") + numbers
    return pd.DataFrame(
        {"date": days, "lot": [f"L{n + 1}" for n in numbers], "net_weight": weights}
    )


def project(folder):
    return chocobayes.analyse(folder / "data/raw", config=folder / "config.yaml")


def case(name):
    return project(next((ROOT / "tests/questions").glob(f"*/cases/{name}")))


@pytest.fixture(scope="module")
def example():
    return project(EXAMPLE)


def test_the_examples_log_is_what_its_script_makes():
    made = subprocess.check_output([sys.executable, ROOT / "tools/simulate_packer.py"], text=True)
    assert (EXAMPLE / "data/raw/simulated-log.csv").read_text() == made


def test_the_example_flags_its_light_lot_alone(example):
    lots = example.tables["lots"]
    assert " ".join(lots.columns) == (
        "product lot n sample_mean mean mean_lower mean_upper unusual under_limit "
        "under_twice_limit p_pass advice measure_date level level_lower level_upper"
    )
    for flagged in (lots["unusual"], lots["p_pass"] < 0.99, lots["advice"] != "ship"):
        assert lots["lot"][flagged].tolist() == ["L17"]
    assert lots.loc[16, ["advice", "measure_date"]].tolist() == ["hold", "2026-03-24"]
    assert lots.loc[16, "level_lower"] < 36.6 < lots.loc[16, "level_upper"]
    assert re.search(r"L36: Ship\..*Earlier lots at risk.*L17: Hold\.", repr(example), re.S)
    page = example.report
    assert page.index("Ship or hold") < page.index("L17") < page.index("Lot by lot")
    assert page.count("non-destructive") == page.count("an hour") == 1


def test_the_example_gives_one_setting_and_prices_the_giveaway_at_it(example):
    [row] = example.tables["summary"].to_dict("records")
    assert row["fill_target_lower"] < 35 + 1.645 * 0.3 < row["fill_target_upper"]
    lot_sd = float(re.search(r"lots vary with an sd of about \D*([\d.]+)", example.report)[1])
    assert row["fill_advice"] == pytest.approx(35 + 1.645 * lot_sd, abs=0.02)
    assert -row["giveaway"] == row["adjust_by"]
    assert row["adjust_by"] == pytest.approx(row["fill_advice"] - row["mean"], abs=0.001)
    assert row["giveaway_cost"] == pytest.approx(row["giveaway"] * 500 * 6.2, rel=0.001)
    told = r"Lower it by (.+) g, to (.+) g\. .* about (\d+) kg \(€(.+)\) a year"
    found = [float(text.replace(",", "")) for text in re.search(told, repr(example)).groups()]
    expected = [row["giveaway"], row["fill_advice"], 500 * row["giveaway"], row["giveaway_cost"]]
    assert found == pytest.approx(expected, rel=0.02)
    assert f"Cpk {row['cpk']:.2f}" in example.report


def test_the_examples_figures_can_be_read(example):
    assert {"L17", "Sd of the packs"} <= set(
        re.findall("L17|Sd of the packs", assert_legible(example.figure("lots")))
    )
    assert "≤ 2.5% under 31.8 g" in assert_legible(example.figure("fill_target"))


def test_a_line_whose_lots_all_pass_is_not_told_to_overfill():
    results = case("overfill-advice")
    assert 12 < results.tables["summary"].loc[0, "fill_advice"] / 28.349523125 < 12.11
    assert set(results.tables["lots"]["advice"]) == {"ship"}
    assert "Lower it by" in repr(results) and "normal curve" in results.report


@pytest.mark.parametrize(
    ("name", "usual", "latest"), [("one-light-lot", 230, 224.6), ("light-last-lot", 29, 27)]
)
def test_a_light_last_lot_is_what_the_headline_says_that_it_is(name, usual, latest):
    results = case(name)
    lots = results.tables["lots"]
    assert lots["unusual"].iloc[-1] and not lots["unusual"].iloc[-5:-1].any()
    assert lots["mean"].iloc[-1] == pytest.approx(latest, abs=0.1)
    assert lots["level"].iloc[-2] == pytest.approx(usual, abs=0.3)


def test_the_filler_is_not_moved_on_a_lot_that_may_be_a_passing_dip():
    told = repr(case("one-light-lot"))
    assert "ES26334: Hold." in told and "Check it first" in told and "Lower it" not in told


def test_a_lot_that_drifted_under_its_label_is_not_shipped_on_its_average():
    lots = case("drift-in-todays-lot").tables["lots"]
    assert lots["sample_mean"].iloc[-1] > 101
    assert lots["advice"].tolist() == ["ship"] * 9 + ["recheck"]


def test_one_table_has_every_product_that_asks_for_it_with_those_to_hold_first():
    means = {"fine": 37, "light": 34, "bought in": 37}
    packs = pd.concat([log(8, 5, mean).assign(product=name) for name, mean in means.items()])
    products = {name: {"label_weight": 35, "packer": {}} for name in ("fine", "light")}
    results = chocobayes.analyse(packs, config={"products": products, "subset_sizes": [999]})
    table = re.search("Ship or hold.*?</table>", results.report, re.S)[0]
    assert re.findall("fine|light|bought in|Hold|Ship\\.|Raise|Lower", table) == (
        ["light", "Hold", "Raise", "fine", "Ship.", "Lower"]
    )
    advice = results.tables["lots"].groupby("product")["advice"].count()
    assert advice.to_dict() == {"fine": 8, "light": 8, "bought in": 0}


def test_a_shopper_gets_lots_csv_but_no_section_and_no_packers_columns():
    results = chocobayes.analyse(log(12, 1), config=BAR)
    assert results.tables["lots"].shape == (12, 12)
    assert "fill_target" not in results.tables["summary"]
    assert not {"lots", "fill_target"} & {name for name, _ in results.figures}
    assert not re.search("Lot by lot|Ship or hold", results._repr_html_() + results.report)


def test_an_unusual_latest_lot_is_told_beside_the_headline_once():
    for drop in (1.3, 3):
        packs = log(30, 5)
        packs.loc[145:, "net_weight"] += 37 - drop - packs.loc[145:, "net_weight"].mean()
        results = chocobayes.analyse(packs, config=BAR)
        assert results.tables["lots"]["unusual"].iloc[-1]
        assert len(re.findall("latest lot", repr(results), re.I)) == 1


def test_with_few_lots_the_setting_is_rough_and_small_lots_have_no_inspection():
    results = chocobayes.analyse(log(4, 10), config=BAR | {"packer": {"lot_size": 50}})
    [summary] = results.tables["summary"].to_dict("records")
    assert pd.isna([summary["fill_target"], summary["giveaway"]]).all()
    assert 35 <= summary["fill_target_lower"] < summary["fill_advice"] < 37
    assert results.tables["lots"]["p_pass"].isna().all()
    assert "few lots were weighed" in repr(results) and "meeting the rules" in repr(results)


def test_a_shortfall_is_told_in_japanese_and_in_the_owners_unit():
    packs = log(15, 6, mean=34.5).rename(columns={"net_weight": "volume (ml)"})
    config = BAR | {"products": {"bar": {"label_weight": "35 ml"}}, "language": "ja"}
    results = chocobayes.analyse(packs, config=config | {"packer": {"packs_a_year": 10**6}})
    [summary] = results.tables["summary"].to_dict("records")
    assert summary["giveaway"] < summary["mean"] - 35 < 0
    assert re.search(r"ml上げて.*年間で約[\d,]+ l", repr(results))
    assert "普段の水準" in assert_legible(results.figure("lots"))
    assert "設定値" in assert_legible(results.figure("fill_target"))


def test_thousands_of_lots_still_make_a_chart_that_reads():
    results = chocobayes.analyse(log(2000, 2), config=BAR | {"find_changes": False})
    assert "Only some of the 2,000 lots" in assert_legible(results.figure("lots"))
