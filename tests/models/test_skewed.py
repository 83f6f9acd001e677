"""The skewed model, against scipy's Johnson SU and against known truth."""

import numpy as np
import pytest
from independent_packs import coverage, johnson, shapes_from_the_prior
from scipy import stats
from support import CONFIG, model_of

import chocobayes
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.models.skewed import Skewed
from chocobayes.questions.subsets.fits import fit_model

BOXES = stats.johnsonsu(-0.8, 1.2, 29.2, 0.2)


def test_density_mean_and_sd_are_johnsons():
    model = model_of(Skewed, BOXES.rvs(20, 0))
    x = np.linspace(27, 33, 13)
    for point in np.random.default_rng(0).normal(size=(20, 4)):
        p = model.parameters(point)
        expected = johnson(p["mean"], p["sd"], p["skew"], p["tail"])
        assert Skewed.log_density(x, p) == pytest.approx(expected.logpdf(x), rel=1e-8)
        cells = np.exp(Skewed.log_cell_density(x, np.array(0.5), p)) * 0.5
        assert cells == pytest.approx(expected.cdf(x + 0.25) - expected.cdf(x - 0.25), abs=1e-10)


@pytest.mark.parametrize("sd_max", [100, 0.3])
def test_posterior_and_evidence_by_importance_sampling_with_scipy(sd_max):
    weights, rng, size = BOXES.rvs(12, 1), np.random.default_rng(0), 400_000
    means, log_sds = stats.t(3, weights.mean(), 0.12), stats.t(3, np.log(weights.std()), 0.6)
    mean, log_sd = means.rvs(size, rng), log_sds.rvs(size, rng).clip(-9, 9)
    sd = np.exp(log_sd)
    log_weight = (
        johnson(mean, sd, *shapes_from_the_prior(rng, size)).logpdf(weights[:, None]).sum(0)
    )
    log_weight += stats.norm.logpdf(mean, 28, 10) + stats.uniform.logpdf(sd, 0, sd_max) + log_sd
    weight = np.exp(log_weight - means.logpdf(mean) - log_sds.logpdf(log_sd))
    fit = fit_model(Skewed(Readings(weights, 1e-9), Prior(28, 10, sd_max)), CONFIG).fit
    assert fit.log_evidence == pytest.approx(np.log(weight.mean()), abs=0.05)
    for name, values in (("mean", mean), ("sd", sd)):
        below = [weight[values < end].sum() / weight.sum() for end in fit.best[name][1:]]
        assert below == pytest.approx([0.05, 0.95], abs=0.012)


def test_intervals_cover_truth_drawn_from_the_prior():
    expected = pytest.approx([0.9, 0.9], abs=3 * np.sqrt(0.09 / 150))
    assert coverage(Skewed, 10, 1e-9, 150, quickly=True) == expected


def test_mean_and_sd_are_stable_at_ten_packs():
    weights = BOXES.rvs(10, 2)
    runs = [chocobayes.sample(weights, 28, "skewed", seed=seed) for seed in range(6)]
    assert np.ptp([run["mean"].mean() for run in runs]) < 0.05 * weights.std()
    assert np.ptp(np.log([run["sd"].mean() for run in runs])) < 0.08


def test_maximum_likelihood_agrees_with_scipy():
    weights = BOXES.rvs(250, 3)
    expected = stats.johnsonsu(*stats.johnsonsu.fit(weights, -0.8, 1.2, loc=29.2, scale=0.2))
    mle = fit_model(model_of(Skewed, weights), CONFIG).fit.estimates["mle"]
    assert mle["mean"].estimate == pytest.approx(expected.mean(), abs=0.001)
    assert mle["sd"].estimate == pytest.approx(expected.std(), rel=0.01)


@pytest.mark.parametrize("n", [425, 200_000])
def test_condensed_readings_keep_the_likelihood(n):
    model = model_of(Skewed, weights := BOXES.rvs(n, 4))
    assert len(model.readings.cells.values) <= 256
    centre, covariance = model.start()
    p = model.parameters(np.random.default_rng(0).multivariate_normal(centre, covariance, 20))
    error = model.log_likelihood(p) - Skewed.log_density(weights[:, None], p).sum(0)
    assert np.abs(error).max() < 0.02


def test_rounding_does_not_inflate_the_sd():
    truth = stats.johnsonsu(-0.8, 1.5, 29, 0.8)
    weights = truth.rvs(100_000, 5).round()
    assert weights.std() > 1.05 * truth.std()
    assert chocobayes.sample(weights, 28, "skewed")["sd"].mean() == pytest.approx(
        truth.std(), rel=0.02
    )
