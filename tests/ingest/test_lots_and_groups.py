"""Which lot and which groups each pack is given."""

import pytest
from hypothesis import given
from hypothesis import strategies as st


def lots(product):
    return [product.lots.names[code] for code in product.lots.codes]


@pytest.mark.parametrize(
    "header", ["lot", "Batch", "carton", "lot_number", "Best before", "subgroup"]
)
def test_a_lot_is_named_or_else_a_day_or_else_a_file(read, header):
    content = f"date,{header},weight / 2026-01-05 09:00,,29 / 2026-01-05 10:00,l1,30 / "
    result = read(content + "2026-01-06,L1 ,31 / 2026-01-06,-,27 / ,,28")
    assert lots(result.products[0]) == ["2026-01-05", "L1", "L1", "2026-01-06", "a.csv"]
    assert header in result.packs


def test_the_narrowest_name_for_a_lot_wins(read):
    assert lots(read("best_before,batch,weight / 2027-01,A,29").products[0]) == ["A"]


ROWS = [f"2026-01-0{day},{lot},{28 + i}" for i, (day, lot) in enumerate(
    [(5, "L10"), (5, "L2"), (5, "l2"), (5, ""), (6, "L1"), (6, "L10"), (6, "L1")]
)]  # fmt: skip


@given(st.permutations(ROWS))
def test_lots_do_not_depend_on_the_order_of_rows(read, rows):
    [product] = read("\n".join(["date,lot,weight", ",x,40", *rows])).products
    assert product.lots.names == ["L2", "L10", "2026-01-05", "L1", "x"]
    assert product.lots.codes[product.weights.argsort()].tolist() == [1, 0, 0, 2, 3, 1, 3, 4]


def test_groups_of_products_and_of_rates(intake):
    content = (
        "product,batch,Shop,prize,weight / a,1,south,yes,29 / a,1,,no,30 / b,1,North,no,31 / "
        "b,2,north ,,32 / a,2,North,no,28"
    )
    measurements, overview = intake(
        content, "compare_by: [shop, lot] / rates: {r: {column: prize}}"
    )
    a, b = measurements.products
    assert (a.groups["shop"].codes.tolist(), a.groups["shop"].names) == (
        [1, -1, 0],
        ["North", "south"],
    )
    assert (b.groups["shop"].names, b.groups["lot"].names) == (["North"], ["1", "2"])
    assert (a.files.names, a.lines.tolist()) == (["a.csv"], [2, 3, 6])
    assert overview.outcomes["r"].tolist() == [True, False, False, False]
    assert overview.counted["r"].groups["shop"].codes.tolist() == [1, -1, 0, 0]
    assert overview.counted["r"].lots.codes.tolist() == [0, 0, 1, 2]


def test_a_rate_may_name_a_column_by_any_of_its_headers(intake):
    config = "rates: {r: {column: Marke, equals: alto, unless: {Charge: B}}}"
    overview = intake("Marke,Charge,weight / Alto,A,29 / Brio,A,30 / Alto,B,31", config)[1]
    assert overview.outcomes["r"].tolist() == [True, False]


def test_a_column_that_cannot_be_compared(refusal):
    content = "id,weight" + "".join(f" / {i},29.3" for i in range(51))
    assert "line 1: compare_by: no file has a column 'shop'" in refusal(content, "compare_by: shop")
    assert "'id' has more than 50 different values" in refusal(content, "compare_by: id")


def numbered(days):
    """From such as `12 12` for two days, each with the lots 1 and 2."""
    rows = (f"2026-01-{1 + d:02},{lot},29" for d, day in enumerate(days.split()) for lot in day)
    return "\n".join(["date,lot,weight", *rows])


@pytest.mark.parametrize(
    ("days", "count"),
    [
        *(("1122 1122", 4), ("123 123 1", 7), ("1 2 3 1 2 3", 6), ("12 12 123 23 12 12", 13)),
        *(
            ("1 1 12 2 23", 3),
            ("123123", 3),
            ("1 2 1 2", 2),
            ("123 1", 3),
            ("56 56", 2),
            ("1 2 1 3", 3),
        ),
    ],
)
def test_numbers_name_new_lots_only_where_they_restart(read, days, count):
    assert len(read(numbered(days)).products[0].lots.names) == count


def test_numbers_may_restart_in_each_file(read):
    two = {f"day{i}.csv": f"subgroup,weight / 1,29.{i} / 2,28.{i}" for i in (1, 2)}
    assert len(read(two).products[0].lots.names) == 4


@pytest.mark.parametrize(
    ("content", "names", "in_order"),
    [
        ("lot,weight / L10,29 / L9,30 / L11,31", ["L9", "L10", "L11"], True),
        ("lot,weight / north,29 / east,30", ["north", "east"], False),
        ("lot,weight / 03.04.2026,29 / 04.05.2025,30", ["03.04.2026", "04.05.2025"], False),
        ("date,lot,weight / 2026-01-06,a,29 / 2026-01-05,b,30", ["b", "a"], True),
        ("date,lot,weight / 2026-01-05,b,29 / 2026-01-05,a,30", ["a", "b"], False),
        (
            {"shop1.csv": "weight / 29", "shop2.csv": "weight / 30"},
            ["shop1.csv", "shop2.csv"],
            False,
        ),
    ],
)
def test_lots_are_in_order_by_their_dates_or_their_numbers(read, content, names, in_order):
    [product] = read(content).products
    assert (product.lots.names, product.lots_in_order) == (names, in_order)


@pytest.mark.parametrize("column", ["lot", "product"])
def test_codes_that_a_spreadsheet_rounded(refusal, column):
    assert f"rounded the {column} codes" in refusal(f"{column};weight / 4,90123E+12;29,3")
