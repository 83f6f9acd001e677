"""The normal model by all three methods, against values found in other ways."""

import io
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from independent_packs import coverage
from scipy import integrate, stats
from support import CONFIG, ROOT, model_of, with_moments

import chocobayes
from chocobayes.models.normal import Normal
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.questions.subsets.fits import fit_model

TABLE = ROOT / "tests/models/exact_posterior.csv"


def test_the_reference_table_is_what_its_script_makes():
    made = subprocess.check_output([sys.executable, ROOT / "tools/exact_posterior.py"], text=True)
    pd.testing.assert_frame_equal(
        pd.read_csv(io.StringIO(made)), pd.read_csv(TABLE), rtol=0, atol=2e-5
    )


def test_exact_and_emcee_match_the_reference_table():
    table = pd.read_csv(TABLE)
    for row in table.itertuples():
        model = model_of(Normal, with_moments(row.n, row.sample_mean, row.mle_sd), step=0.001)
        fit = fit_model(model, CONFIG).fit
        expected = pytest.approx(
            (row.posterior_mean, row.q05, row.q95), abs=(row.q95 - row.q05) / 1000
        )
        assert fit.estimates["exact"][row.parameter] == expected
        assert fit.log_evidence == pytest.approx(row.log_evidence, abs=1e-3)
        _, lower, upper = fit.estimates["emcee"][row.parameter]
        assert row.q04 < lower < row.q06 and row.q94 < upper < row.q96
        assert fit.converged and fit.worst.meet(10_000, 1.01)


def test_a_flat_prior_gives_students_t_and_an_inverse_chi():
    n, mean, sd = 12, 29.5, 0.3
    exact = model_of(Normal, with_moments(n, mean, sd), label=None).exact()
    expected = stats.t.interval(0.9, n - 2, mean, sd / np.sqrt(n - 2))
    assert exact.interval("mean", 0.9)[1:] == pytest.approx(expected, abs=1e-6)
    expected = sd * np.sqrt(n / stats.chi2.ppf([0.95, 0.05], n - 2))
    assert exact.interval("sd", 0.9)[1:] == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("weights", [[29.117], [29.117, 29.703], [29.117, 29.703, 29.342]])
def test_the_funnels_evidence_by_a_multivariate_normal(weights):
    def likelihood(sd):
        n = len(weights)
        return stats.multivariate_normal.pdf(weights, [28] * n, sd**2 * np.eye(n) + 100)

    evidence = integrate.quad(likelihood, 0.005, 100, points=[0.2, 1, 10])[0] / 100
    posterior = fit_model(model_of(Normal, weights), CONFIG)
    assert posterior.fit.log_evidence == pytest.approx(np.log(evidence), abs=1e-3)
    assert posterior.chains.log_evidence == pytest.approx(np.log(evidence), abs=0.02)
    assert posterior.fit.converged and posterior.fit.agrees


@pytest.mark.parametrize(
    ("weights", "mean", "sd"),
    [
        ([29] * 5, (28.609, 29.390), (0.013, 0.613)),
        ([29] * 20, (28.654, 29.345), (0.007, 0.234)),
        ([28] * 5 + [29] * 20 + [30] * 5, (28.813, 29.187), (0.411, 0.712)),
    ],
)
def test_whole_gram_readings_match_a_dense_grid(weights, mean, sd):
    fit = fit_model(model_of(Normal, weights), CONFIG).fit
    # The grid's values are good to about 0.002, and are rounded to 0.001.
    assert fit.estimates["exact"]["mean"][1:] == pytest.approx(mean, abs=0.0025)
    assert fit.estimates["exact"]["sd"][1:] == pytest.approx(sd, abs=0.0025)
    assert fit.converged and fit.agrees


@pytest.mark.parametrize("sd", [0.0003, 0.003, 0.03])
def test_packs_far_from_their_label_have_both_peaks_sampled(sd):
    fit = fit_model(model_of(Normal, with_moments(3, 84, sd)), CONFIG).fit
    assert fit.converged and fit.agrees


def test_a_coarse_scale_does_not_inflate_the_sd():
    weights = np.random.default_rng(1).normal(29.3, 0.5, 200_000).round()
    assert weights.std() > 0.57
    assert model_of(Normal, weights).exact().interval("sd", 0.9) == pytest.approx(
        [0.5] * 3, abs=0.006
    )


@pytest.mark.parametrize(("n", "step"), [(1, 1e-9), (3, 1e-9), (5, 50.0)])
def test_intervals_cover_truth_drawn_from_the_prior(n, step):
    expected = pytest.approx([0.9, 0.9], abs=3 * np.sqrt(0.09 / 150))
    assert coverage(Normal, n, step, 150, quickly=True) == expected


def test_maximum_likelihood_intervals_are_the_classical_ones():
    weights = with_moments(8, 29.5, 0.3)
    result = model_of(Normal, weights).maximum_likelihood(0.9)
    assert result["mean"][1:] == pytest.approx(
        stats.ttest_1samp(weights, 0).confidence_interval(0.9)
    )
    assert result["sd"] == pytest.approx([0.3, *0.3 * np.sqrt(8 / stats.chi2.ppf([0.95, 0.05], 7))])
    assert np.isnan(model_of(Normal, [29.3]).maximum_likelihood(0.9)["mean"][1:]).all()


@settings(max_examples=30)
@given(st.lists(st.integers(2700, 3100), min_size=1, max_size=40), st.sampled_from([1, 10, 100]))
def test_any_readings_converge_and_scale_with_the_label(hundredths, step):
    weights = (np.array(hundredths) / step).round() * step / 100
    fit = fit_model(model_of(Normal, weights, step=step / 100), CONFIG).fit
    assert fit.converged and fit.agrees
    large = model_of(Normal, 1000 * weights, 28_000, step=10 * step).exact()
    for name, interval in fit.best.items():
        assert np.array(large.interval(name, 0.9)) / 1000 == pytest.approx(interval, rel=1e-6)


def test_a_large_offset_costs_no_precision():
    weights = with_moments(30, 29.5, 0.3).round(3)
    near, far = (chocobayes.sample(weights + offset) for offset in (0, 1e9))
    assert np.quantile(far["mean"] - 1e9, [0.05, 0.95]) == pytest.approx(
        np.quantile(near["mean"], [0.05, 0.95]), abs=0.004
    )
    assert far["sd"].mean() == pytest.approx(near["sd"].mean(), rel=0.01)


def test_an_sd_pressed_against_its_bound_is_a_truncated_inverse_chi():
    n, sd = 100, 130.0
    model = Normal(Readings(with_moments(n, 500, sd), 0.001), Prior(500, np.inf, 100))
    fit = fit_model(model, CONFIG).fit
    chi2 = stats.chi2(n - 2)
    expected = sd * np.sqrt(n / chi2.isf(np.array([0.05, 0.95]) * chi2.sf(n * (sd / 100) ** 2)))
    assert fit.estimates["exact"]["sd"][1:] == pytest.approx(expected, abs=1e-4)
    assert fit.converged and fit.agrees


@settings(max_examples=40)
@given(st.lists(st.integers(20, 40), min_size=2, max_size=12), st.floats(0, 60), st.floats(-8, 20))
def test_a_coarse_likelihood_is_that_of_its_cells_however_far_out(weights, mean, log_sd):
    model = model_of(Normal, weights, step=1.0)
    assume(model.readings.coarse)
    at = {"mean": np.array(mean), "sd": np.exp(log_sd)}
    one_by_one = Normal.log_cell_density(np.array(weights), np.array(1.0), at).sum()
    assert model.log_likelihood(at) == pytest.approx(one_by_one, rel=1e-8, abs=1e-8)


def test_sample_assumes_no_label():
    weights = [101.2, 100.4, 102.0, 101.1, 100.8]
    expected = stats.t.ppf([0.05, 0.5, 0.95], 3, np.mean(weights), np.std(weights) / 3**0.5)
    found = np.quantile(chocobayes.sample(weights)["mean"], [0.05, 0.5, 0.95])
    assert found == pytest.approx(expected, abs=0.04)


def test_sample_is_seeded_and_shaped():
    first, again, other = (chocobayes.sample([29.3, 29.5, 29.2], seed=s) for s in (1, 1, 2))
    assert first["mean"].ndim == 3 and first["mean"].shape == first["sd"].shape
    assert np.array_equal(first["mean"], again["mean"]) and not np.array_equal(
        first["sd"], other["sd"]
    )


@pytest.mark.parametrize(
    "arguments", [([],), ([29, np.nan],), ([29], -1), ([29], 28, "t"), ([29], 28, "skewed")]
)
def test_sample_refuses_bad_arguments(arguments):
    with pytest.raises(ValueError, match=r"must be|needs"):
        chocobayes.sample(*arguments)
