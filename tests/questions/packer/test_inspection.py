"""The inspector's test and the fill target, at known parameters."""

import numpy as np
import pytest
from scipy import stats

from chocobayes.config.tolerance import fill_rules
from chocobayes.questions.packer.inspection import Plan, SmallLots, inspections
from chocobayes.questions.packer.scatter import Scatter
from chocobayes.questions.packer.setting import Setting

SIZES = 300, 2000, 5000
UNIT_SD = Scatter.normal(np.ones(1))
NEVER = -100.0  # as a label or a limit, so that only the other part of the test can fail


def chance(plan, label, limit, scatter=UNIT_SD, doubt=0.0):
    """For a lot with a mean of 0."""
    return inspections(plan, scatter, label, limit).chance(*np.c_[[0, doubt, 1]])[0]


@pytest.mark.parametrize(
    ("size", "expected"),
    [
        (500, (0.9565, 0.7636, 0.2773)),
        (501, (0.9849, 0.7812, 0.1666)),
        (3201, (0.9829, 0.6475, 0.0444)),
    ],
)
def test_the_count_passes_as_the_binomial_says(size, expected):
    limits = stats.norm.ppf([0.025, 0.05, 0.1])
    found = [chance(Plan.of(size, "eu"), NEVER, limit) for limit in limits]
    assert found == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("size", SIZES)
def test_the_mean_passes_as_the_noncentral_t_says(size):
    n, allowance = (30, 0.503) if size <= 500 else (50, 0.379)
    for under in (0, 0.25, 0.5, 0.7):
        expected = stats.nct.sf(-allowance * n**0.5, n - 1, -under * n**0.5)
        assert chance(Plan.of(size, "eu"), under, NEVER) == pytest.approx(expected, abs=0.002)


@pytest.mark.parametrize("skew", [0.0, -0.4, 0.4])
def test_both_parts_together_match_inspections_done_pack_by_pack(skew):
    rng, lots, label, limit, doubt = np.random.default_rng(2), 60_000, 0.3, -1.45, 0.15
    packs = rng.normal(size=(lots, 60))
    if skew:
        shape = stats.lognorm(abs(skew))
        packs = np.sign(skew) * (np.exp(skew * packs) - shape.mean()) / shape.std()
    packs += rng.normal(0, doubt, (lots, 1))
    first, both = (packs[:, :30] < limit).sum(axis=1), (packs < limit).sum(axis=1)
    by_count = (first <= 1) | ((first < 3) & (both <= 4))
    by_mean = packs[:, :30].mean(axis=1) >= label - 0.503 * packs[:, :30].std(axis=1, ddof=1)
    scatter = Scatter(np.ones(1), np.array([skew]), np.array([1e-6]))
    found = chance(Plan.of(300, "eu"), label, limit, scatter, doubt)
    assert found == pytest.approx(np.mean(by_count & by_mean), abs=0.01)


def test_under_japans_table_no_pack_may_be_short_and_the_mean_is_not_tested():
    found = chance(Plan.of(2000, "jp"), 5.0, stats.norm.ppf(0.01))
    assert found == pytest.approx(0.99**50, abs=0.002)


def test_plans_start_at_100_packs_and_the_middle_one_is_assumed():
    assert Plan.of(99, "eu") is None
    assert Plan.of(100, 1.5) == Plan.of(500, "eu")
    assert Plan.of(None, "eu") == Plan.of(3200, "eu") != Plan.of(3201, "eu")


@pytest.mark.parametrize(
    ("label", "tolerance", "pack_sd", "target", "rule"),
    [
        (35, "eu", 0.5, 35.82, "average"),
        (35, "eu", 2.0, 36.86, "twice limit"),
        (35, "eu", 1.7, 31.8 + 1.96 * 1.7 + 0.82, "limit"),
        (35, 1.0, 0.6, 33 + 3.719 * 0.6 + 0.82, "twice limit"),
        (35, "jp", 0.3, 33.6 + 3.719 * 0.3 + 0.82, "limit"),
        (35, "jp", 0.1, 35, None),  # never under the label
        (4, "eu", 2.0, 4.82, "average"),  # outside the table
    ],
)
def test_fill_targets_at_known_parameters(label, tolerance, pack_sd, target, rule):
    lot_sd, pack_sds = np.outer([0.5, pack_sd], np.ones(10))
    setting = Setting.of(fill_rules(label, tolerance), label, lot_sd, Scatter.normal(pack_sds), 0.9)
    assert [setting.target.estimate, setting.advice] == pytest.approx([target] * 2, abs=0.005)
    assert (setting.rule and setting.rule.name) == rule


def test_with_an_unsure_lot_sd_the_advice_is_students_prediction_bound():
    lot_sd = 0.5 * np.sqrt(6 / stats.chi2.ppf((np.arange(4000) + 0.5) / 4000, 6))
    setting = Setting.of(fill_rules(35, "eu"), 35, lot_sd, Scatter.normal(lot_sd * 0 + 0.1), 0.9)
    assert setting.advice == pytest.approx(35 + 0.5 * stats.t.ppf(0.95, 6), abs=0.002)


@pytest.mark.parametrize("short", [1, 4, 6, 12])
def test_a_lot_that_was_weighed_whole_passes_as_the_hypergeometric_says(short):
    weighed = np.r_[np.full(short, 31.0), np.full(100 - short, 38.0)]
    first = stats.hypergeom(100, short, 30)
    expected = first.cdf(1) + first.pmf(2) * stats.hypergeom.cdf(2, 70, max(short - 2, 0), 30)
    found = SmallLots(Plan.of(100, "eu"), UNIT_SD, 35, 31.8, 100).chance(weighed, 38, 1, 1)
    assert found == pytest.approx(expected, abs=0.025)


def test_a_lot_of_which_next_to_nothing_was_weighed_passes_as_a_large_one_does():
    plan, label, limit = Plan.of(500, "eu"), 10.3, 8.55
    found = SmallLots(plan, UNIT_SD, label, limit, 500).chance(np.array([10.0]), 10, 0.15, 1)
    assert found == pytest.approx(chance(plan, label - 10, limit - 10, doubt=0.15), abs=0.025)
