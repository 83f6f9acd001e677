"""A packer's answers, from simulated logs."""

from dataclasses import replace

import numpy as np
import pytest
from filling_line import Line, analysed, judged, settings, shipping
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from chocobayes.config.keys import PackerConfig
from chocobayes.questions.packer.capability import ppk
from chocobayes.questions.packer.scatter import SHOWS_SKEW, SHOWS_TAIL, fit_scatter


def log(line, level=37):
    rng = np.random.default_rng(1)
    return line.log(line.lot_means(rng, level), rng)


def scatter_of(packs):
    """Fit the shape to the residuals from the averages of lots, which are in rows."""
    residuals = (packs - packs.mean(axis=1, keepdims=True)).ravel()
    sizes = np.full(len(residuals), packs.shape[1])
    return fit_scatter(residuals, 1 / sizes, sizes, 1e-6, np.ones(500))


@pytest.mark.parametrize(("pack_sd", "target"), [(0.5, 35.82), (2.0, 36.86)])
def test_large_logs_recover_the_fill_target(pack_sd, target):
    packer = analysed(log(Line(1500, 25, pack_sd=pack_sd)), packer={}).packer
    assert packer.setting.target.estimate == pytest.approx(target, abs=0.08)
    assert packer.fill_advice == pytest.approx(target, abs=0.08)
    assert not packer.doubt


def test_the_simulations_short_cut_gives_what_a_whole_analysis_gives():
    product = log(Line(12, 5), level=35.3)
    short, whole = judged(product, packer={}).packer, analysed(product, packer={}).packer
    assert (short.setting, short.advice) == (whole.setting, whole.advice)


@pytest.mark.parametrize("shape", ["normal", "mildly left-skewed"])
def test_filling_at_the_advice_makes_new_lots_meet_the_rules_with_little_to_spare(shape):
    line = Line(30, 10, shape=shape)
    found = settings(line, logs=12)
    assert found.lots_meeting >= 0.93
    assert abs(found.advice - line.target) < 0.7 * line.sd


@pytest.mark.parametrize("shape", ["left-skewed", "heavy-tailed"])
def test_a_long_light_tail_counts_where_the_packs_show_one(shape):
    line = Line(500, 10, pack_sd=1.5, shape=shape)
    packer = analysed(log(line, level=45), packer={}).packer
    assert packer.has_light_tail and packer.setting.rule.name == "twice limit"
    as_if_normal = Line(500, 10, pack_sd=1.5).target
    assert as_if_normal + line.sd < packer.fill_advice < line.target + 1.5 * line.sd


def test_a_heavy_tail_is_recovered_out_to_the_lightest_pack_in_ten_thousand():
    shape = stats.johnsonsu(0, 2)
    scatter = scatter_of(shape.rvs((10_000, 10), random_state=1) / shape.std())
    found = np.median(scatter.offset(stats.norm.ppf(1e-4)))
    assert found == pytest.approx(shape.ppf(1e-4) / shape.std(), rel=0.05)


def test_normal_packs_are_given_a_light_tail_no_more_often_than_the_bars_imply():
    samples = np.random.default_rng(1).normal(size=(300, 30, 10))
    by_chance = stats.norm.sf([SHOWS_SKEW, SHOWS_TAIL]).sum()
    found = sum(scatter_of(packs).has_light_tail for packs in samples)
    assert found <= stats.binom.isf(0.01, len(samples), by_chance)


def test_a_heavy_pack_is_no_sign_of_a_light_tail():
    packs = np.random.default_rng(1).normal(size=(30, 10))
    packs[3, 3] = 8
    assert not scatter_of(packs).has_light_tail


@pytest.mark.parametrize("side", [-1, 1])
def test_the_shape_is_recovered_from_small_lots_whose_residuals_understate_it(side):
    shape = stats.lognorm(0.3)
    scatter = scatter_of(side * shape.rvs((3000, 4), random_state=1) / shape.std())
    for share in (0.025, 0.975):
        expected = (shape.ppf(share) - shape.mean()) / shape.std()
        found = side * np.median(scatter.offset(side * stats.norm.ppf(share)))
        assert found == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize(
    ("line", "level"), [(Line(30, 10), 36), (Line(12, 10, lot_sd=0.05), 35.2)], ids=str
)
def test_a_light_lot_is_not_shipped_and_a_good_one_is_not_held(line, level):
    found = shipping(line, level, logs=5)
    assert (found.light_shipped, found.good_held) == (0, 0)
    assert found.good_shipped >= 0.8


@pytest.mark.parametrize(
    ("line", "doubt", "advised"),
    [
        (Line(1, 30), "few lots", False),
        (Line(4, 10), "few lots", True),
        (Line(30, 1), "few packs", True),
        (Line(10, 2), "few packs", True),
    ],
    ids=str,
)
def test_too_few_lots_or_packs_give_a_rough_setting_that_is_not_priced(line, doubt, advised):
    packer = analysed(log(line), packer={}).packer
    assert (packer.doubt, packer.fill_advice is not None, packer.giveaway) == (doubt, advised, None)


@pytest.mark.parametrize("find_changes", [True, False])
def test_a_freak_lot_is_held_without_dragging_the_setting_up(find_changes):
    product = log(Line(30, 10))
    steady = analysed(product, packer={}, find_changes=find_changes).packer.fill_advice
    product.weights[100:110] -= 12
    packer = analysed(product, packer={}, find_changes=find_changes).packer
    assert packer.fill_advice == pytest.approx(steady, abs=0.25)
    assert packer.p_pass[10] < 0.001 < 0.99 < np.delete(packer.p_pass, 10).min()
    assert [limit.seen_under[10] for limit in packer.limits] == [10, 10]
    assert packer.advice == ["ship"] * 10 + ["hold"] + ["ship"] * 19


def test_a_lot_whose_packs_scatter_widely_is_inspected_with_its_own_spread():
    product = log(Line(30, 10))
    product.weights[50:60] = 37 + 4.5 * stats.norm.ppf((np.arange(10) + 0.5) / 10)
    analysis = analysed(product, packer={})
    assert np.flatnonzero(analysis.lots.erratic).tolist() == [5]
    assert analysis.packer.limits[0].seen_under[5] == 1
    assert analysis.packer.p_pass[5] < 0.6


def test_a_pack_that_was_set_apart_still_holds_its_lot():
    product = log(Line(12, 10))
    product.weights[-1] = 20
    analysis = analysed(product, packer={})
    assert len(analysis.answer.outliers) == 1
    assert (analysis.packer.reasons[-1], analysis.packer.advice[-1]) == ("forbidden pack", "hold")
    assert analysis.packer.p_pass[-1] == pytest.approx(0.1666, abs=0.001)  # 1 in 10 is short


def test_a_small_lot_that_was_weighed_whole_is_judged_by_the_packs_that_it_holds():
    product = log(Line(4, 100, lot_sd=0.1))
    product.weights[-6:] = 31.5
    packer = analysed(product, packer={"lot_size": 100}).packer
    first = stats.hypergeom(100, 6, 30)
    expected = first.cdf(1) + first.pmf(2) * stats.hypergeom.cdf(2, 70, 4, 30)
    assert packer.p_pass[-1] == pytest.approx(expected, abs=0.025)


def test_a_pack_at_the_limit_is_not_under_it_and_no_label_means_no_answers():
    product = log(Line(3, 4))
    product.weights[:3] = 31.8, 31.79, 28.59
    limits = analysed(product, packer={}).packer.limits
    assert [(x.weight, x.seen_under[0]) for x in limits] == [(31.8, 2), (28.6, 1)]
    assert analysed(replace(product, label=None), packer={}).packer is None
    assert analysed(product).packer is None


def test_a_products_own_tolerance_volume_cost_and_density_hold_over_the_general_ones():
    own = PackerConfig(lot_size=300, packs_a_year=10**6, cost_per_kg=2)
    product = replace(log(Line(12, 5)), tolerance=1.5, packer=own, density=1.04)
    packer = analysed(product).packer
    assert ([limit.weight for limit in packer.limits], packer.plan.first) == ([33.5, 32], 30)
    assert packer.giveaway_cost == pytest.approx(-packer.adjust_by * 1.04 * 1000 * 2)


def test_lots_that_are_surely_alike_have_their_setting_at_the_label():
    packer = analysed(log(Line(300, 1000, lot_sd=0)), packer={}, find_changes=False).packer
    assert packer.fill_advice == pytest.approx(35, abs=0.02)


def test_after_a_repair_the_setting_and_the_limits_follow_the_new_spread():
    before, after = log(Line(40, 10, 0.6, 1.8)), log(Line(40, 10, 0.15, 0.4))
    weights = np.r_[before.weights[:200] + 4, after.weights[200:]]
    analysis = analysed(replace(after, weights=weights), packer={})
    target = analysis.packer.setting.target
    assert target.lower < 35 + 1.645 * 0.15 < target.upper < 35.5
    widths = analysis.lots.limits.upper - analysis.lots.limits.lower
    assert widths[0] > 2.5 * widths[-1]


@pytest.mark.parametrize("spec", [None, (34, 38.5), (None, 40)])
def test_cpk_and_ppk_match_their_textbook_formulas_on_a_large_steady_log(spec):
    product = replace(log(Line(400, 25, lot_sd=0.3)), spec=spec)
    packer, packs = analysed(product, packer={}).packer, product.weights.reshape(400, 25)
    lower, upper = spec or (31.8, np.inf)
    room = min(packs.mean() - (lower or -np.inf), upper - packs.mean())
    within = np.sqrt(packs.var(axis=1, ddof=1).mean())
    assert packer.cpk.estimate == pytest.approx(room / (3 * within), rel=0.01)
    assert packer.ppk.estimate == pytest.approx(room / (3 * packs.std(ddof=1)))


def test_ppks_interval_covers_the_truth_though_packs_share_their_lots():
    rng, truth = np.random.default_rng(1), 3 / (3 * np.hypot(0.5, 0.5))
    logs = rng.normal(rng.normal(37, 0.5, (1000, 30, 1)), 0.5, (1000, 30, 10))
    found = np.array([ppk((34, None), packs.ravel(), np.full(30, 10), 0.5, 0.9) for packs in logs])
    assert 0.87 <= np.mean((found[:, 1] < truth) & (truth < found[:, 2])) <= 0.93


@given(st.integers(0, 10**6), st.floats(0.01, 1000))
def test_ppk_depends_neither_on_the_unit_nor_on_which_limit_is_nearer(seed, unit):
    weights, sizes = np.random.default_rng(seed).normal(37, 0.5, 40), np.full(8, 5)
    mirrored = ppk((unit * 55, unit * 65), unit * (100 - weights), sizes, 0.3, 0.9)
    assert mirrored == pytest.approx(ppk((35, 45), weights, sizes, 0.3, 0.9))
