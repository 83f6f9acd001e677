import numpy as np
import pytest
from scipy import stats
from support import analysis_of, with_moments

from chocobayes.answers.compare import compare
from chocobayes.answers.tolerance import tolerance_limit


def normal_packs(n, mean, sd):
    scores = np.random.default_rng(n).permutation(stats.norm.ppf((np.arange(n) + 0.5) / n))
    return mean + sd * scores / scores.std()


def test_answers_match_students_t():
    n, mean, sd = 40, 28.1, 0.5
    answer = analysis_of(weights := normal_packs(n, mean, sd), tolerance=0.8).answer
    of_mean = stats.t(n - 2, mean, sd / np.sqrt(n - 2))
    of_pack = stats.t(n - 2, mean, sd * np.sqrt((n + 1) / (n - 2)))
    assert answer.choice.model == "normal"
    assert answer.chance_mean_below_label == pytest.approx(of_mean.cdf(28), abs=1e-3)
    assert answer.next_pack[1:] == pytest.approx(of_pack.interval(0.9), abs=0.01)
    for shortfall, weight in ((answer.under_label, 28), (answer.under_limit, 27.2)):
        assert shortfall.share.estimate == pytest.approx(of_pack.cdf(weight), abs=0.004)
        assert shortfall.observed == (weights < weight).sum()
    # A share's credible interval is close to the classical one from the noncentral t.
    t = (mean - 28) / weights.std(ddof=1) * np.sqrt(n)
    ends = [
        stats.nct.cdf(t, n - 1, -stats.norm.ppf(p) * np.sqrt(n))
        for p in answer.under_label.share[1:]
    ]
    assert ends == pytest.approx([0.05, 0.95], abs=0.015)


def test_weighing_the_packs_needed_reaches_the_precision():
    needed = analysis_of(normal_packs(30, 29, 0.5), precision=0.05).answer.packs_needed
    answer = analysis_of(
        normal_packs(30 + needed, 29, 0.5 * np.sqrt(30 / 28)), precision=0.05
    ).answer
    assert answer.mean.width / 2 == pytest.approx(0.05, rel=0.02)
    assert analysis_of(normal_packs(30, 29, 0.5), precision="1%").answer.packs_needed == 0


@pytest.mark.parametrize(("n", "leans"), [(1, True), (2, True), (3, True), (8, False), (30, False)])
def test_says_when_the_prior_matters(n, leans):
    answer = analysis_of(normal_packs(n, 29.4, 0.3) if n > 1 else [29.4]).answer
    assert answer.leans_on_prior == leans
    assert answer.under_other_priors["wider"].width > answer.under_other_priors["narrower"].width


def test_a_few_half_empty_packs_count_in_the_mean():
    weights = np.random.default_rng(0).normal(29, 0.1, 5000)
    weights[::100] = 12
    answer = analysis_of(weights.round(2)).answer
    assert answer.mean.lower < weights.mean() < answer.mean.upper


def test_two_kinds_of_pack_fail_the_check():
    answer = analysis_of(normal_packs(200, 28, 0.1) + 3 * (np.arange(200) % 2)).answer
    assert not answer.check.passes(answer.choice.model)


def test_credible_differences_are_in_per_cent_of_each_label():
    cases = {"a": (28, 1.05), "b": (500, 1.049), "c": (100, 1.02)}
    analyses = [
        analysis_of(label * normal_packs(20, m, 0.01), label, name)
        for name, (label, m) in cases.items()
    ]
    margins = compare([*analyses, analysis_of(with_moments(5, 29, 1), None)])
    assert [(m.name, m.credibly_above) for m in margins] == [("a", ["c"]), ("b", ["c"]), ("c", [])]
    assert margins[0].per_cent.estimate == pytest.approx(5, abs=0.01)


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
