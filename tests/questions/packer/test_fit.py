"""A packer's answers, from simulated logs."""

from dataclasses import replace

import numpy as np
import pytest
from calibrate_packer import Line, analysed, targets
from scipy import stats
from support import CONFIG

from chocobayes.questions.packer.scatter import fit_scatter


def log(line):
    rng = np.random.default_rng(1)
    return line.log(line.lot_means(rng), rng)


@pytest.mark.parametrize(("pack_sd", "target"), [(0.5, 35.82), (2.0, 36.86)])
def test_large_logs_recover_the_fill_target(pack_sd, target):
    packer = analysed(log(Line(1500, 25, pack_sd=pack_sd)), packer={}).packer
    assert packer.fill.target.estimate == pytest.approx(target, abs=0.08)
    assert packer.is_sharp


@pytest.mark.parametrize("shape", ["normal", "right-skewed", "left-skewed"])
def test_filling_at_the_upper_end_makes_new_lots_meet_the_rules(shape):
    assert targets(Line(30, 10, pack_sd=1.5, shape=shape), logs=5).lots_meeting >= 0.95


@pytest.mark.parametrize("side", [-1, 1])
def test_the_shape_is_recovered_from_small_lots_whose_residuals_understate_it(side):
    shape, n = stats.lognorm(0.3), 4
    packs = side * shape.rvs((3000, n), random_state=1) / shape.std()
    distances = (packs - packs.mean(axis=1, keepdims=True)).ravel()
    assert abs(stats.skew(distances)) < 0.7 * shape.stats("s")
    sizes = np.full(len(distances), n)
    scatter, _ = fit_scatter(distances, 1 / sizes, sizes, 1e-6, np.ones(500), CONFIG)
    for share in (0.025, 0.975):
        expected = (shape.ppf(share) - shape.mean()) / shape.std()
        found = side * np.median(scatter.offset(side * stats.norm.ppf(share)))
        assert found == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize(
    ("line", "doubt"),
    [
        (Line(1, 30), "one lot"),
        (Line(4, 10), "few lots"),
        (Line(30, 1), "single packs"),
        (Line(10, 2), "few packs"),
    ],
    ids=str,
)
def test_too_few_lots_or_packs_give_no_sharp_target(line, doubt):
    packer = analysed(log(line), packer={}).packer
    assert (packer.doubt, packer.is_sharp) == (doubt, False)


def test_a_tail_that_the_log_has_not_seen_gives_no_sharp_target():
    packer = analysed(log(Line(30, 10, pack_sd=2.5)), packer={}).packer
    assert (packer.doubt, packer.fill.unseen.name, packer.is_sharp) == (None, "twice limit", False)


def test_a_freak_lot_fails_its_inspection_without_dragging_the_target_up():
    product = log(Line(30, 10))
    steady = analysed(product, packer={}).packer.fill.target
    product.weights[100:110] -= 12
    packer = analysed(product, packer={}).packer
    assert packer.fill.target.estimate == pytest.approx(steady.estimate, abs=0.25)
    assert packer.p_pass[10] < 0.001 < 0.99 < np.delete(packer.p_pass, 10).min()
    assert [limit.seen_under[10] for limit in packer.limits] == [10, 10]


def test_a_lot_whose_packs_scatter_widely_is_inspected_with_its_own_spread():
    product = log(Line(30, 10))
    product.weights[50:60] = 37 + 4.5 * stats.norm.ppf((np.arange(10) + 0.5) / 10)
    analysis = analysed(product, packer={})
    assert np.flatnonzero(analysis.lots.widening > 1).tolist() == [5]
    assert analysis.packer.limits[0].seen_under[5] == 1
    assert analysis.packer.p_pass[5] < 0.6


def test_a_pack_at_the_limit_is_not_under_it_and_no_label_means_no_answers():
    product = log(Line(3, 4))
    product.weights[:3] = 31.8, 31.79, 28.59
    limits = analysed(product, packer={}).packer.limits
    assert [(x.weight, x.seen_under[0]) for x in limits] == [(31.8, 2), (28.6, 1)]
    assert analysed(replace(product, label=None), packer={}).packer is None
    assert analysed(product).packer is None


def test_lots_that_are_surely_alike_have_their_target_at_the_label():
    packer = analysed(log(Line(300, 1000, lot_sd=0)), packer={}, find_changes=False).packer
    assert packer.fill.target.estimate == pytest.approx(35, abs=0.02)


def test_after_a_repair_the_target_and_the_range_follow_the_new_spread():
    before, after = log(Line(40, 10, 0.6, 1.8)), log(Line(40, 10, 0.15, 0.4))
    weights = np.r_[before.weights[:200] + 4, after.weights[200:]]
    analysis = analysed(replace(after, weights=weights), packer={})
    assert analysis.packer.is_sharp
    assert analysis.packer.fill.target.lower < 35 + 1.645 * 0.15 < analysis.packer.fill.target.upper
    widths = analysis.lots.usual.upper - analysis.lots.usual.lower
    assert widths[0] > 2.5 * widths[-1]
