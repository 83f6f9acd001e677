"""Each lot's own mean, and which lots are unusual."""

from dataclasses import replace

import numpy as np
import pytest
from filling_line import Line, analysed, daily, verdicts
from hypothesis import given
from hypothesis import strategies as st
from products import bare_product
from scipy import stats

from chocobayes.arrays import Categorical
from chocobayes.questions.lots.usual import Residuals, control_limits


def outside(weights, lots, step=0.01):
    """Return the limits about a steady level, and a mask of the lots beyond them."""
    n, level = np.bincount(lots), weights.mean()
    means = np.bincount(lots, weights) / n
    squares = np.bincount(lots, (weights - means[lots]) ** 2)
    cubes = np.bincount(lots, (weights - means[lots]) ** 3)
    variance = weights.var() * (1 + 1 / n)
    residuals = Residuals(n, means - level, squares, cubes, variance, np.zeros(len(n), bool))
    limits = control_limits(residuals, 0, step)
    limits = limits._replace(lower=level + limits.lower, upper=level + limits.upper)
    return limits, (means < limits.lower) | (means > limits.upper)


def test_the_range_is_students_prediction_interval_from_the_other_lots():
    means = np.array([29.0, 29.2, 29.4, 29.5, 29.6, 29.8, 30.0, 20.0])
    weights = (means[:, None] + [-0.1, 0.1]).ravel()
    usual, unusual = outside(weights, np.arange(16) // 2)
    scale = means[:7].std(ddof=1) * (1 + 1 / 7) ** 0.5
    assert (usual.lower[7], usual.upper[7]) == pytest.approx(stats.t.interval(0.99, 6, 29.5, scale))
    assert np.flatnonzero(unusual).tolist() == [7]


@pytest.mark.parametrize(
    ("line", "least_found"),
    [
        (Line(30, 10), 0.9),
        (Line(12, 5), 0.9),
        (Line(30, 10, shape="right-skewed"), 0.9),
        (Line(60, 1, lot_sd=0, shape="right-skewed"), 0.8),
    ],
    ids=str,
)
def test_few_steady_lots_are_unusual_and_most_that_lie_four_sds_light(line, least_found):
    rng, lots = np.random.default_rng(1), np.arange(line.lots).repeat(line.packs)
    alarms, found = [], []
    for _ in range(200):
        weights = line.lot_means(rng)[lots] + line.offset(rng.random(len(lots)))
        alarms.append(outside(weights, lots)[1].mean())
        light = weights - 4 * np.hypot(line.lot_sd, line.pack_sd) * (lots == 3)
        found.append(outside(light, lots)[1][3])
    assert np.mean(alarms) <= 0.02
    assert np.mean(found) >= least_found


@given(st.integers(0, 10**6), st.floats(0.01, 1000), st.sampled_from([-1, 1]))
def test_verdicts_do_not_depend_on_the_unit_or_the_direction(seed, unit, side):
    rng = np.random.default_rng(seed)
    lots = np.arange(15).repeat(rng.integers(1, 6, 15))
    weights = rng.standard_t(2, 15)[lots] + rng.gamma(2, size=len(lots))
    other = outside(side * unit * weights + 7, lots, 0.01 * unit)[1]
    assert outside(weights, lots)[1].tolist() == other.tolist()


def test_one_step_of_a_coarse_scale_is_not_unusual():
    assert not outside(np.r_[np.full(40, 29.0), 30], np.arange(41), step=1)[1].any()


def test_light_lots_neither_hide_each_other_nor_are_shrunk_while_small_lots_borrow():
    rng = np.random.default_rng(1)
    lots = np.arange(30).repeat([1] + [10] * 29)
    means = rng.normal(37, 0.2, 30)
    means[[5, 12, 20]] = 34, 25, 34.5
    weights = rng.normal(means[lots], 0.5)
    weights[0] = 37.9
    judged = analysed(daily(weights, lots)).lots
    assert judged.unusual[[5, 12, 20]].all()
    assert judged.unusual.sum() <= 4
    assert judged.mean[[5, 12, 20]] == pytest.approx(judged.sample_mean[[5, 12, 20]])
    assert 37 < judged.mean[0] < 37.45  # more than half way to its level
    assert np.mean((judged.lower < means) & (means < judged.upper)) >= 0.8


def test_lots_are_judged_against_their_own_level():
    line, rng = Line(40, 5, lot_sd=0.2), np.random.default_rng(1)
    means = line.lot_means(rng) - 3 * (np.arange(40) >= 20)
    means[30] += 3  # usual before the change, and heavy after it
    judged = analysed(line.log(means, rng)).lots
    assert judged.unusual[30]
    assert judged.unusual.sum() <= 2
    assert judged.limits.centre[[0, -1]] == pytest.approx([37, 34], abs=0.2)


@pytest.mark.parametrize("drop", [3, 15])
def test_a_light_latest_lot_is_unusual_even_if_it_is_taken_for_a_change(drop):
    line, rng = Line(20, 10), np.random.default_rng(1)
    means = line.lot_means(rng)
    means[-1] = 37 - drop
    assert analysed(line.log(means, rng)).lots.unusual[-1]


def test_a_lone_outlier_is_counted_but_does_not_move_its_lot():
    line, rng = Line(12, 8), np.random.default_rng(1)
    product = line.log(line.lot_means(rng), rng)
    product.weights[20] = 73.0
    judged = analysed(product).lots
    assert (judged.n[2], judged.unusual[2]) == (8, False)
    assert judged.sample_mean[2] == pytest.approx(product.weights[16:24].mean())
    assert judged.average[2] == pytest.approx(np.delete(product.weights[16:24], 4).mean())


def test_shuffling_the_rows_of_a_day_changes_neither_the_lots_order_nor_their_verdicts():
    line, rng = Line(12, 4), np.random.default_rng(1)
    product = line.log(line.lot_means(rng), rng)
    product = replace(product, dates=product.dates[np.arange(48) // 12 * 12])  # three lots a day
    shuffled = product.take(np.lexsort((rng.random(48), product.dates)))
    one, other = analysed(product).lots, analysed(shuffled).lots
    assert one.names == other.names
    assert one.limits.lower == pytest.approx(other.limits.lower)


def test_the_real_peanut_boxes_have_two_light_days(boxes):
    rows = boxes[boxes["taste"] == 0].sort_values("measure_date", kind="stable")
    days = rows["measure_date"]
    known = {"dates": days.to_numpy("M8[us]"), "lots": Categorical.of(days)}
    judged = analysed(bare_product("peanut", 28, rows["net_weight"], **known)).lots
    assert np.array(judged.names)[judged.light].tolist() == ["2019-08-05", "2019-08-07"]
    assert judged.unusual.sum() <= 4
    assert not judged.unusual[-1]


def test_about_the_models_path_false_alarms_stay_rare_and_lots_are_covered():
    found = verdicts(Line(20, 8), logs=30)
    assert found.steady_called_unusual <= 0.03
    assert found.light_found + found.heavy_found >= 1.6
    assert 0.83 <= found.means_covered <= 0.97


def test_the_limit_of_a_lots_sd_is_the_f_tests_against_the_other_lots():
    weights = np.random.default_rng(1).normal(37, 0.5, (10, 6))
    limits, _ = outside(weights.ravel(), np.arange(10).repeat(6))
    others = weights[1:].var(axis=1, ddof=1).mean()
    assert limits.most_sd[0] ** 2 == pytest.approx(others * stats.f.isf(1e-4, 5, 45))
    assert limits.usual_sd[0] ** 2 == pytest.approx(weights.var(axis=1, ddof=1).mean())


def test_the_lots_of_a_drifting_line_are_judged_by_the_level_of_their_own_time():
    line, rng = Line(30, 5, lot_sd=0.2), np.random.default_rng(1)
    level = np.linspace(40, 35, 30)
    means = line.lot_means(rng, level)
    means[4] -= 2.5  # It is light for its time, though about the average of all.
    judged = analysed(line.log(means, rng)).lots
    assert judged.light[4] and judged.unusual.sum() <= 2
    assert judged.level[0] == pytest.approx(level, abs=0.3)


@pytest.mark.parametrize("lot", [0, -1])
def test_an_odd_lot_at_either_end_is_not_taken_for_a_level_of_its_own(lot):
    line, rng = Line(12, 10, lot_sd=0.2), np.random.default_rng(1)
    means = line.lot_means(rng)
    means[lot] = 34
    judged = analysed(line.log(means, rng)).lots
    assert judged.light[lot]
    assert judged.limits.centre[lot] == pytest.approx(37, abs=0.3)


def test_a_lot_that_was_weighed_whole_has_a_known_mean_and_half_of_one_a_surer_mean():
    line, rng = Line(10, 50, lot_sd=2), np.random.default_rng(1)
    product = line.log(line.lot_means(rng), rng)
    whole, half = (analysed(product, packer={"lot_size": size}).lots for size in (50, 100))
    assert whole.mean == pytest.approx(whole.sample_mean)
    assert whole.error == pytest.approx(np.full(10, 0.01 / (12 * 50) ** 0.5))  # the rounding's
    assert half.error == pytest.approx(np.full(10, 0.5 / 50**0.5 * 0.5**0.5), rel=0.1)
