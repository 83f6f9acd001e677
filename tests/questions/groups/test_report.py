"""Groups and pieces from a sheet to the tables, sentences and figures."""

import re

import numpy as np
import pytest
from legibility import assert_legible

from chocobayes.present.language import speaking
from chocobayes.questions import figures as catalogue
from chocobayes.questions.analysis import analyse
from chocobayes.questions.study import combine
from chocobayes.report.console import brief
from chocobayes.report.page import page

QUICK = "subset_sizes: 1000000\nsampler: {ess: 500, ess_skewed: 500}\ndefault_product: bar\n"
LABELLED = "products: {bar: {label_weight: 28}}\n"


def sheet(**columns):
    return "\n".join(
        ",".join(map(str, row)) for row in [columns, *zip(*columns.values(), strict=True)]
    )


def days(lots):
    return np.datetime64("2026-01-01") + lots


@pytest.fixture
def told(intake):
    """The study of the report, and the products."""

    def told(text, config=LABELLED):
        measurements, overview = intake(text, QUICK + config)
        analyses = [analyse(p, overview.config.for_analysis()) for p in measurements.products]
        study = combine(overview, analyses)
        return study, measurements.products

    return told


def html(study, products):
    """Without the spans around amounts. It may only ask for figures that the catalogue lists."""

    config, overview = study.overview.config, study.overview
    drawn = {name for p in products for name in catalogue.product_figures(p, config)}

    def figure(path):
        assert path.split("/")[-1].removesuffix(".png") in drawn | {
            *catalogue.figures_across(overview)
        }
        return b""

    return re.sub("</?span[^>]*>", "", page(study, figure, {}).decode())


def assert_drawn_legibly(name, study, products):
    sources = {"analysis": study.analyses[0], "product": products[0], "rates": study.rates}
    for language in ("en", "ja"):
        with speaking(language):
            assert_legible(catalogue.draw(name, **sources))


def test_heads_are_compared_in_weight_pieces_and_rate(told):
    rng, lots, heads = np.random.default_rng(1), np.arange(20).repeat(10), np.arange(200) % 2 + 1
    weights = rng.normal(29, 0.3, 20)[lots] + rng.normal(0, 0.1, 200) - 0.27 * (heads == 2)
    text = sheet(
        date=days(lots),
        head=heads,
        shop=["<b>"] * 200,
        weight=weights.round(2),
        pieces=rng.integers(15, 17, 200),
        dented=np.where(rng.random(200) < 0.4 * heads - 0.35, "yes", "no"),
    )
    study, products = told(
        text, LABELLED + "compare_by: [head, shop]\nrates: {dent: {column: dented}}"
    )
    table = study.table("groups")
    assert table[["product", "quantity", "column", "value", "n", "stands_out"]].values.tolist() == [
        [product, quantity, "head", head, 100, quantity != "pieces"]
        for product, quantity in [("bar", "weight"), ("bar", "pieces"), ("", "dent")]
        for head in "12"
    ]
    gap = weights[heads == 1].mean() - weights[heads == 2].mean()
    assert table["estimate"][0] - table["estimate"][1] == pytest.approx(gap, abs=0.01)
    assert table["p_above_rest"][0] > 0.99 and table["p_above_rest"][1] < 0.01
    console, report = brief(study), html(study, products)
    for words in ("A pack from head 2 averages 0.2", "The rate for head 1 is", "points lower than"):
        assert words in console and words in report
    assert "No difference shows between head 1 and head 2" in report
    assert "Not compared by shop" in report
    for name in ("groups", "rate_groups"):
        assert_drawn_legibly(name, study, products)


def test_one_carton_a_shop_is_not_put_down_to_the_shop(told):
    lots = np.arange(3).repeat(6)
    weights = 29 - 2 * (lots == 2) + np.tile([-0.1, 0, 0.1], 6)
    shops = np.array(["north", "<i>east", "a shop with a very long name indeed"])[lots]
    study, products = told(
        sheet(lot=lots, shop=shops, weight=weights), LABELLED + "compare_by: shop"
    )
    assert not study.table("groups")["stands_out"].any()
    assert "cannot be told from one between lots" in brief(study)
    assert "<i>east" not in html(study, products)
    assert_drawn_legibly("groups", study, products)


def test_a_plainly_lighter_carton_is_not_said_to_show_no_difference(told):
    lots = np.arange(2).repeat(3)
    weights = 29 - 0.8 * lots + np.tile([-0.2, 0, 0.2], 2)
    text = sheet(lot=lots, shop=np.array(["A", "B"])[lots], weight=weights)
    console = brief(told(text, LABELLED + "compare_by: shop")[0])
    assert "from 28.2 g for shop B to 29.0 g for shop A" in console
    assert "No difference" not in console and "cannot be told from one between lots" in console


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "the count fell from 18 to 15 pieces a pack"),
        ("ja", "粒数が18粒から15粒に減りました"),
    ],
)
def test_a_fall_in_the_count_alone_is_told_with_what_shrank(told, language, words):
    lots, weights = np.arange(12).repeat(3), np.tile([28.8, 29, 29.2], 12)
    text = sheet(date=days(lots), weight=weights, pieces=np.where(lots < 7, 18, 15))
    study, products = told(text, f"{LABELLED}language: {language}")
    assert words in brief(study) and words in html(study, products)
    [row] = study.table("pieces").to_dict("records")
    assert [row[key] for key in ("n", "mean", "first_pack", "pieces_before", "pieces_after")] == [
        36,
        15,
        22,
        18,
        15,
    ]
    assert row["piece_weight"] == pytest.approx(29 / 15, abs=1e-4)
    assert_drawn_legibly("pieces", study, products)


def test_a_count_that_fell_with_the_label_is_told_with_the_cut(told):
    lots = np.arange(8).repeat(2)
    labels, counts = np.where(lots < 4, 28, 24), np.where(lots < 4, 18, 15)
    weights = labels + np.tile([0.8, 1.1], 8)
    study, _ = told(sheet(date=days(lots), label_weight=labels, weight=weights, pieces=counts), "")
    assert "The count went from 18 to 15 pieces a pack." in brief(study)
    changes = study.table("pieces").dropna()
    assert changes[["first_pack", "pieces_before", "pieces_after"]].values.tolist() == [[1, 18, 15]]


def test_clusters_are_told_and_a_miscount_is_named(told):
    counts = np.tile([15, 16, 16, 15], 5)
    weights = 11.2 + counts + np.tile([-0.1, 0.1], 10)
    counts[4] = 155
    study, products = told(sheet(weight=weights.round(1), pieces=counts))
    report = html(study, products)
    assert "26.2 g with 15 pieces (9 packs) and 27.2 g with 16 pieces (10 packs)" in report
    assert "155 (line 6 of a.csv)" in brief(study)
    assert_drawn_legibly("pieces", study, products)


def test_without_counts_or_compare_by_there_is_no_word_of_either(told):
    study, products = told("weight / 29.1 / 29.4 / 28.9")
    report = html(study, products)
    assert "Pieces" not in report and "Groups" not in report
    assert study.table("pieces").empty and study.table("groups").empty
