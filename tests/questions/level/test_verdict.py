"""The one verdict, the short shares, and how many more packs would settle it."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from products import bare_product
from scipy import stats
from support import answer_of, in_lots, product_of

from chocobayes.arrays import Categorical
from chocobayes.config.keys import OwnPrior
from chocobayes.inference.interval import Interval
from chocobayes.questions.level.needed import Outlook
from chocobayes.questions.level.outliers import find_marker
from chocobayes.questions.level.verdict import decide

INTERVALS = st.builds(
    lambda centre, half: Interval(centre, centre - half, centre + half),
    st.floats(95, 105),
    st.floats(0.01, 3),
)


@given(INTERVALS, INTERVALS, INTERVALS, INTERVALS, st.floats(0, 2))
def test_a_verdict_holds_under_every_reading(mean, outliers, dates, prior, error):
    verdict, doubt = decide(
        mean,
        100,
        scale_error=error,
        with_outliers=outliers,
        with_dates_mended=dates,
        under_other_priors=[prior],
    )
    assert (verdict == "unsure") == bool(doubt)
    ends = np.array([mean, outliers, dates, prior]) - 100
    if verdict != "unsure":
        assert (ends > 0).all() if verdict == "over" else (ends < 0).all()
        assert abs(mean.estimate - 100) > error
    elif abs(mean.estimate - 100) > error + mean.width:
        assert ends.min() <= 0 <= ends.max()


@pytest.mark.parametrize("short", [0, 1, 2, 5, 6, 7, 12, 25])
def test_short_packs_count_with_no_cliff(short):
    rng = np.random.default_rng(0)
    weights = rng.normal(100.9, 0.5, 100)
    weights[rng.permutation(100)[:short]] = rng.normal(70, 0.5, short)
    answer = answer_of(in_lots(weights.round(1).reshape(20, 5), label=100))
    assert answer.under_limit.share.estimate == pytest.approx(short / 100, abs=0.005)
    assert (answer.verdict == "over") == (weights.mean() > 100.15)
    if short:
        exact = stats.beta(short, 100 - short).interval(0.9)
        assert answer.under_limit.share[1:] == pytest.approx(exact, abs=0.006)
        assert answer.mean_with_outliers == pytest.approx(weights.mean(), abs=0.1)


def test_a_prior_that_agrees_with_the_packs_keeps_the_verdict():
    weights = np.random.default_rng(0).normal(29.3, 0.3, 12).round(2)
    answer = answer_of(bare_product("bar", 28, weights, prior=OwnPrior(mean=29.2, mean_sd=0.2)))
    assert answer.verdict == "over" and not answer.prior_conflicts


def test_a_verdict_never_comes_from_ones_own_prior_alone():
    prior = OwnPrior(mean=28.5, mean_sd=0.05)
    answer = answer_of(bare_product("bar", 28, [27.3, 28.4, 28.1], prior=prior))
    assert answer.mean.lower > 28 and (answer.verdict, answer.doubt) == ("unsure", "prior")


def test_a_queried_date_that_changes_nothing_keeps_the_verdict():
    product = product_of(np.random.default_rng(0).normal(29.3, 0.3, 20).round(2))
    product.dates[7] -= np.timedelta64(365, "D")
    answer = answer_of(product.take(np.argsort(product.dates)))
    assert answer.queries.dates and answer.verdict == "over"


@pytest.mark.parametrize("weights", [[29.3], [0.4, 5.0]])
def test_no_weight_is_negative(weights):
    answer = answer_of(bare_product("nut", None, weights), credible_mass=0.999)
    intervals = [answer.mean, answer.next_pack, *answer.level.other_priors.values()]
    assert np.min(intervals) >= 0 and answer.level.path.level.min() >= 0


@pytest.mark.parametrize("margin", [0.0, 0.03, 0.08])
def test_the_packs_to_settle_do_so_half_the_time(margin):
    """With the sd known, the conjugate update can be simulated exactly."""
    rng, so_far, z = np.random.default_rng(0), 200, stats.norm.ppf(0.95)
    half = z / so_far**0.5
    mean = Interval(100 + margin, 100 + margin - half, 100 + margin + half)
    more = Outlook(mean, 0.9, so_far, None).to_settle(100, 0).packs
    fresh = rng.normal(rng.normal(margin, so_far**-0.5, 20_000), more**-0.5)
    updated = (so_far * margin + more * fresh) / (so_far + more)
    assert np.mean(np.abs(updated) > z / (so_far + more) ** 0.5) == pytest.approx(0.5, abs=0.025)


def test_no_count_settles_a_margin_that_is_surely_within_the_scales_error():
    outlook = Outlook(Interval(100.05, 99.9, 100.2), 0.9, 100, None)
    assert outlook.to_settle(100, 1) is None and outlook.to_settle(100, 0).packs > 0


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["ok"] * 8 + ["low", "high"], ["high", "low"]),
        ([""] * 8 + ["torn", "torn"], ["torn"]),
        (["ok"] * 9 + ["low"], None),
        (["a", "b"] * 5, None),
        (list("abcdefghij"), None),
    ],
)
def test_a_marker_singles_out_the_outliers(cells, values):
    product = replace(
        bare_product("bar", 28, np.ones(10)), other_columns={"note": Categorical.of(cells)}
    )
    marker = find_marker(product, np.array([8, 9]))
    assert (marker and marker.values) == values
