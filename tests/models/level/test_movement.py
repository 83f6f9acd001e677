"""Jumps, drifts and excursions: what is found, and what is not."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from lot_designs import Design, daily_lots, level_of
from support import in_lots, product_of, reference

from chocobayes.config.keys import OwnPrior


def skewed(*levels):
    """Return so many packs at each level, with an sd of 0.2 g and a long upper tail."""
    rng = np.random.default_rng(0)
    return np.concatenate([mean + 0.2 * rng.lognormal(0, 0.7, n) for mean, n in levels]).round(2)


def first_packs(level, events):
    return [level.path.first_pack[event.start] for event in events if event.probability > 0.5]


@pytest.mark.parametrize(
    ("levels", "jumps"),
    [
        ([(19, 3), (15, 3)], [3]),
        ([(19, 40), (15, 5)], [40]),
        ([(19, 30), (17, 30), (15, 30)], [30, 60]),
        ([(19, 200), (15, 80), (19, 200)], [200, 280]),
        ([(19, 1234), (18, 777)], [1234]),  # the jump lies among pooled occasions
        ([(19, 50), (17, 5), (19, 4)], []),  # it came back
    ],
)
def test_steps_in_daily_packs_are_placed_at_their_first_pack(levels, jumps):
    level = level_of(product_of(weights := skewed(*levels)))
    assert first_packs(level, level.jumps) == jumps
    assert level.mean.estimate == pytest.approx(weights[-levels[-1][1] :].mean(), abs=0.15)


def test_lots_that_came_back_are_an_excursion_and_leave_the_level_alone():
    table = np.random.default_rng(0).normal(29, 0.3, (20, 5))
    table[8:10] -= 2
    level = level_of(in_lots(table))
    [dip] = [event for event in level.excursions if event.probability > 0.5]
    assert (dip.start, dip.stop) == (8, 10) and level.p_changed < 0.3
    assert (dip.before, dip.after) == pytest.approx((29, table[8:10].mean()), abs=0.1)
    assert level.path.level[0] == pytest.approx(29, abs=0.1)


def test_a_fresh_dip_is_doubted_until_it_has_lasted():
    table = np.random.default_rng(0).normal(29, 0.3, (18, 5))
    table[12:] -= 2
    fresh, lasted = level_of(in_lots(table[:13])), level_of(in_lots(table))
    assert 0.15 < fresh.p_changed < 0.6 and fresh.p_excursion > 0.4
    assert fresh.mean.lower < 27.3 and fresh.mean.upper > 28.9
    assert fresh.lot_means[-1] == pytest.approx(table[12].mean(), abs=0.1)
    assert lasted.p_changed > 0.99 and lasted.mean.upper < 27.3


def test_a_drift_is_followed_to_today_with_its_slope():
    days = np.arange(30)
    table = np.random.default_rng(0).normal(255 - 0.2 * days[:, None], 1, (30, 4))
    level = level_of(in_lots(table, label=250))
    slope, start = np.polyfit(days, table.mean(axis=1), 1)
    assert level.trend == "falling" and not first_packs(level, level.jumps)
    assert level.mean.estimate == pytest.approx(start + 29 * slope, abs=0.1)
    assert np.median(level.draws["slope"]) == pytest.approx(slope, abs=0.02)
    assert level.drift[:2] == (0, 30) and level.drift.before == pytest.approx(start, abs=0.2)


def test_a_level_that_went_up_and_down_drifts_only_since_its_last_turn():
    path = np.interp(np.arange(61), [0, 20, 40, 60], [30, 29.2, 30.2, 28])
    level = level_of(in_lots(np.random.default_rng(0).normal(path[:, None], 0.3, (61, 5))))
    assert 35 <= level.drift.start <= 45 and level.drift.before == pytest.approx(30.2, abs=0.3)


def test_more_can_happen_in_two_years_than_in_a_day():
    rng, lots = np.random.default_rng(0), np.arange(2).repeat(5)
    weights = rng.normal(91 - 4.5 * lots, 0.8)
    soon, late = (level_of(daily_lots(weights, lots, 90, days=[0, gap])) for gap in (1, 730))
    assert late.p_changed > 2 * soon.p_changed and late.mean.estimate < soon.mean.estimate


def test_an_adjustment_is_believed_at_once():
    table = np.random.default_rng(0).normal(29, 0.3, (13, 5))
    table[-1] += 1.5
    level = level_of(in_lots(table, adjusted=np.arange(65) == 60))
    assert first_packs(level, level.jumps) == [60] and level.mean.lower > 30


@pytest.mark.parametrize(("before", "after"), [(1.0, 0.1), (0.1, 1.0)])
def test_a_new_level_may_have_its_own_spread(before, after):
    rng = np.random.default_rng(0)
    level = level_of(
        in_lots(np.r_[rng.normal(35, before, (20, 5)), rng.normal(29, after, (20, 5))])
    )
    assert np.median(level.draws["pack_sd"]) == pytest.approx(after, rel=0.2)
    assert level.mean.width < 0.7 * after


@pytest.mark.parametrize("decimals", [0, 2])
def test_a_shrunken_bar_is_given_at_its_new_weight(decimals):
    mean = level_of(product_of(skewed((18.7, 20), (14.7, 20)).round(decimals), label=15)).mean
    assert 14.5 < mean.lower < mean.upper < 15.5


def test_lone_heavy_packs_are_no_movement_and_stay_in_the_mean():
    table = np.random.default_rng(1).normal(19, 0.2, (20, 30))
    table[:, [15, 29]] += 2
    levels = [level_of(product_of(row, 19)) for row in table]
    assert np.mean([level.p_changed > 0.5 for level in levels]) <= 0.1
    assert np.mean([level.mean.estimate for level in levels]) == pytest.approx(
        table.mean(), abs=0.03
    )


def test_a_prior_that_the_packs_contradict_invents_no_movement():
    table = np.random.default_rng(0).normal(26, 0.25, (8, 5))
    level = level_of(in_lots(table, prior=OwnPrior(mean=28.5, mean_sd=0.2)))
    assert level.p_changed < 0.5 and level.mean.estimate < 26.3


def test_a_large_log_gives_back_its_spreads_in_a_bounded_number_of_occasions():
    product = Design(3000, 20, 0.3, correlation=0.65).simulate(np.random.default_rng(0)).product
    level = level_of(product)
    assert level.p_changed < 0.5 and len(level.path.dates) < 250
    found = [np.median(level.draws[name]) for name in ("lot_sd", "pack_sd", "correlation")]
    assert found == pytest.approx([0.5 * 0.3**0.5, 0.5 * 0.7**0.5, 0.65], rel=0.05)


def test_a_drift_within_the_last_lot_shows_through_its_timestamps():
    rng, lots, hours = np.random.default_rng(0), np.arange(400) // 40, np.arange(400) % 40 // 5
    product = daily_lots(rng.normal(102 - 0.8 * hours * (lots == 9), 0.5), lots, 100)
    level = level_of(replace(product, dates=product.dates + hours.astype("m8[h]")))
    assert level.trend == "falling" and level.mean.lower < 96.4 < level.mean.upper < 98


@pytest.mark.parametrize("last_day", ["2019-08-05", "2019-08-07", "2019-08-08"])
def test_the_real_peanut_boxes_never_changed_for_good(last_day):
    boxes = pd.read_csv(reference("chocoball/choco_data.csv"))
    own = boxes[(boxes["taste"] == 0) & (boxes["measure_date"] <= last_day)]
    lots, dates = pd.factorize(pd.to_datetime(own["measure_date"]))
    weights = (own["weight"] - own["box_weight"]).round(3).to_numpy()
    level = level_of(daily_lots(weights, lots, days=(dates - dates[0]).days))
    assert level.p_changed < 0.5 and 29.3 < level.mean.estimate < 29.6
