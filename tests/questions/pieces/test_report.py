"""Counts of pieces from a sheet to the table, sentences and figure."""

import numpy as np
import pandas as pd
import pytest
from legibility import assert_legible
from sheets import analysed, console, packs, words


def shrunk(name="bar"):
    """Its count falls from 18 to 15 at pack 22, and its weight stays."""
    lots = np.arange(12).repeat(3)
    frame = packs(name, 29, 36).assign(measure_date=np.datetime64("2026-01-01") + lots)
    return frame.assign(net_weight=np.tile([28.8, 29, 29.2], 12), pieces=np.where(lots < 7, 18, 15))


@pytest.mark.parametrize(
    ("language", "told"),
    [("en", "bar fell from 18 to 15 pieces a pack"), ("ja", "18粒から15粒に減りました")],
)
def test_a_fall_in_the_count_alone_is_told(language, told):
    results = analysed(shrunk(), language=language)
    assert told in console(results) and told in words(results.report)
    [row] = results.tables["pieces"].to_dict("records")
    keys = "n", "mean", "first_pack", "pieces_before", "pieces_after"
    assert [row[key] for key in keys] == [36, 15, 22, 18, 15]
    assert row["piece_weight"] == pytest.approx(29 / 15, abs=1e-4)
    assert_legible(results.figure("pieces"))


def test_among_several_products_a_fall_is_a_finding_that_names_its_own():
    results = analysed(shrunk("crunch"), packs("plain", 29).assign(pieces=16))
    opening = words(results.report).split("Product by product")[0]
    assert opening.count(" pieces a pack at ") == 1 and "crunch fell from 18 to 15" in opening


def test_a_count_that_fell_with_the_label_is_told_with_the_cut():
    old, new = packs("bar", 29, 8), packs("bar", 25, 8, label=24, start="2026-06-01")
    results = analysed(old.assign(pieces=18), new.assign(pieces=15))
    assert "The count went from 18 to 15 pieces a pack." in console(results)
    changes = results.tables["pieces"].dropna()
    assert changes[["first_pack", "pieces_before", "pieces_after"]].values.tolist() == [[1, 18, 15]]


def test_clusters_are_told_and_a_miscount_is_named():
    counts = np.tile([15, 16, 16, 15], 5)
    weights = 11.2 + counts + np.tile([-0.1, 0.1], 10)
    counts[4] = 155
    results = analysed(pd.DataFrame({"net_weight": weights.round(1), "pieces": counts}))
    assert "26.2 g with 15 pieces and 27.2 g with 16 pieces" in words(results.report)
    assert "is set apart: 155 (" in console(results)
    assert_legible(results.figure("pieces"))


def test_without_counts_or_compare_by_there_is_no_word_of_either():
    results = analysed(packs("bar", 29, 3))
    assert "Pieces" not in results.report and "Groups" not in results.report
    assert results.tables["pieces"].empty and results.tables["groups"].empty


def test_no_change_in_the_count_is_claimed_from_a_mistyped_year():
    frame = shrunk().assign(pieces=np.where(np.arange(36) // 9 == 1, 15, 18))
    frame.loc[frame["pieces"] == 15, "measure_date"] += pd.DateOffset(years=-10)
    results = analysed(frame)
    assert "2016" in console(results) and " pieces a pack at " not in console(results)
    assert results.tables["pieces"]["first_pack"].isna().all()


def test_a_count_that_swings_is_not_said_to_have_fallen():
    counts = np.random.default_rng(1).normal(18 + 3 * np.sin(np.arange(120) / 8)).round()
    report = words(analysed(packs("bar", 29, 120, days_apart=1).assign(pieces=counts)).report)
    assert "The average has gone up and down between" in report and "fallen" not in report
