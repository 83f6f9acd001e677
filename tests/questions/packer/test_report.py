"""What a packer reads: the example project, its tables, sentences and figures."""

import subprocess
import sys
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from legibility import assert_legible
from support import ROOT, in_lots, with_answers

import chocobayes
from chocobayes.config.keys import Config
from chocobayes.inference.interval import Interval
from chocobayes.questions.analysis import analyse
from chocobayes.questions.packer import text as packer

EXAMPLE = ROOT / "examples/packer"
BAR = {"default_product": "bar", "products": {"bar": {"label_weight": 35}}, "subset_sizes": [999]}
PACKING = Config(packer={}, subset_sizes=[999]).for_analysis()


def log(lots, packs, mean=37, pack_sd=0.5):
    rng = np.random.default_rng(1)
    numbers = np.arange(lots).repeat(packs)
    weights = rng.normal(rng.normal(mean, 0.3, lots)[numbers], pack_sd).round(2)
    days = np.datetime64("2026-01-01") + numbers
    return pd.DataFrame(
        {"date": days, "lot": [f"L{n + 1}" for n in numbers], "net_weight": weights}
    )


@pytest.fixture(scope="module")
def example():
    return chocobayes.analyse(EXAMPLE / "data/raw", config=EXAMPLE / "config.yaml")


def test_the_examples_log_is_what_its_script_makes():
    made = subprocess.check_output([sys.executable, ROOT / "tools/simulate_packer.py"], text=True)
    assert (EXAMPLE / "data/raw/simulated-log.csv").read_text() == made


def test_the_example_finds_its_light_lot_and_what_the_setting_gives_away(example):
    lots, [summary] = example.tables["lots"], example.tables["summary"].to_dict("records")
    assert " ".join(lots.columns) == (
        "product lot n sample_mean mean mean_lower mean_upper unusual "
        "under_limit under_twice_limit p_pass"
    )
    assert lots["lot"][lots["unusual"]].tolist() == lots["lot"][lots["p_pass"] < 0.99].tolist()
    assert lots["lot"][lots["unusual"]].tolist() == ["L17"]
    assert summary["fill_target_lower"] < 35 + 1.645 * 0.3 < summary["fill_target_upper"]
    assert summary["giveaway"] == pytest.approx(summary["mean"] - summary["fill_target"], abs=0.01)
    assert f"gives away {summary['giveaway']:.1f}" in repr(example)
    assert "At 500,000 packs a year" in repr(example)
    for text in ("The latest lot, L36, is not unusual", "L17 (light)", "never a legal verdict"):
        assert text in example.report


def test_the_examples_figures_can_be_read(example):
    assert "L17" in assert_legible(example.figure("lots"))
    assert "≤ 2.5% under 31.8 g" in assert_legible(example.figure("fill_target"))


def test_a_shopper_gets_lots_csv_but_no_section_and_no_packers_columns():
    results = chocobayes.analyse(log(12, 1), config=BAR)
    assert results.tables["lots"].shape == (12, 8)
    assert "fill_target" not in results.tables["summary"]
    assert not {"lots", "fill_target"} & {name for name, _ in results.figures}
    assert "Lot by lot" not in results._repr_html_() + results.report


def test_a_light_latest_lot_is_told_beside_the_headline():
    packs = log(12, 5)
    packs.loc[55:, "net_weight"] -= 3
    assert "The latest lot, L12, is unusually light" in repr(chocobayes.analyse(packs, config=BAR))


def test_with_few_lots_the_target_is_a_range_and_small_lots_have_no_inspection():
    results = chocobayes.analyse(log(4, 10), config=BAR | {"packer": {"lot_size": 50}})
    [summary] = results.tables["summary"].to_dict("records")
    assert pd.isna([summary["fill_target"], summary["giveaway"]]).all()
    assert 35 <= summary["fill_target_lower"] < summary["fill_target_upper"]
    assert results.tables["lots"]["p_pass"].isna().all()
    assert "Too few lots" in repr(results)


def test_a_range_too_wide_to_use_gives_no_setting_and_no_giveaway():
    a = analyse(in_lots([[36.9, 37.4, 37.1], [36.5, 37.0, 36.6]], label=35), PACKING)

    def told(upper):
        fill = replace(a.packer.fill, target=Interval(35.8, 35.4, upper))
        changed = with_answers(a, packer=replace(a.packer, fill=fill))
        return " ".join([*packer.remarks(changed), *dict(packer.answers(changed)).values()])

    assert "as a range: 35.4 to 37.5 g" in told(37.5) and "range is 37.5 g" in told(37.5)
    assert "Today's" in told(37.5) and "Today's" not in told(64)
    assert "how much more is not known" in told(64) and "64" not in told(64)


def test_a_shortfall_is_told_in_japanese_and_in_the_owners_unit():
    packs = log(15, 6, mean=34.5).rename(columns={"net_weight": "volume (ml)"})
    config = BAR | {"products": {"bar": {"label_weight": "35 ml"}}, "language": "ja"}
    results = chocobayes.analyse(packs, config=config | {"packer": {"packs_a_year": 10**6}})
    [summary] = results.tables["summary"].to_dict("records")
    assert summary["giveaway"] < summary["mean"] - 35 < 0
    assert "ml）足りません。年間1,000,000個では" in repr(results)
    assert " l）になります" in repr(results)
    assert "普段の水準" in assert_legible(results.figure("lots"))
    assert "充填目標" in assert_legible(results.figure("fill_target"))


def test_thousands_of_lots_still_make_a_chart_that_reads():
    results = chocobayes.analyse(log(2000, 2), config=BAR | {"find_changes": False})
    assert "Only some of the 2,000 lots" in assert_legible(results.figure("lots"))
