"""The comparison of groups, on packs whose truth is known."""

from dataclasses import replace

import numpy as np
import pytest
from grouped_packs import Design, compared, measure, packs_of, rate_compared, simulate
from hypothesis import given, settings
from hypothesis import strategies as st


def noise(n, sd=0.2, seed=1):
    return np.random.default_rng(seed).normal(29, sd, n).round(2)


def by_shop(*arguments, **known):
    [comparison] = compared(packs_of(*arguments, **known))
    return comparison


def standing(comparison):
    return [group.name for group in comparison.groups if group.stands_out]


def means(comparison):
    return [group.mean.estimate for group in comparison.groups]


def test_equal_groups_with_lot_effects_seldom_stand_out():
    designs = [Design("shops", n, 3 * n, 5) for n in (2, 5, 20)]
    designs += [Design("heads", n, 10, 2 * n) for n in (2, 10)]
    designs += [Design("mixed", 6, 20, 6, cell_sd=0.5, shape="skewed")]
    designs += [Design("shops", 10, 30, 20, rate=0.03, lot_sd=1.5)]
    found = [measure(design, 12) for design in designs]
    assert np.mean([shares["false"] for shares in found]) <= 0.1
    assert np.mean([shares["mean"] for shares in found]) >= 0.85


def test_two_heads_one_pack_sd_apart_are_told_apart_however_the_lots_vary():
    shares = measure(Design("heads", 2, 20, 10, gap=1, lot_sd=3), 30)
    assert shares["found"] >= 0.95 and shares["difference"] >= 0.8 and shares["kept"] > 0.85


def test_one_light_shop_among_twenty_is_found_alone_and_keeps_its_gap():
    shares = measure(Design("shops", 20, 100, 5, gap=-4), 6)
    assert shares["found"] == 1 and shares["false"] <= 0.25 and shares["kept"] > 0.85


def test_a_rate_that_differs_between_heads_is_found_through_the_lots_that_they_share():
    assert measure(Design("heads", 2, 20, 100, gap=1, rate=0.05), 15)["found"] >= 0.9


def test_one_light_shop_of_three_does_not_crown_the_other_two():
    lots = np.arange(18).repeat(4)
    found = by_shop(noise(72) - 2 * (lots % 3 == 2), lots % 3, lots)
    assert standing(found) == ["C"]
    assert found.groups[2].difference.estimate == pytest.approx(-2, abs=0.15)


def test_a_shop_with_one_lot_never_stands_out_but_its_gap_is_not_hidden():
    lots = np.arange(13).repeat(5)
    shops = np.where(lots == 6, 3, lots % 3)
    found = by_shop(noise(65) - 2 * (shops == 3), shops, lots)
    assert [(g.differs, g.doubt) for g in found.groups] == [(False, None)] * 3 + [(True, "one lot")]
    each_its_own = by_shop(noise(65) - 2 * (lots == 6), lots, lots)
    assert {group.doubt for group in each_its_own.groups} == {"one lot"}


def test_within_one_lot_heads_are_compared_but_two_packs_are_too_few():
    heads = np.repeat([0, 1, 2, 3, 4], [10, 10, 10, 10, 2])
    found = by_shop(noise(42) - 1.0 * (heads >= 3), heads, 0 * heads)
    assert found.one_lot and standing(found) == ["D"] and found.groups[4].doubt == "few packs"


def test_with_one_odd_head_among_four_another_is_seldom_flagged():
    found = [measure(Design("heads", 4, 10, 8, gap=gap), 20) for gap in (-2, -5)]
    assert np.mean([shares["false"] for shares in found]) <= 0.1
    assert [shares["found"] for shares in found] == [1, 1]


def test_a_shop_visited_only_after_a_shrink_is_not_light():
    lots = np.arange(24).repeat(4)
    found = by_shop(noise(96) - 3 * (lots >= 12), np.where(lots >= 18, 2, lots % 2), lots)
    assert found.brought_to_today and not any(group.differs for group in found.groups)
    assert means(found) == pytest.approx([26] * 3, abs=0.1)


@pytest.mark.parametrize("fall", ["step", "drift"])
def test_a_fall_between_two_shops_in_turn_is_put_down_to_neither(fall):
    lots = np.arange(24).repeat(4)
    found = by_shop(noise(96) - 3 * (lots >= 12 if fall == "step" else lots / 24), lots // 12, lots)
    assert [(g.stands_out, g.doubt) for g in found.groups] == [(False, "other time")] * 2


def test_a_light_head_is_found_through_a_drift_and_given_at_todays_level():
    lots, heads = np.arange(25).repeat(6), np.arange(150) % 3
    found = by_shop(noise(150) - lots / 8 - 0.5 * (heads == 1), heads, lots)
    assert standing(found) == ["B"]
    assert means(found) == pytest.approx([26, 25.5, 26], abs=0.12)


@pytest.mark.parametrize("lot_size", [20, 2])
@pytest.mark.parametrize("gap", [4, 1])
def test_undated_rows_listed_by_shop_are_not_taken_for_a_change(gap, lot_size):
    shops, lots = np.repeat([0, 1], 10), np.arange(20) // lot_size
    found = by_shop(noise(20) - gap * shops, shops, lots, dated=False, lots_in_order=lot_size < 20)
    assert standing(found) == ["A", "B"]
    assert means(found) == pytest.approx([29, 29 - gap], abs=0.2)


def test_a_level_that_fell_for_one_shop_and_came_back_is_that_shops():
    lots = np.arange(30).repeat(4)
    found = by_shop(noise(120) - 2 * (lots // 6 == 2), lots // 6, lots)
    assert standing(found) == ["C"]
    assert found.groups[2].mean.estimate == pytest.approx(27, abs=0.1)


def test_a_level_that_keeps_step_with_shops_visited_again_and_again_is_theirs():
    lots = np.arange(36).repeat(3)
    shops = lots // 6 % 3
    assert means(by_shop(noise(108) - shops, shops, lots)) == pytest.approx([29, 28, 27], abs=0.12)


def test_a_wandering_level_seldom_crowns_a_shop_that_was_visited_in_turn():
    assert measure(Design("shops in turn", 4, 48, 3, correlation=0.9), 30)["false"] <= 0.1


def test_outliers_and_blanks_are_left_out():
    lots, shops, weights = np.arange(10).repeat(4), np.arange(40) % 2, noise(40)
    whole = by_shop(weights[2:], shops[2:], lots[2:])
    weights[:2], shops[1] = [92.1, 27], -1
    found = by_shop(weights, shops, lots)
    assert found.blanks == 1 and [group.packs for group in found.groups] == [19, 19]
    assert [g.mean for g in found.groups] == [pytest.approx(g.mean, abs=0.02) for g in whole.groups]


def test_a_head_whose_packs_are_all_outliers_is_named_and_not_dropped():
    lots, heads = np.arange(8).repeat(10), np.arange(80) % 10
    found = by_shop(noise(80) - 10 * (heads == 4), heads, lots)
    assert standing(found) == ["E"]
    assert means(found) == pytest.approx(29 - 10 * (np.arange(10) == 4), abs=0.2)


def test_equal_readings_on_a_coarse_scale_do_not_pin_the_difference():
    first, _ = by_shop(np.full(60, 29.0), np.arange(60) % 2, np.arange(10).repeat(6)).groups
    assert 0.4 < first.difference.upper < 1 and not first.differs


@pytest.mark.parametrize("periods", [(), ("shop",)])
def test_a_shared_tare_widens_each_mean_and_no_difference(periods):
    packs = noise(60), np.arange(60) % 2, np.arange(10).repeat(6)
    empties = tuple(np.tile([-10.0, 10.0], 50))  # their average has a standard error of 1
    plain = by_shop(*packs, periods=periods).groups[0]
    tared = by_shop(*packs, periods=periods, empties=empties, tared=np.ones(60, bool)).groups[0]
    assert tared.mean.width == pytest.approx(3.3, abs=0.2)
    assert tared.difference == pytest.approx(plain.difference, abs=0.005)


def test_periods_hold_what_their_packs_held_then():
    lots = np.arange(32).repeat(4)
    weights = noise(128) - lots / 8
    found = by_shop(weights, lots // 8, lots, periods=("shop",))
    assert means(found) == pytest.approx(weights.reshape(4, -1).mean(axis=1), abs=0.03)
    assert found.latest.lower < -1 < found.latest.upper and not found.brought_to_today


@pytest.mark.parametrize(("lots", "excess"), [(4000, 0.15), (20_000, 0.6)])
def test_many_lots_cost_the_difference_little_of_its_precision(lots, excess):
    """Past a limit, neighbouring lots are joined, and what they differ by then counts as noise."""
    product, truth = simulate(Design("heads", 2, lots, 4, gap=0.1), np.random.default_rng(1))
    _, last = compared(product)[0].groups
    error = 2 * 0.4 / (4 * lots) ** 0.5
    assert last.difference.estimate == pytest.approx(truth[1] - truth[0], abs=3 * error)
    assert 0.85 < last.difference.width / (3.29 * error) < 1 + excess


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.integers(280, 284), st.integers(-1, 3), st.integers(0, 3)),
        min_size=1,
        max_size=14,
    ),
    st.randoms(use_true_random=False),
)
def test_any_small_sheet_gives_sound_answers_in_any_order_of_rows(rows, random):
    def answers(rows):
        tenths, shops, lots = np.array(sorted(rows, key=lambda row: row[2])).T
        product = replace(packs_of(tenths / 10, shops, lots), steps=np.full(len(rows), 0.1))
        found = compared(product) + rate_compared(tenths > 282, product)
        return np.array([group.mean for comparison in found for group in comparison.groups])

    first = answers(rows)
    assert np.isfinite(first).all() and all(lower < upper for _, lower, upper in first)
    assert answers(random.sample(rows, len(rows))) == pytest.approx(first, abs=1e-3)


def test_a_very_light_shop_does_not_hide_a_small_shrink_from_the_others_averages():
    lots = np.arange(40).repeat(3)
    shops = lots % 8 == 3
    found = by_shop(noise(120) - 4 * shops - 0.8 * (lots >= 25), shops.astype(int), lots)
    assert means(found) == pytest.approx([28.2, 24.2], abs=0.15)


def test_the_months_of_a_steady_product_seldom_stand_out():
    assert measure(Design("months", 6, 30, 5), 30)["false"] <= 0.15
