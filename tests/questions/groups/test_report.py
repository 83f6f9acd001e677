"""Groups from a sheet to the tables, sentences and figures."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from legibility import assert_legible
from sheets import analysed, console, packs, words
from support import ROOT

import chocobayes

CASES = Path(__file__).parent / "cases"


def sheet(product="bar", days=None, **columns):
    dates = {} if days is None else {"date": np.datetime64("2026-01-01") + days}
    return pd.DataFrame({"product": product, "label_weight": 28, **dates, **columns})


def two_heads():
    rng, lots, heads = np.random.default_rng(1), np.arange(20).repeat(10), np.arange(200) % 2 + 1
    weights = rng.normal(29, 0.3, 20)[lots] + rng.normal(0, 0.1, 200) - 0.27 * (heads == 2)
    return sheet(
        days=lots,
        head=heads,
        shop="<b>",
        net_weight=weights.round(2),
        pieces=rng.integers(15, 17, 200),
        dented=np.where(rng.random(200) < 0.4 * heads - 0.35, "yes", "no"),
    )


def test_heads_are_compared_in_weight_pieces_and_rate():
    frame = two_heads()
    results = analysed(frame, compare_by=["head", "shop"], rates={"dent": {"column": "dented"}})
    table = results.tables["groups"].fillna("")
    assert table[["product", "quantity", "column", "value", "n", "stands_out"]].values.tolist() == [
        [product, quantity, "head", head, 100, quantity != "pieces"]
        for product, quantity in [("bar", "weight"), ("bar", "pieces"), ("", "dent")]
        for head in "12"
    ]
    gap = -frame.groupby("head")["net_weight"].mean().diff()[2]
    assert table["estimate"][0] - table["estimate"][1] == pytest.approx(gap, abs=0.01)
    assert table["p_above_rest"][0] > 0.99 and table["p_above_rest"][1] < 0.01
    brief, report = console(results), words(results.report)
    for told in ("A pack of bar from head 2 averages 0.2", "The dent rate for head 1 is"):
        assert brief.count(told) == 1 and told in report
    assert "Not compared by shop" in brief and report.count("Not compared by shop") == 1
    assert "Pieces by head" not in report  # they do not differ


def test_the_figures_are_legible_in_japanese_with_each_interval_by_its_row():
    rates = {"dent": {"column": "dented"}}
    results = analysed(two_heads(), compare_by=["head"], rates=rates, language="ja")
    assert_legible(results.figure("rate_groups"))
    assert_legible(figure := results.figure("groups"))
    names, spans = (
        {t.get_position()[1]: t.get_text() for t in a.get_yticklabels()} for a in figure.axes[:2]
    )
    assert {names[row]: spans[row][0] for row in names} == {"1": "+", "2": "−"}


def test_a_finding_names_the_shop_and_its_product_before_any_products_section():
    shops = np.tile(["north", "south", "east"], 8)
    light = packs("crunch", 29, 24).assign(shop=shops)
    light["net_weight"] -= 1.0 * (shops == "east")
    results = analysed(packs("plain", 29.5, 24).assign(shop=shops), light, compare_by="shop")
    opening = words(results.report).split("Product by product")[0]
    assert opening.count(" from shop ") == 1 and "A pack of crunch from shop east" in opening
    assert words(results.report).count("Brackets hold") == 1


def test_the_packing_line_names_its_light_head_alone():
    table = chocobayes.analyse(ROOT / "examples/packer", {"subset_sizes": [1000]}).tables["groups"]
    assert table["value"][table["stands_out"]].tolist() == ["3"]


def test_months_are_compared_by_what_packs_held_then():
    results = chocobayes.analyse(CASES / "month-against-month", {"subset_sizes": [1000]})
    assert results.tables["groups"]["estimate"].tolist() == pytest.approx(
        [103.48, 102.14], abs=0.01
    )
    assert "103.48 g in 2026-10 and 102.14 g in 2026-11: a fall of 1.34 g" in console(results)


def test_a_window_leaves_only_its_own_weeks_in_order_of_time():
    window = {"since": "2026-10-19", "until": "2026-11-08", "compare_by": ["week"]}
    results = chocobayes.analyse(CASES / "month-against-month", {"subset_sizes": [1000], **window})
    table = results.tables["groups"]
    assert table[["value", "n"]].values.tolist() == [[f"2026-W{n}", 25] for n in (43, 44, 45)]
    assert table["estimate"].tolist() == pytest.approx([103.48, 103.48, 102.14], abs=0.25)
    rows = results.figure("groups").axes[0].get_yticklabels()
    assert [row.get_text() for row in rows] == table["value"].tolist()


def test_after_a_light_last_lot_the_heads_agree_with_the_headline():
    tables = chocobayes.analyse(CASES.parents[1] / "level/cases/light-last-lot").tables
    headline = tables["summary"][["mean", "mean_lower", "mean_upper"]].to_numpy()[0]
    for head in tables["groups"][["estimate", "lower", "upper"]].to_numpy():
        assert head == pytest.approx(headline, abs=0.15)


def test_a_column_is_not_compared_with_itself():
    counts = np.tile([15, 16], 12)
    frame = sheet(net_weight=counts + 13, pieces=counts, prize=np.tile(["yes", "no", "no"], 8))
    columns, rates = ["pieces", "net_weight", "prize"], {"win": {"column": "prize"}}
    table = analysed(frame, compare_by=columns, rates=rates).tables["groups"]
    own = {("weight", "net_weight"), ("pieces", "pieces"), ("win", "prize")}
    every = {(quantity, column) for quantity, _ in own for column in columns}
    assert set(zip(table["quantity"], table["column"], strict=True)) == every - own


def test_one_carton_a_shop_is_not_put_down_to_the_shop():
    lots = np.arange(3).repeat(6)
    weights = 29 - 2 * (lots == 2) + np.tile([-0.1, 0, 0.1], 6)
    shops = np.array(["north", "<i>east", "a shop with a very long name indeed"])[lots]
    results = analysed(sheet(lot=lots, shop=shops, net_weight=weights), compare_by="shop")
    assert not results.tables["groups"]["stands_out"].any()
    assert "cannot be told from one between lots" in console(results)
    assert "<i>east" not in results.report
    assert_legible(results.figure("groups"))


@pytest.mark.parametrize(
    ("lots_a_shop", "doubt"), [(1, "from one between lots"), (8, "cannot be told from a change")]
)
def test_plainly_lighter_packs_are_not_said_to_show_no_difference(lots_a_shop, doubt):
    days = np.arange(2 * lots_a_shop).repeat(3)
    shops = days // lots_a_shop
    weights = 29 - 0.8 * shops + np.resize([-0.2, 0, 0.2], len(days))
    frame = sheet(days=days, shop=np.array(["A", "B"])[shops], net_weight=weights.round(1))
    brief = console(analysed(frame, compare_by="shop"))
    assert re.search(r"from 28.20? g for shop B to 29.00? g for shop A", brief)
    assert "No difference" not in brief and doubt in brief


def test_a_rates_last_month_is_told_against_the_one_before():
    days = np.arange(59).repeat(5)
    dented = np.where(days < 31, np.arange(295) % 20 == 0, np.arange(295) % 5 < 2)
    frame = sheet(days=days, net_weight=np.resize([29.1, 29.3], 295), dented=dented.astype(int))
    results = analysed(frame, compare_by="month", rates={"dent": {"column": "dented"}})
    told = r"The dent rate was \d% in 2026-01 and [34]\d% in 2026-02: a rise of 3\d percentage"
    assert re.search(told, console(results))
