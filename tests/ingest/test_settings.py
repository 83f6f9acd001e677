"""Windows, periods, each product's own settings, and settings that have no effect."""

import numpy as np
import pytest

from chocobayes.config.keys import PackerConfig
from chocobayes.report import files

LOG = "date,weight / 2025-12-31,28 / 2026-01-01 23:59,29 / 2026-01-05,30 / 2026-02-01,31 / ,32"


@pytest.mark.parametrize(
    ("config", "weights", "told"),
    [
        ("since: 2026-01-01", [29, 30, 31], "dated from 2026-01-01 are used; 2 others"),
        ("until: 2026/1/1", [28, 29], "dated up to 2026-01-01 are used; 3 others"),
        ("since: 2026-01-05 / until: 2026-01-05", [30], "2026-01-05 to 2026-01-05 are used; 4"),
    ],
)
def test_a_window_holds_both_its_days_and_no_undated_pack(intake, config, weights, told):
    measurements, overview = intake(LOG, config)
    assert measurements.products[0].weights.tolist() == weights
    assert overview.left_out == 5 - len(weights)
    assert told in files.notices(overview)[0]


def test_a_window_that_cannot_be_meant(refusal):
    assert "they run from 2025-12-31 to 2026-02-01" in refusal(LOG, "since: 2027-01-01")
    assert "none has a date" in refusal("weight / 29", "until: 2027-01-01")
    assert "line 2: until: this is before" in refusal(LOG, "since: 2026-02-01 / until: 2026-01-01")
    assert "year first" in refusal(LOG, "since: 01/02/26")


def test_periods_come_from_the_dates(read):
    [product] = read(LOG, "compare_by: [week, Month, year]").products
    assert product.periods == ("week", "Month", "year")
    assert {name: (c.names, c.codes.tolist()) for name, c in product.groups.items()} == {
        "week": (["2026-W01", "2026-W02", "2026-W05"], [0, 0, 1, 2, -1]),
        "Month": (["2025-12", "2026-01", "2026-02"], [0, 1, 1, 2, -1]),
        "year": (["2025", "2026"], [0, 1, 1, 1, -1]),
    }


def test_a_column_of_months_is_used_as_it_is_but_in_order_of_time(read):
    content = "date,month,weight / 2026-11-01,Nov,29 / 2026-10-01,Oct,30 / 2026-11-02,Oct,31"
    months = read(content, "compare_by: month").products[0].groups["month"]
    assert (months.names, months.codes.tolist()) == (["Oct", "Nov"], [0, 1, 0])


def test_a_products_own_settings_lie_over_the_general_ones(read):
    config = (
        "tolerance: jp / scale_error: 0.5 / packer: {lot_size: 500, cost_per_kg: 6} / products: / "
        "  a: {tolerance: 0.5 oz, scale_error: 0, spec: [97, null], packer: {lot_size: 2000}}"
    )
    a, b = read("product,weight / a,100 / b,100", config).products
    assert (round(a.tolerance, 2), a.scale_error, a.spec) == (14.17, 0, (97, None))
    assert (b.tolerance, b.scale_error, b.spec) == ("jp", 0.5, None)
    assert a.packer == PackerConfig(lot_size=2000, cost_per_kg=6)
    assert b.packer == PackerConfig(lot_size=500, cost_per_kg=6)
    a, b = read("product,weight / a,100 / b,100", "products: /   a: /     packer:").products
    assert (a.packer, b.packer, b.scale_error) == (PackerConfig(), None, None)


@pytest.mark.parametrize("label", ["label_weight: 330 ml", "label_weight: 330", "note: none"])
def test_a_density_turns_all_that_was_weighed_into_volumes(read, label):
    config = f"scale_error: 2 / products: {{unnamed: {{{label}, density: 1.25, tare: [12, 13]}}}}"
    [can] = read({"a.csv": "weight / 425 / 427.5", "b.csv": "net / 331 ml"}, config).products
    assert (can.unit.symbol, can.weights.tolist()) == ("ml", [330, 332, 331])
    assert (can.steps[0], can.scale_error, can.empties) == (pytest.approx(0.08), 1.6, (9.6, 10.4))


def test_prices_and_adjustments(read):
    rows = ["29;€1,20;no", "30;1.5 EUR;yes", ";;x", "31;¥1,280;", "32;99p;", "33;2 for 3;-"]
    [product] = read("\n".join(["weight;Price (€);adjusted", *rows])).products
    np.testing.assert_equal(product.prices, [1.2, 1.5, 1280, 0.99, np.nan])
    assert product.adjusted.tolist() == [False, True, True, False, False]
    [wide] = read("x1,x2,adjusted / 29,30, / 31,32,yes", "wide: {packs: [x1, x2]}").products
    assert wide.adjusted.tolist() == [False, False, True, False]
    assert not read("weight,adjusted / 29,28.5 / 30,29.5").products[0].adjusted.any()


@pytest.mark.parametrize(
    ("content", "is_bare"),
    [
        ("weight / 29", True),
        ("Gewicht / 29", True),
        ("net / 29", False),
        ("weight,tare / 29,1", False),
    ],
)
def test_a_bare_weight_is_marked(read, content, is_bare):
    assert read(content).products[0].bare_weight == is_bare


def test_best_before_dates_and_spare_columns(read):
    content = "Best before,status,id,weight" + "".join(
        f" / 2027-01-{1 + i % 2:02},{'OK' if i else 'REJECT'},{i},29" for i in range(30)
    )
    [product] = read(content, "columns: {measure_date: best before}").products
    assert product.dates_are_best_before and not read(content).products[0].dates_are_best_before
    assert {h: c.names for h, c in product.other_columns.items()} == {"status": ["REJECT", "OK"]}


def test_a_rate_counts_what_it_leaves_out_and_is_not_compared_with_itself(intake):
    content = "weight,prize,sale / 29,yes,no / 29,,no / 29,no,yes / 29,no,yes / 29,no,no"
    config = "compare_by: [Prize, sale] / rates: {r: {column: prize, unless: {sale: yes}}}"
    counted = intake(content, config)[1].counted["r"]
    assert (counted.blank, counted.unless, list(counted.groups)) == (1, {"sale": 2}, ["sale"])


@pytest.mark.parametrize(
    ("config", "name"),
    [
        ("columns: {lot: [Pallet]}", "columns.lot: Pallet"),
        ("products: {mlik: {label_weight: 28}}", "products.mlik"),
        ("products: {milk: {tare: 4.8}}", "products.milk.tare"),
        ("products: {milk: {label_weight: 25}}", "products.milk.label_weight"),
        ("products: {milk: {density: 1.1}}", "products.milk.density"),
        ("products: {milk: {spec: [27, 31]}}", "products.milk.spec"),
        ("skip_rows: {shop: Lidl}", "skip_rows.shop"),
        ("distinct_files: [b.csv]", "distinct_files: b.csv"),
        ("compare_by: shop", "compare_by: shop"),
        (
            "rates: {r: {column: shop, equals: Aldi, unless: {product: dark}}}",
            "rates.r.unless.product",
        ),
        ("unit: oz", "unit"),
        ("currency: €", "currency"),
    ],
)
def test_a_setting_with_no_effect_is_said_to_have_none(intake, config, name):
    overview = intake("product,shop,net (g),label / milk,Aldi,29.3,28 g", config)[1]
    assert files.notices(overview) == [f"These settings had no effect: {name}."]


def test_settings_that_have_an_effect_are_not_mentioned(intake):
    config = (
        "columns: {weight: [BarWt], lot: []} / unit: oz / currency: $ / skip_rows: {product: x} / "
        "packer: {cost_per_kg: 5} / products: {milk: {label_weight: 1 oz, tare: 1 g, spec: [1,40]}}"
    )
    assert files.notices(intake("product,BarWt / milk,1.1 / x,1", config)[1]) == []
