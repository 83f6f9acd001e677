"""Rates, and the packs to buy, against independent values."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from chocobayes.config.keys import Config
from chocobayes.questions.rates.distributions import Beta
from chocobayes.questions.rates.fit import estimate_rate


def rate(hits, n, **entry):
    return estimate_rate("r", np.arange(n) < hits, Config(rates={"r": {"column": "c", **entry}}))


def test_a_flat_prior_on_growing_subsets():
    steps = rate(22, 467).steps
    assert [step.n for step in steps] == [1, 3, 5, 10, 20, 30, 50, 100, 200, 467]
    assert steps[-1].interval == pytest.approx((0.04904, 0.03382, 0.06645), abs=1e-5)
    assert steps[-1].marginal_likelihood == pytest.approx(1 / 468)


def test_packs_to_buy_allow_for_the_uncertain_rate():
    def chance(packs):
        return integrate.quad(
            lambda p: stats.beta.pdf(p, 23, 446) * stats.binom.sf(4, packs, p), 0, 0.3
        )[0]

    for packs, wanted in zip(rate(22, 467, k=5).packs_to_buy[5], (0.5, 0.9), strict=True):
        assert chance(packs - 1) < wanted <= chance(packs)


def test_zero_hits_and_zero_packs_are_ordinary():
    # After n misses from a flat prior, m more packs hold a hit with chance m / (m + n + 1).
    assert rate(0, 99).packs_to_buy[1] == [100, 900]
    assert rate(0, 0).steps[-1].interval == pytest.approx((0.5, 0.05, 0.95))


def test_no_hit_gives_a_bound_on_the_rate():
    # From a flat prior, the chance that the rate is over p after n misses is (1 - p) ** (n + 1).
    for prior in ({}, {"weights": [1, 1]}):
        bound = rate(0, 467, prior=prior).steps[-1].interval.upper
        assert bound == pytest.approx(1 - 0.05 ** (1 / 468), rel=1e-3)


@settings(max_examples=20)
@given(st.floats(1, 50), st.floats(1, 50), st.integers(1, 20), st.integers(0, 100))
def test_a_betas_predictions_are_the_binomials_averaged_over_the_rate(alpha, beta, k, more):
    prior, packs = Beta(alpha, beta), k + more
    rates = stats.beta.ppf((np.arange(4000) + 0.5) / 4000, alpha, beta)
    hits = stats.binom(packs, rates)
    assert prior.marginal_likelihood(k, packs) == pytest.approx(hits.pmf(k).mean(), abs=5e-4)
    assert prior.chance_of(k, packs) == pytest.approx(hits.sf(k - 1).mean(), abs=5e-4)


@settings(max_examples=15)
@given(st.floats(0, 1), st.sampled_from([1, 10, 500, 100_000]))
def test_a_table_that_is_a_beta_gives_the_betas_answers(share, n):
    hits = int(share * n)
    table, beta = (rate(hits, n, prior=p) for p in ({"weights": {0: 0, 1: 7}}, {"alpha": 2}))
    found, expected = table.steps[-1], beta.steps[-1]
    assert found.interval == pytest.approx(expected.interval, abs=expected.interval.width / 500)
    assert found.marginal_likelihood == pytest.approx(expected.marginal_likelihood, rel=1e-3)
    assert table.packs_to_buy[1] == pytest.approx(beta.packs_to_buy[1], rel=0.01)


def test_a_posterior_pressed_against_the_tables_edge():
    found = rate(500, 1000, prior={"weights": {0: 1, 0.3: 1}}).steps[-1].interval
    whole = stats.beta(501, 501)
    assert found[1:] == pytest.approx(whole.ppf(whole.cdf(0.3) * np.array([0.05, 0.95])), abs=2e-5)


def test_which_packs_count(intake):
    content = (
        "net_weight,Angel,campaign,broken / 29,1,0,Yes / 29,1.0,1,no / 29,,0,NA"
        " / 29,0,,FALSE / 29,2,0,x"
    )
    config = (
        "rates: /   silver: {column: angel, equals: 1, unless: {campaign: 1}}"
        " /   broken: {column: broken, equals: yes} /   demo: {column: absent, optional: true}"
    )
    outcomes = {name: hits.tolist() for name, hits in intake(content, config)[1].outcomes.items()}
    assert outcomes == {"silver": [True, False, False], "broken": [True, False, False, True]}


def test_a_cell_that_is_neither_yes_nor_no(refusal):
    message = refusal("net_weight,broken / 29,yes / 29,maybe", "rates: {b: {column: broken}}")
    assert "a.csv, line 3: broken: 'maybe' is neither yes nor no" in message
