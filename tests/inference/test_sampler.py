"""The sampler on posteriors of any kind, and the work that emcee and ArviZ do in it."""

import io
from dataclasses import replace

import emcee
import h5netcdf
import numpy as np
import pytest
from arviz_stats.base import array_stats
from independent_packs import fit_awkward
from scipy import signal, stats
from support import CONFIG, model_of, product_of, table_of, with_moments

from chocobayes.config.keys import AnalysisConfig, SamplerConfig
from chocobayes.inference.diagnostics import Diagnostics, diagnose
from chocobayes.inference.ensembles import Ensembles
from chocobayes.inference.exact import Exact
from chocobayes.inference.posterior import LogPosterior
from chocobayes.inference.sampler import run
from chocobayes.models.normal import Normal
from chocobayes.models.skewed import Skewed
from chocobayes.questions.analysis import analyse
from chocobayes.questions.level.shape import choose
from chocobayes.questions.subsets.fits import fit_model


def by_arviz(chains):
    return pytest.approx(
        [
            float(array_stats.ess(chains, method="bulk")),
            float(array_stats.ess(chains, method="tail", prob=(0.05, 0.95))),
            float(array_stats.rhat(chains)),
        ],
        rel=1e-9,
    )


def autocorrelated(correlation, shape, seed=0):
    noise = np.random.default_rng(seed).normal(size=(shape[0], shape[1] * shape[2]))
    return signal.lfilter([1], [1, -correlation], noise).reshape(shape)


class Plane(LogPosterior):
    name, reported, packs = "plane", ("x", "y"), 1

    def __init__(self, log_density):
        self.log_density = log_density

    def parameters(self, coordinates):
        return {"x": coordinates[..., 0], "y": coordinates[..., 1]}

    def log_posterior(self, coordinates):
        return self.log_density(**self.parameters(coordinates))

    def start(self):
        return np.zeros(2), 4 * np.eye(2)


def test_the_reported_diagnostics_are_arvizs_on_the_saved_file():
    weights = np.random.default_rng(0).normal(29.3, 0.4, 12).round(1)
    analysis = analyse(product_of(weights), AnalysisConfig(subset_sizes=[100]))
    reported = analysis.subsets.normal_fits[-1].diagnostics
    with h5netcdf.File(io.BytesIO(analysis.draws["posterior"]())) as file:
        for name, values in reported.items():
            assert file["posterior"][name].dimensions == ("chain", "draw")
            assert list(values) == by_arviz(file["posterior"][name][...])
    row = table_of("estimates", analysis).query("method == 'emcee'").iloc[0]
    assert list(row[["ess", "ess_tail", "r_hat"]]) == pytest.approx(reported["mean"], rel=1e-4)


def test_diagnostics_see_autocorrelation_and_a_stray_ensemble():
    draws = autocorrelated(0.6, (4, 50, 400))
    ess, _, r_hat = diagnose(draws)
    assert ess == pytest.approx(draws.size * (1 - 0.6) / (1 + 0.6), rel=0.1) and r_hat < 1.002
    assert diagnose(draws + np.array([0, 0, 0, 0.6])[:, None, None]).r_hat > 1.01
    assert diagnose(draws * np.array([1, 1, 1, 2])[:, None, None]).r_hat > 1.01


def test_the_ess_is_what_the_scatter_of_the_walkers_shows():
    chains = run(model_of(Normal, with_moments(30, 29.5, 0.3)), SamplerConfig(ess=60_000), 1)
    means = chains.draws["mean"]
    # The walkers move independently, so each one's average is a replicate of a short run.
    shown = means.shape[0] * means.shape[1] * means.var() / means.mean(axis=-1).var()
    assert chains.diagnostics["mean"].ess == pytest.approx(shown, rel=0.1)
    assert all(min(d.ess, d.ess_tail) >= 60_000 for d in chains.diagnostics.values())


@pytest.mark.parametrize(
    "values",
    [(99, 100, 1), (100, 99, 1), (100, 100, 1.02), *np.where(np.eye(3), np.nan, [100, 100, 1])],
)
def test_each_diagnostic_must_be_met_and_nan_meets_none(values):
    assert Diagnostics(100, 100, 1).meet(100, 1.01) and not Diagnostics(*values).meet(100, 1.01)


@pytest.mark.parametrize("odd", [np.nan, np.inf])
def test_draws_that_are_not_numbers_have_no_diagnostics(odd):
    draws = autocorrelated(0, (4, 10, 10))
    draws[1, 2, 3] = odd
    assert np.isnan(diagnose(draws)).all() and np.isnan(diagnose(np.ones((4, 10, 10)))).all()


def test_a_posterior_that_is_nan_does_not_converge():
    chains = run(Plane(lambda x, y: x * np.nan), SamplerConfig(ess=100, r_hat=2, max_steps=32), 1)
    assert not chains.converged and np.isnan(chains.log_evidence)


def test_nan_neither_agrees_nor_is_strong_evidence(monkeypatch):
    weights = 28 + stats.expon.ppf((np.arange(100) + 0.5) / 100)
    normal, skewed = (fit_model(model_of(kind, weights), CONFIG) for kind in (Normal, Skewed))
    assert choose(normal, skewed) == "skewed"
    unknown = replace(skewed, chains=replace(skewed.chains, log_evidence=np.nan))
    assert choose(normal, unknown) == "normal"
    monkeypatch.setattr(Exact, "quantile", lambda *_: 1.0)
    monkeypatch.setattr(Exact, "cdf", lambda *_: np.nan)
    posterior = fit_model(normal.model, CONFIG)
    assert not (posterior.fit.agrees or posterior.fit.converged or posterior.chains.converged)


def test_a_fit_that_runs_out_of_effort_is_not_converged():
    config = AnalysisConfig(sampler={"ess": 10**7, "max_steps": 50})
    posterior = fit_model(model_of(Normal, [29.3, 29.5]), config)
    assert not posterior.fit.converged
    assert posterior.chains.draws["mean"].shape[-1] <= 50


def test_a_bent_ridge():
    bent = Plane(lambda x, y: stats.norm.logpdf(x) + stats.norm.logpdf(y, x * x / 2, 0.1))
    chains = run(bent, CONFIG.sampler, 1)
    assert chains.converged and chains.log_evidence == pytest.approx(0, abs=0.02)
    assert (np.abs(chains.draws["x"]) > 1.645).mean() == pytest.approx(0.1, abs=0.01)


def test_two_peaks_get_their_shares():
    def log_density(x, y):
        peaks = stats.norm.logpdf(x, [[-3], [3]], 0.15) + np.log([[0.3], [0.7]])
        return np.logaddexp(*peaks) + stats.norm.logpdf(y)

    chains = run(Plane(log_density), CONFIG.sampler, 1)
    assert chains.converged and chains.log_evidence == pytest.approx(0, abs=0.02)
    assert (chains.draws["x"] < 0).mean() == pytest.approx(0.3, abs=0.015)


@pytest.mark.parametrize(
    "case",
    [
        ("one thousandfold", 12, 0.01),
        ("one tenfold", 100, 1.0),
        ("one half empty", 1000, 1.0),
        ("far from the label", 20, 0.01),
        ("wider than the prior", 100, 0.01),
        ("tight own prior", 1000, 0.1),
    ],
)
def test_awkward_packs_converge(case):
    normal, skewed = fit_awkward(*case)
    assert normal.converged and skewed.converged
    # The skewed model holds the normal, so far less evidence would mean a peak was missed.
    assert skewed.log_evidence > normal.log_evidence - 9


def test_emcee_decides_which_proposals_are_taken(monkeypatch):
    def reject_all(_move, state, *_):
        return state

    monkeypatch.setattr(emcee.moves.Move, "update", reject_all)
    chains = run(model_of(Normal, [29.3, 29.5, 29.2]), SamplerConfig(max_steps=32), 1)
    assert not np.ptp(chains.draws["mean"], axis=-1).any() and not chains.converged


def test_emcee_evaluates_the_posterior(monkeypatch):
    def moved_by_one(_sampler, points):
        return stats.norm.logpdf(points, 1).sum(axis=-1), None

    monkeypatch.setattr(emcee.EnsembleSampler, "compute_log_prob", moved_by_one)
    monkeypatch.setattr(Ensembles, "log_evidence", lambda _: 0.0)
    chains = run(Plane(lambda x, y: -(x * x + y * y) / 2), CONFIG.sampler, 1)
    assert chains.draws["x"].mean() == pytest.approx(1, abs=0.04)


@pytest.mark.parametrize("kind", [Normal, Skewed])
def test_emcees_stock_move_reaches_the_same_posterior(kind):
    rng = np.random.default_rng(0)
    model = model_of(kind, 28.5 + rng.lognormal(-0.5, 0.5, 20))
    points = rng.multivariate_normal(*model.start(), 400)
    stretch = emcee.EnsembleSampler(*points.shape, model.log_posterior, vectorize=True)
    stretch.run_mcmc(emcee.State(points, random_state=np.random.RandomState(0).get_state()), 1000)
    theirs = model.parameters(stretch.get_chain(discard=200))
    for name, ours in run(model, CONFIG.sampler, 1).draws.items():
        below = [(theirs[name] < end).mean() for end in np.quantile(ours, [0.05, 0.5, 0.95])]
        # Each side has an ESS of 4,000 or more, so these are over three standard errors.
        assert (np.abs(np.subtract(below, [0.05, 0.5, 0.95])) < [0.015, 0.035, 0.015]).all()


def test_numpys_global_generator_has_no_bearing():
    model, runs = model_of(Normal, [29.3, 29.5]), []
    for seed in (1, 2):
        np.random.seed(seed)
        runs.append(run(model, CONFIG.sampler, 1).draws["sd"])
    assert np.array_equal(*runs)


@pytest.mark.parametrize("ess", [100, 2000, 10_000])
@pytest.mark.parametrize("n", [1, 3, 30])
def test_a_fit_draws_little_more_than_the_ess_needs(n, ess):
    config = AnalysisConfig(sampler={"ess": ess})
    posterior = fit_model(model_of(Normal, with_moments(n, 29.5, 0.3)), config)
    assert posterior.fit.converged and posterior.fit.agrees
    assert ess <= posterior.chains.draws["mean"].size <= 2 * max(ess, 2500)
