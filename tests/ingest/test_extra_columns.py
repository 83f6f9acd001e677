"""What else people keep in their sheets leaves the packs as they are."""

from itertools import cycle

import numpy as np
import openpyxl
import pandas as pd
import pytest

WEIGHTS = [29.3, 29.6, 28.9, 29.1, 29.8, 29.4, 28.7, 29.5, 29.2, 29.9, 29.0, 29.35]
WHOLE_GRAMS = [29, 30, 29, 28, 29, 30, 29, 28, 30, 29, 29, 30]
DATES = [f"2026-04-0{1 + i // 4}" for i in range(12)]


def sheet(header, cells, weights=WEIGHTS, dated=False):
    cells = cells.split("|") if isinstance(cells, str) else cells
    rows = [("date", "weight", header), *zip(DATES, weights, cycle(cells))]
    return "\n".join(",".join(map(str, row if dated else row[1:])) for row in rows)


def by_product(result):
    return {product.name: product.weights.tolist() for product in result.products}


@pytest.mark.parametrize("dated", [False, True])
@pytest.mark.parametrize(
    ("header", "cells"),
    [
        ("time", "1:30|0:45|2:10|1:05|0:58|1:41"),
        ("time", "00:01:30|00:00:45|00:02:10|00:01:02"),
        ("time", "12.35|8.41|10.72|9.15|11.02"),
        ("time", "12:35|8:41|25:10|19:02|14:40"),
        ("time", "1230|1045|1711|0958|1322"),
        ("label", "26|27|28|29|30|31"),
        ("item", "bar 1|bar 2|bar 3|bar 4"),
        ("item", "A1|A2|A3|B1|B2|B3"),
        ("item", [f"{7919 * i**3 + 0xA0B1C2:x}" for i in range(12)]),
        ("tag", range(41001, 41013)),
        *(("carton", cells) for cells in ("20", "12|24|12", "4.8|4.7|4.9", "ok|dented|ok")),
        *(("charge", cells) for cells in ("1.99|2.5", "£2|£3")),
        ("°C", "27|28|26"),
        ("", pd.Series(WEIGHTS).expanding().mean().round(2)),
        ("", pd.Series(WEIGHTS).rolling(3, min_periods=1).mean().round(2)),
        ("", np.round(np.array(WEIGHTS) - 1.2, 2)),
        ("", np.round(WEIGHTS)),
        ("shop", "Aldi|Total Wine"),
    ],
)
def test_a_column_about_something_else_changes_nothing(read, header, cells, dated):
    result = read(sheet(header, cells, dated=dated))
    assert by_product(result) == {"unnamed": WEIGHTS}
    assert result.products[0].lots.names == (sorted(set(DATES)) if dated else ["a.csv"])


@pytest.mark.parametrize("cells", ["1|1|2|2|3|3", "A|A|B|B|C|C", "K7|K7|K12|K12|K9|K9"])
def test_cartons_that_are_told_apart_are_lots(read, cells):
    assert len(read(sheet("carton", cells)).products[0].lots.names) == 3


def test_whole_grams_under_no_header_are_not_taken_for_a_formula(refusal):
    content = sheet("", [weight + (i % 2) for i, weight in enumerate(WHOLE_GRAMS)], WHOLE_GRAMS)
    assert "seems to hold weights too" in refusal(content.replace(",", ";"))


@pytest.mark.parametrize(
    "note", ["below average", "about average", "total mess", "label", "std pack", "mean shop"]
)
def test_a_remark_does_not_make_a_pack_a_summary(read, note):
    result = read(sheet("notes", [""] * 7 + [note] + [""] * 4, WHOLE_GRAMS))
    assert by_product(result) == {"unnamed": WHOLE_GRAMS}


def test_a_log_on_a_twelve_hour_clock_runs_past_noon(read):
    result = read(sheet("time", "10:30|11:50|12:30|1:10", dated=True))
    assert by_product(result) == {"unnamed": WEIGHTS}
    assert str(result.packs["measure_date"][3]) == "2026-04-01 13:10:00"


def test_a_word_among_times_or_labels_is_a_blank(read):
    assert len(read(sheet("time", "9:30|10:15|lunch|14:00")).packs) == len(WEIGHTS)
    assert [p.label for p in read(sheet("label", "28 g|28 g|missing")).products] == [28]


@pytest.mark.parametrize(
    ("header", "before", "after"), [("bought", "2026-01-02", "2026-03-02"), ("ok?", "yes", "no")]
)
def test_dates_and_verdicts_do_not_tell_products_apart(read, header, before, after):
    weights = [weight - 5 * (i >= 6) for i, weight in enumerate(WEIGHTS)]
    assert len(read(sheet(header, [before] * 6 + [after] * 6, weights)).products) == 1


def test_blanks_of_another_size_are_not_the_product_above(read):
    result = read(sheet("product", ["mini"] + [""] * 11, [12.1, *WEIGHTS[1:]]))
    assert by_product(result) == {"mini": [12.1], "unnamed": WEIGHTS[1:]}


def test_blanks_that_may_be_the_default_or_the_product_above_are_asked_about(refusal):
    message = refusal(sheet("product", "peanut|||caramel||||||||"), "default_product: peanut")
    assert "line 6: is this blank product 'caramel', as above, or the default_product" in message


def test_a_sheet_of_other_masses_is_not_packs(read, tmp_path):
    book = openpyxl.Workbook()
    book.active.title = "calibration"
    for row in (["mass", "reading"], [20, 20.01], [50, 50.02]):
        book.active.append(row)
    packs = book.create_sheet("packs")
    for cell in ("weight", *WEIGHTS):
        packs.append([cell])
    book.save(tmp_path / "a.xlsx")
    result = read({"a.xlsx": (tmp_path / "a.xlsx").read_bytes()})
    assert by_product(result) == {"unnamed": WEIGHTS}
    assert [skip.sheet for skip in result.skipped] == ["calibration"]
