"""The order that packs are given in time, outliers, and what holds for any series at all."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from lot_designs import CONFIG, daily_lots, level_of
from products import bare_product
from support import in_lots, product_of

import chocobayes
from chocobayes.arrays import Categorical
from chocobayes.config.keys import AnalysisConfig
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.level import level_today
from chocobayes.models.level.occasions import Occasions
from chocobayes.models.level.series import Series
from chocobayes.pipeline.store import decode, encode


def packs(*levels):
    rng = np.random.default_rng(0)
    return np.concatenate([mean + 0.2 * rng.lognormal(0, 0.7, n) for mean, n in levels]).round(2)


def outliers_of(product):
    prior = AnswerPrior.of_product(product, CONFIG.priors)
    return np.flatnonzero(~Series.of(product, prior.typical_sd, True).usual).tolist()


@pytest.mark.parametrize(
    ("lots", "days", "numbered", "occasions"),
    [
        ("aabb", [0, 0, 1, 1], False, [0, 0, 1, 1]),
        ("aabb", [0, 0, 0, 0], False, [0, 0, 0, 0]),  # lots of one date have no order
        ("abab", [0, 0, 0, 0], True, [0, 1, 0, 1]),  # unless they are numbered
        ("aaab", [0, 1, 2, 2], False, [0, 1, 2, 3]),  # dates split a lot
        ("abab", [0, 1, 2, 3], False, [0, 1, 0, 2]),  # unless the next began before it ended
    ],
)
def test_packs_have_the_order_that_their_lots_and_dates_give(lots, days, numbered, occasions):
    dates = np.datetime64("2026-01-01", "us") + np.array(days, "m8[D]")
    known = {"lots": Categorical.of(lots), "dates": dates, "lots_in_order": numbered}
    product = bare_product("bar", 28, [29.0, 29.2, 29.1, 29.3], **known)
    assert Occasions.of(product, True).of_pack.tolist() == occasions


@pytest.mark.parametrize(
    ("weights", "jumps"),
    [
        (packs((19, 3), (15, 3)), [3]),
        (packs((19, 30), (17, 30), (15, 30)), [30, 60]),
        (np.r_[packs((19, 10)), 58, packs((19, 10), (15, 5))], [21]),
        (packs((19, 30), (18.5, 30)), []),  # a test would see it, but a hand picks like this too
        (np.sort(packs((19, 30), (15, 30))), []),
        ([26.0, 26.1, 26.05, 27.4, 27.5, 27.45], []),  # packs of 15 and of 16 pieces
    ],
)
def test_undated_rows_change_only_by_an_unmistakable_jump(weights, jumps):
    level = level_of(bare_product("bar", 15, weights))
    assert [level.path.first_pack[jump.start] for jump in level.jumps] == jumps
    assert level.order == ("rows" if jumps else "none")
    assert level.mean.estimate == pytest.approx(np.mean(weights[max(jumps, default=0) :]), abs=0.02)


def test_lots_that_overlap_in_time_still_show_an_unmistakable_jump():
    product = replace(product_of(packs((19, 20), (15, 20))), lots=Categorical.of(20 * "ab"))
    assert level_of(product).mean.upper < 16


def test_rows_of_one_day_have_no_order_and_movement_can_be_turned_off():
    weights = packs((19, 10), (15, 10))
    one_day, off = in_lots([weights]), AnalysisConfig(find_changes=False)
    for level, order in ((level_of(one_day), "none"), (level_of(product_of(weights), off), "off")):
        assert (level.order, level.p_changed, level.trend) == (order, None, None)
        assert level.mean.estimate == pytest.approx(weights.mean(), abs=0.01)


@pytest.mark.parametrize("make", [product_of, lambda weights: bare_product("bar", 28, weights)])
@pytest.mark.parametrize(
    ("n", "at", "wrong"), [(8, 3, 39.2), (4, 0, 58.6), (4, 2, 2.9), (300, 299, 14.6)]
)
def test_an_outlier_is_set_apart_unless_the_config_calls_it_real(make, n, at, wrong):
    weights = np.random.default_rng(n).normal(29.3, 0.15, n).round(1)
    weights[at] = wrong
    level = level_of(product := make(weights))
    assert level.outliers.tolist() == [at] and level.mean.estimate == pytest.approx(29.3, abs=0.2)
    assert not outliers_of(replace(product, extremes_are_real=True))


@pytest.mark.parametrize("count", [1, 5, 6, 12, 25])
def test_there_is_no_cliff_as_outliers_grow_in_number(count):
    rng = np.random.default_rng(count)
    weights, short = rng.normal(101, 0.5, 100), np.sort(rng.choice(100, count, replace=False))
    weights[short] -= 31
    level = level_of(in_lots(weights.reshape(20, 5), label=100))
    assert level.outliers.tolist() == short.tolist()
    assert level.mean.estimate == pytest.approx(101, abs=0.2)


@pytest.mark.parametrize("n", [3, 5, 30])
def test_loose_items_that_vary_much_are_no_outliers(n):
    table = np.random.default_rng(n).lognormal(0.7, 0.22, (200, n)).round(2)
    assert np.mean([bool(outliers_of(bare_product("nut", None, row))) for row in table]) <= 0.02


def test_small_items_in_whole_grams_are_no_outliers():
    table = np.random.default_rng(0).normal(18, 1, (20, 120)).round()
    assert not any(outliers_of(product_of(row, 18)) for row in table)


def test_one_pack_never_gives_a_negative_weight():
    level = level_of(product_of([29.1]), AnalysisConfig(credible_mass=0.999))
    assert min(level.mean.lower, level.draws["new_lot"].min(), level.path.level.min()) >= 0


@settings(max_examples=30, deadline=None, phases=[Phase.generate])
@given(
    st.lists(
        st.tuples(st.sampled_from([0, 15, 16, 30.5]), st.integers(1, 4), st.integers(0, 400)),
        min_size=1,
        max_size=12,
    ),
    st.sampled_from([0, 0.2]),
    st.booleans(),
    st.integers(0, 10**6),
)
def test_any_series_gives_a_finite_answer_that_can_be_stored(lots, noise, rounded, seed):
    means, sizes, gaps = np.array(lots).T
    codes = np.arange(len(lots)).repeat(sizes.astype(int))
    rng = np.random.default_rng(seed)
    weights = np.abs(rng.normal(means[codes] + 0.01, noise)).round(2)
    adjusted = rng.random(len(codes)) < 0.1
    product = daily_lots(weights, codes, days=gaps.cumsum().astype(int), adjusted=adjusted)
    level = decode(encode(level_of(product, rounded=rounded)))
    prior = AnswerPrior.of_product(product, CONFIG.priors)
    assert level.mean == level_today(product, prior, CONFIG, rounded)
    assert 0 <= level.mean.lower <= level.mean.estimate <= level.mean.upper
    assert all(np.isfinite(values).all() for values in (*level.draws.values(), *level.path[2:]))
    for event in filter(None, [*level.jumps, *level.excursions, level.drift]):
        assert 0 <= event.start < event.stop <= len(level.path.dates) and event.probability <= 1


@settings(max_examples=4, deadline=None, phases=[Phase.generate])
@given(st.integers(0, 10**6), st.sampled_from([1e-2, 1e3]))
def test_shuffling_rows_of_one_day_or_changing_the_unit_changes_no_answer(seed, unit):
    rng = np.random.default_rng(seed)
    days = np.sort(rng.integers(0, 8, 24))
    sheet = pd.DataFrame(
        {
            "date": np.datetime64("2026-01-01") + days,
            "lot": [f"{'cdefghij'[day]}{rng.choice(list('ab'))}" for day in days],
            "net_weight": rng.normal(29 + (days > 4) * rng.uniform(0, 2), 0.3).round(3),
            "label_weight": 28,
        }
    )
    shuffled = sheet.sample(frac=1, random_state=seed)
    shuffled[["net_weight", "label_weight"]] *= unit
    first, second = (
        chocobayes.analyse(rows, {"subset_sizes": [99]}).tables["summary"].iloc[0]
        for rows in (sheet, shuffled)
    )
    assert (first["packs_used"], first["lots"]) == (second["packs_used"], second["lots"])
    assert first["p_changed"] == pytest.approx(second["p_changed"], rel=1e-3)
    for column in ("mean_lower", "mean_upper"):
        assert first[column] == pytest.approx(second[column] / unit, abs=0.002)
