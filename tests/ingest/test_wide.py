"""Sheets with several packs in a row."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

PACKS = "wide: {packs: [x1, x2, x3]}"


@given(st.lists(st.lists(st.integers(280, 300), min_size=1, max_size=3), min_size=1, max_size=6))
def test_a_wide_sheet_gives_what_its_long_form_does(read, lots):
    wide = ["x1,x2,x3", *(",".join(str(w / 10) for w in lot) for lot in lots)]
    long = ["lot,weight", *(f"{i},{w / 10}" for i, lot in enumerate(lots) for w in lot)]
    [one], [other] = read("\n".join(wide), PACKS).products, read("\n".join(long)).products
    assert one.weights.tolist() == other.weights.tolist()
    assert one.lots.codes.tolist() == other.lots.codes.tolist()


def test_a_row_gives_its_packs_their_date_lot_and_tare(read):
    content = "date,lot,tare,1,2,mean / 2026-01-06,A,5,34,35,34.5 / 2026-01-05,A,4,34,,34 / "
    result = read(content + "2026-01-07,,4,33,NA, / 2026-01-08,,4,,,", "wide: {packs: [1, 2]}")
    [product] = result.products
    assert product.weights.tolist() == [30, 29, 30, 29]
    assert (product.lots.names, product.lines.tolist()) == (["A", "a.csv, line 4"], [3, 2, 2, 4])
    assert [skip.line for skip in result.skipped] == [4, 5]


def test_the_columns_can_be_compared(read):
    [product] = read("x1,x2,x3 / 29,30,31 / 28,,30", f"{PACKS} / compare_by: column").products
    assert product.groups["column"].codes.tolist() == [0, 1, 2, 0, 2]


def test_each_product_column_has_its_own_unit_and_label(read):
    content = "Milk (oz),Bar 1.69 oz,Cola (ml) / 1.5,48.2,331 / 1.6,,332 / Mean,,"
    config = (
        "wide: {products: [milk, Bar 1.69 oz, Cola (ml)]} / products: {milk: {label_weight: 42}}"
    )
    found = {p.name: (p.label, p.unit.symbol, p.weights[0]) for p in read(content, config).products}
    assert found == {
        "milk": (42, "oz", pytest.approx(42.524, abs=1e-3)),
        "Bar 1.69 oz": (None, "g", 48.2),
        "Cola": (None, "ml", 331),
    }


def test_long_files_beside_wide_ones(read):
    files = {"a.csv": "weight,weight 2 / 29,30", "b.csv": "weight / 28.1 / 28.2"}
    [product] = read(files, "wide: {packs: [weight, weight 2]}").products
    assert product.lots.names == ["a.csv, line 2", "b.csv"]
    files = {"a.csv": "milk / 46", "b.csv": "product,weight / milk,45.1"}
    assert read(files, "wide: {products: milk}").products[0].weights.tolist() == [46, 45.1]


@pytest.mark.parametrize(
    ("content", "cure"),
    [
        ("sample,x1,x2,x3,mean / 1,29,30,28,29 / 2,29,31,30,30", "{packs: [x1, x2, x3]}' to"),
        ("lot,1,2,3 / A,29.1,29.3,29.5 / B,29.2,29.0,29.4", "{packs: [1, 2, 3]}' to"),
        ("Date;Milch;70, dunkel / 2026-01-05;46,1;41,0", '{products: [Milch, "70, dunkel"]}\' to'),
        ("Weight,Weight B / 29.3,101.1", "{packs: [Weight, Weight B]}"),
        ("重量,重量2 / 29.3,29.1", "{packs: [重量, 重量2]}"),
        ("weight,second weight / 29.3,29.1", "{packs: [weight, second weight]}"),
        ("weight,weight / 29.3,29.1", "{packs: [weight, weight]}"),
        ("weight,, / 29.3,29.1,29.4 / 29.0,29.5,29.2", "seems to hold weights too"),
        ("29.3 / 29.2 / 29.5", "no header row"),
        ("2026-01-05,milk,29.3 / 2026-01-06,milk,29.2", "no header row"),
        ("id,heft / 1,29.3 / 2,29.2", "{net_weight: [heft]}"),
    ],
)
def test_a_file_is_told_once_what_it_is(refusal, content, cure):
    [message] = refusal(content).splitlines()
    assert "a.csv, line 1: " in message
    assert cure in message


def test_a_weight_that_is_the_mean_of_its_neighbours_needs_no_question(read):
    content = "weight 1,weight 2,weight / 29.2,29.4,29.3 / 29.0,29.3,29.2"
    assert read(content).packs["net_weight"].tolist() == [29.3, 29.2]


def test_a_misspelt_column_does_not_drop_a_product(refusal):
    message = refusal("milk,dark / 46,41", "wide: {products: [milk, drak]}")
    assert "line 1: wide: no file has a column 'drak'" in message


def test_rows_of_labels_and_statistics_are_no_packs(read):
    content = ",milk,dark / label,45,40 / 1,46.1,41.0 / 2,45.8,40.6 / mean,46,40.8 / range,0.3,0.4"
    result = read(content, "wide: {products: [milk, dark]}")
    assert (len(result.packs), [skip.line for skip in result.skipped]) == (4, [2, 5, 6])


def test_rows_are_in_order_only_if_they_are_numbered(read):
    rows = "x1,x2,x3 / 1,29,30,31 / 2,28,29,30 / 3,30,31,29"
    assert read(f"sample,{rows}", PACKS).products[0].lots_in_order
    assert not read(f"shop,{rows}".replace("/ ", "/ s"), PACKS).products[0].lots_in_order


def test_columns_of_lots_may_be_headed_by_their_days(read):
    content = "2026-01-06,2026-01-05 / 29,30 / 28,31 / ,32"
    [product] = read(content, "wide: {lots: [2026-01-05, 2026-01-06]}").products
    assert (product.weights.tolist(), product.lots.codes.tolist()) == (
        [30, 31, 32, 29, 28],
        [0, 0, 0, 1, 1],
    )
    assert str(product.dates[0]).startswith("2026-01-05")
