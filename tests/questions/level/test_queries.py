"""Labels and dates that look mistyped."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from products import bare_product

from chocobayes.ingest.product import Categorical
from chocobayes.questions.level.queries import Rows, find_queries


def days(first, count, every=1):
    return list(np.datetime64(first) + every * np.arange(count))


def queried(dates, shops=None):
    """First line, last line and years of each query about a file with these dates."""
    dates = np.array(dates, "M8[us]")
    groups = {"shop": Categorical(np.array(shops), ["a", "b"])} if shops else {}
    product = bare_product("bar", 28, np.full(len(dates), 29.0), dates=dates, groups=groups)
    found = find_queries(product.take(np.argsort(dates, kind="stable"))).dates
    return [(query.rows.first_line, query.rows.last_line, query.years) for query in found]


def test_a_label_far_from_its_packs_is_queried_with_its_line():
    query = find_queries(bare_product("bar", 82, [29.3], lines=np.array([4]))).label
    assert (query.label, query.typical, query.rows) == (82, 29.3, [Rows("bar", 4, 4, 1)])
    assert find_queries(bare_product("bar", 28, [82.5, 83.0])).label
    assert not find_queries(bare_product("bar", 28, [29.3, 14.0, 29.1])).label
    assert not find_queries(bare_product("cheat", 100, [85.0, 86.0])).label


def test_no_real_box_has_its_label_or_date_queried(boxes):
    labels = [28, 25, 29, 29, 22, 28, 22, 26, 23, 22, 22, 22, 22, 28, 23]
    for taste, rows in boxes.groupby("taste"):
        assert queried(rows["measure_date"]) == []
        for weight in rows["net_weight"].agg(["min", "max"]):
            assert not find_queries(bare_product("box", labels[taste], [weight])).label


DECEMBER, SPRING = days("2025-12-12", 20), days("2026-03-01", 10, 3)


@pytest.mark.parametrize(
    ("dates", "expected"),
    [
        (DECEMBER + days("2025-01-02", 10), [(22, 31, -1)]),
        (DECEMBER[-4:] + days("2025-01-02", 30), [(6, 35, -1)]),
        ((DECEMBER + days("2025-01-02", 10))[::-1], [(2, 11, -1)]),
        (DECEMBER + days("2025-01-02", 3) + SPRING, [(22, 24, -1)]),
        (days("2025-01-06", 51, 7) + days("2025-01-05", 3, 7), [(53, 55, -1)]),
        (SPRING[:4] + days("2062-03-13", 1) + SPRING[5:], [(6, 6, 36)]),
        (SPRING[:4] + days("1970-01-01", 1) + SPRING[5:], [(6, 6, -57)]),
        (SPRING + days("2062-04-01", 2), [(12, 13, 36)]),
        (days("2006-02-27", 1) + SPRING, [(2, 2, -20)]),
        (days("2027-02-27", 1) + SPRING, [(2, 2, 1)]),
        (SPRING + days("2027-03-31", 1), [(12, 12, 1)]),
        (
            [*SPRING[:3], "2025-03-10", SPRING[4], "2025-03-16", *SPRING[6:]],
            [(5, 5, -1), (7, 7, -1)],
        ),
    ],
)
def test_dates_whole_years_off_their_neighbours_are_queried(dates, expected):
    assert queried(dates) == expected


@pytest.mark.parametrize(
    "dates",
    [
        DECEMBER + days("2027-01-02", 10),  # a year's pause
        DECEMBER + days("2029-06-02", 1),
        days("2005-06-01", 5) + SPRING,  # then and now
        days("2015-05-10", 10, 365),  # a lesson every year
        2 * days("2025-01-15", 12, 30),  # shop by shop
        5 * days("2025-01-05", 52, 7),
        days("2024-01-15", 24, 30) + days("2025-01-20", 12, 30),
        days("2025-11-01", 9, 7) + days("2025-04-01", 9, 7),
        [*SPRING[:5], "2026-01-10", *SPRING[5:]],  # entered late
    ],
)
def test_real_gaps_and_lists_by_shop_are_not_queried(dates):
    assert queried(dates) == queried(dates[::-1]) == []


def test_dates_may_start_afresh_with_a_new_group():
    assert queried(DECEMBER + days("2025-01-02", 10), shops=[0] * 20 + [1] * 10) == []


@given(st.lists(st.integers(0, 3000), max_size=30))
def test_a_file_in_order_is_not_queried_for_gaps_within_it(gaps):
    dates = np.datetime64("1990-01-01") + np.cumsum([0, 1, *gaps, 1])
    assert queried(dates) == queried(dates[::-1]) == []


@given(
    st.lists(st.integers(1, 40), min_size=8, max_size=40),
    st.sampled_from([-20, -10, -1, 1, 2, 27]),
    st.data(),
)
def test_one_wrong_year_inside_an_ordered_file_is_found(gaps, years, data):
    dates = np.datetime64("2024-01-01") + np.cumsum(gaps)
    row = data.draw(st.integers(1, len(dates) - 2))
    dates[row] += round(365.25 * years)
    assert queried(dates) == [(row + 2, row + 2, years)]


def test_shuffled_files_are_seldom_queried():
    rng = np.random.default_rng(1)
    files = [np.datetime64("2023-01-01") + rng.integers(0, 1000, 20) for _ in range(300)]
    assert np.mean([bool(queried(dates)) for dates in files]) < 0.01
