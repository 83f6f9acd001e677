"""A cut label as one story. The packs are simulated."""

import re
from pathlib import Path

import pytest
from legibility import assert_legible
from sheets import analysed, console, packs, words

import chocobayes


def old_and_new(name, old=51, new=48):
    before = packs(name, old + 0.3, 5, old).assign(price=1.0)
    return before, packs(name, new + 0.2, 5, new, start="2026-09-01").assign(price=1.1)


def test_a_cut_label_is_a_fact_with_dates_and_no_probability():
    results = chocobayes.analyse(Path(__file__).with_name("cases") / "label-cut")
    text = console(results)
    assert "200 g until 2024-11-12, and 180 g from 2026-11-10" in text and "probability" not in text
    [row] = results.tables["changes"].itertuples()
    assert (row.product, row.label_before, row.label_after) == ("bar (180 g)", 200, 180)
    assert row.percent == pytest.approx(100 * (184.267 / 203.25 - 1), abs=0.1)
    assert "bar (200 g) holds" not in text + words(results.report)
    assert results.tables["summary"]["product"].tolist() == ["bar (180 g)", "bar (200 g)"]


@pytest.mark.parametrize("language", ["en", "ja"])
def test_one_chart_has_both_labels(language):
    undated = [sheet.drop(columns="measure_date") for sheet in old_and_new("cup", 100, 90)]
    text = assert_legible(
        analysed(*old_and_new("bar"), *undated, language=language).figure("labels")
    )
    assert all(label in text for label in ("51 g", "48 g", "100 g", "90 g"))


@pytest.mark.parametrize(
    ("header", "axis", "until"),
    [
        ("measure_date", "Date weighed", "until 2026-01-29"),
        ("best_before", "Best-before date", "until best-before date 2026-01-29"),
    ],
)
def test_the_chart_and_the_story_say_which_dates_they_go_by(header, axis, until):
    sheets = [sheet.rename(columns={"measure_date": header}) for sheet in old_and_new("bar")]
    results = analysed(*sheets, columns={"measure_date": header})
    assert axis in assert_legible(results.figure("labels")) and until in console(results)


def test_the_price_of_100_g_rises_and_only_the_current_size_is_ranked():
    results = analysed(*old_and_new("bar"), packs("a", 29), packs("b", 30), currency="€")
    text = words(results.report)
    assert results.report.count('role="rowheader"') == 3 and "bar (51 g)" not in text
    fall = re.search(r"bar went from a 51 g label to 48 g, and holds (\S+)% less", text)[1]
    assert float(fall) == pytest.approx(100 * 3.1 / 51.3, abs=0.1)
    assert f"fell from 51.3 g to 48.2 g: by 3.1 g, or {fall}% (90% credible interval" in text
    assert "The price of 100 g went from €1.95 to €2.28 (+17%)." in text
    prices = results.tables["changes"][["unit_price_before", "unit_price_after"]]
    assert prices.iloc[0].tolist() == pytest.approx([100 / 51.3, 110 / 48.2], rel=1e-3)
    summary = results.tables["summary"].set_index("product")["unit_price"]
    assert summary["bar (48 g)"] == prices.iloc[0, 1] and summary.isna().sum() == 2


def test_a_mistyped_label_replaces_nothing():
    results = analysed(packs("bar", 48.3, 8, 48), packs("bar", 48.2, 1, 68, start="2026-09-01"))
    assert results.tables["changes"].empty and "Check the label" in console(results)
