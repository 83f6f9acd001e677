"""The answers that are drawn from the model of the level, against independent values."""

import numpy as np
import pytest
from lot_designs import Design
from products import bare_product
from scipy import stats
from support import analysis_of, answer_of, in_lots, product_of

from chocobayes.config.keys import OwnPrior
from chocobayes.config.tolerance import tolerance_limit


def normal_packs(n, mean, sd):
    scores = np.random.default_rng(n).permutation(stats.norm.ppf((np.arange(n) + 0.5) / n))
    return mean + sd * scores / scores.std()


def test_one_lot_matches_students_t():
    """At the prior's typical sd its density in log sd is level, which gives the textbook's t."""
    n, mean, sd = 40, 28.1, 0.7
    weights = normal_packs(n, mean, sd)
    answer = answer_of(bare_product("bar", 28, weights, tolerance=0.8))
    of_mean = stats.t(n - 1, mean, sd / np.sqrt(n - 1))
    of_pack = stats.t(n - 1, mean, sd * np.sqrt((n + 1) / (n - 1)))
    assert (answer.lots, answer.lot_sd, answer.shape.name) == (1, None, "normal")
    assert answer.chance_mean_below_label == pytest.approx(of_mean.cdf(28), abs=0.01)
    assert of_pack.cdf(answer.next_pack[1:]) == pytest.approx([0.05, 0.95], abs=0.002)
    for shortfall, weight in ((answer.under_label, 28), (answer.under_limit, 27.2)):
        assert shortfall.share.estimate == pytest.approx(of_pack.cdf(weight), abs=0.004)
        assert shortfall.observed == (weights < weight).sum()
    # A share's credible interval is close to the classical one from the noncentral t.
    t = (mean - 28) / weights.std(ddof=1) * np.sqrt(n)
    shifts = -stats.norm.ppf(answer.under_label.share[1:]) * np.sqrt(n)
    assert stats.nct.cdf(t, n - 1, shifts) == pytest.approx([0.05, 0.95], abs=0.015)


def test_weighing_the_packs_needed_reaches_the_precision():
    def one_lot(n, sd, precision):
        return answer_of(bare_product("bar", 28, normal_packs(n, 29, sd)), precision=precision)

    needed = one_lot(30, 0.7, 0.05).to_precision.packs
    more = one_lot(30 + needed, 0.7 * np.sqrt(30 / 29), 0.05)
    assert more.mean.width / 2 == pytest.approx(0.05, rel=0.04)
    assert one_lot(30, 0.7, "1%").to_precision.packs == 0


def test_where_lots_differ_only_more_lots_reach_the_precision():
    def cartons(lots):
        weights = np.add.outer(normal_packs(lots, 29, 0.5), normal_packs(10, 0, 0.3))
        return answer_of(in_lots(weights, dated=False), precision=0.1)

    more = cartons(20).to_precision
    assert more.packs == 10 * more.lots
    assert cartons(20 + more.lots).mean.width / 2 == pytest.approx(0.1, rel=0.2)


@pytest.mark.parametrize(("n", "leans"), [(1, True), (2, True), (8, False), (30, False)])
def test_says_when_the_prior_matters(n, leans):
    answer = answer_of(bare_product("bar", 28, normal_packs(n, 29.4, 0.3) if n > 1 else [29.4]))
    assert answer.moves_with_prior == leans
    assert answer.level.other_priors["wider"].width > answer.level.other_priors["narrower"].width


def test_a_wrong_label_has_no_pull():
    right, wrong = (answer_of(bare_product("bar", label, [29.3, 29.6])) for label in (28, 82))
    assert wrong.mean == right.mean and wrong.next_pack == right.next_pack


def test_the_spreads_prior_gives_way_to_packs_that_disagree():
    weights = normal_packs(12, 100, 25)
    classical = stats.t(11, 100, 25 / np.sqrt(11)).interval(0.9)
    answer = answer_of(bare_product("bag", 100, weights))
    assert answer.mean.width == pytest.approx(np.ptp(classical), rel=0.1) and not answer.outliers


def test_a_tight_prior_of_ones_own_is_taken_as_typed_and_said_to_matter():
    prior = OwnPrior(mean=30, mean_sd=0.05)
    answer = answer_of(bare_product("bar", 500, [29.3, 29.6, 29.9], prior=prior))
    precisions = np.array([0.05**-2, 3 / 0.3**2])
    conjugate = stats.norm(np.average([30, 29.6], weights=precisions), precisions.sum() ** -0.5)
    assert answer.mean == pytest.approx(conjugate.ppf([0.5, 0.05, 0.95]), abs=0.03)
    assert answer.shape.converged and answer.moves_with_prior


@pytest.mark.parametrize("counts", [{29: 5}, {29: 20}, {29: 17, 30: 3}, {28: 5, 29: 20, 30: 5}])
def test_whole_grams_against_the_exact_likelihood_on_a_grid(counts):
    means, log_sds = np.meshgrid(np.linspace(27, 31, 801), np.linspace(-9, 3, 241))
    mass = stats.t.pdf(log_sds, 10, np.log(0.025 * 29), 1.1)
    for reading, count in counts.items():
        below, above = (stats.norm.cdf(reading + x, means, np.exp(log_sds)) for x in (-0.5, 0.5))
        mass = mass * (above - below) ** count
    weights = np.repeat(list(counts), list(counts.values()))
    answer = answer_of(bare_product("bar", 28, weights))
    ends = np.interp([0.05, 0.95], mass.sum(0).cumsum() / mass.sum(), means[0])
    assert answer.mean[1:] == pytest.approx(ends, abs=0.15 * np.ptp(ends))
    sd = np.exp(np.interp(0.5, mass.sum(1).cumsum() / mass.sum(), log_sds[:, 0]))
    assert answer.pack_sd.estimate == pytest.approx(sd, rel=0.1)


def test_a_shared_tare_brings_its_doubt_to_the_mean():
    empties, tared = (4.6, 4.9, 4.7, 5.0), np.ones(20_000, bool)
    weights = normal_packs(20_000, 29, 0.1)
    answer = answer_of(bare_product("bar", 28, weights, empties=empties, tared=tared))
    of_tare = stats.t(3, 29, stats.sem(empties))
    assert of_tare.cdf(answer.mean[1:]) == pytest.approx([0.05, 0.95], abs=0.005)
    assert answer.to_precision is None


def test_a_firm_lower_edge_is_not_blurred_by_the_doubt_about_the_tail():
    weights = 28 + stats.lognorm.ppf((np.arange(30) + 0.5) / 30, 1.2, -0.06, 0.15)
    short = answer_of(bare_product("bar", 28, weights)).under_label
    counted = stats.beta(short.observed + 0.5, 30.5 - short.observed).interval(0.9)
    assert short.share.lower < stats.lognorm.cdf(0, 1.2, -0.06, 0.15) < short.share.upper
    assert short.share.width < np.ptp(counted)  # a model that fits knows more than a count


def test_ordinary_lots_pass_the_check():
    rng = np.random.default_rng(0)
    answers = [answer_of(Design(4, 100, 0.7).simulate(rng)[0]) for _ in range(5)]
    assert all(answer.shape.check.passes(answer.shape.name) for answer in answers)


def test_a_few_half_empty_packs_count_in_the_mean_of_all_packs():
    weights = np.random.default_rng(0).normal(29, 0.1, 5000)
    weights[::100] = 12
    answer = answer_of(in_lots(weights.round(2).reshape(100, 50)))
    assert answer.mean_with_outliers == pytest.approx(weights.mean(), abs=0.005)
    assert answer.under_label.share.estimate == pytest.approx(0.01, abs=0.0005)


@pytest.mark.parametrize("make", [product_of, lambda weights: bare_product("bar", 28, weights)])
@pytest.mark.parametrize(("n", "at", "weight"), [(8, 3, 39.2), (4, 0, 58.6), (300, 299, 14.6)])
def test_an_outlier_is_named_set_apart_and_still_counted(make, n, at, weight):
    weights = np.random.default_rng(n).normal(29.3, 0.15, n).round(1)
    weights[at] = weight
    answer = answer_of(make(weights))
    assert [(pack.weight, pack.line) for pack in answer.outliers] == [(weight, at + 2)]
    assert answer.mean.estimate == pytest.approx(29.3, abs=0.2) and answer.packs == n - 1
    assert (answer.under_label.observed, answer.under_label.seen_in) == (weight < 28, n)
    assert answer.mean_with_outliers == pytest.approx(weights.mean(), abs=answer.mean.width / 4)


def test_each_subset_gets_the_answer_that_its_packs_alone_would_get():
    product = Design(10, 3, 0.3, drift=3).simulate(np.random.default_rng(0)).product
    answer = answer_of(product, subset_sizes=[1, 12])
    assert list(answer.growth) == [1, 12, 30] and answer.growth[30] == answer.mean
    assert answer.growth[12] == answer_of(product.take(np.arange(12))).mean


def test_two_kinds_of_pack_fail_the_check():
    answer = analysis_of(normal_packs(200, 28, 0.1) + 3 * (np.arange(200) % 2)).answer
    assert not answer.shape.check.passes(answer.shape.name)


@pytest.mark.parametrize(
    ("label", "eu", "jp"),
    [
        (4, None, None),
        (28, 25.4, 26.88),
        (50, 45.5, 48),
        (75, 70.5, 73),
        (125, 119.3, 122.5),
        (250, 241, 245),
        (400, 388, 392),
        (750, 735, 740),
        (2000, 1970, 1980),
        (25_000, None, 24_750),
        (28_000, None, None),
    ],
)
def test_tolerance_tables(label, eu, jp):
    assert (tolerance_limit(label, "eu"), tolerance_limit(label, "jp")) == (eu, jp)
