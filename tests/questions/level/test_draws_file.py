"""answer.nc holds the path, the packs and their replicates, as ArviZ expects them."""

import io

import h5netcdf
import numpy as np
import pytest
from awkward import PRODUCTS, analysed
from lot_designs import CONFIG, Design
from scipy import stats

from chocobayes.questions.analysis import analyse


def opened(analysis):
    return h5netcdf.File(io.BytesIO(analysis.draws["answer"]()))


def test_replicates_follow_a_drift_and_cover_the_packs():
    product = Design(30, 8, 0.2, drift=4).simulate(np.random.default_rng(0)).product
    analysis = analyse(product, CONFIG)
    with opened(analysis) as file:
        posterior, replicates = file["posterior"], file["posterior_predictive"]["weight"]
        assert replicates.dimensions == ("chain", "draw", "pack")
        assert posterior["level"][0, :, -1] == pytest.approx(posterior["mean"][0], abs=1e-4)
        assert np.median(posterior["mean"]) == pytest.approx(analysis.answer.mean[0], abs=0.02)
        assert "emcee" not in str(dict(posterior.attrs))
        observed, replicates = file["observed_data"]["weight"][:], replicates[0]
    assert (observed == product.weights).all()
    lower, upper = np.quantile(replicates, [0.05, 0.95], axis=0)
    assert 0.85 <= np.mean((lower < observed) & (observed < upper)) <= 0.95


def test_a_long_skewed_log_gives_a_small_file_with_the_same_skew():
    analysis, weights = analysed("a long log"), PRODUCTS["a long log"].weights
    assert len(analysis.draws["answer"]()) < 3e6
    with opened(analysis) as file:
        observed, replicates = file["observed_data"], file["posterior_predictive"]["weight"][0]
        assert (observed["weight"][:] == weights[observed["pack"][:] - 1]).all()
    assert stats.ks_2samp(replicates.ravel(), weights).statistic < 0.02
