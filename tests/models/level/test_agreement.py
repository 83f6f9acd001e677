"""The level model against other implementations of its equations, and against closed forms."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from level_reference import reference_posterior
from lot_designs import daily_lots, level_of
from products import bare_product
from scipy import stats
from scipy.special import softmax
from support import in_lots, reference

from chocobayes.config.keys import AnalysisConfig, OwnPrior
from chocobayes.models.level.dynamics import LEVEL, MOTIONS, SLOPE
from chocobayes.models.level.filtering import run_filter
from chocobayes.models.level.series import Series

POINTS = [0.5, 0.05, 0.95]


@pytest.mark.parametrize(
    ("sizes", "days", "path", "adjusted"),
    [
        ([4, 5], [0, 730], [0, -1.2], None),
        ([1, 7, 2, 2, 9, 1, 3], [0, 1, 2, 9, 10, 14, 60], 7 * [0], None),
        (6 * [4], range(6), [0, 0, 0, 0, -1.3, -1.3], None),
        (8 * [3], range(0, 56, 7), np.linspace(0, -1.2, 8), None),
        (6 * [3], range(6), [0, 0, 0, 0.8, 0.8, 0.8], 3),
    ],
    ids=["two years apart", "uneven", "a fresh dip", "a drift", "adjusted"],
)
def test_dense_importance_sampling_agrees(sizes, days, path, adjusted):
    rng, lots = np.random.default_rng(len(sizes)), np.arange(len(sizes)).repeat(sizes)
    weights = (29.3 + rng.normal(path, 0.1))[lots] + rng.uniform(-0.5, 0.5, len(lots))
    product = daily_lots(weights, lots, days=days, adjusted=lots == adjusted)
    level, exact = level_of(product), reference_posterior(product, 100_000, rng)
    assert exact.cdf(level.mean) == pytest.approx(POINTS, abs=0.02)
    for lot in (0, len(sizes) // 2):  # these rest on 2,000 draws, for an error of 0.011
        assert exact.cdf(level.path.level[:, lot], lot) == pytest.approx(POINTS, abs=0.04)
    pack_sds = exact.sd * np.sqrt(1 - exact.share)
    below = pack_sds < np.quantile(level.draws["pack_sd"], POINTS)[:, None]
    assert below @ exact.weights == pytest.approx(POINTS, abs=0.04)
    assert level.p_excursion == pytest.approx(exact.in_excursion @ exact.weights, abs=0.04)
    assert np.mean(level.draws["lot_sd"] > 0) == pytest.approx(
        (exact.share > 0) @ exact.weights, abs=0.04
    )


def test_with_no_events_statsmodels_filter_agrees():
    structural = pytest.importorskip("statsmodels.tsa.statespace.structural")
    rng = np.random.default_rng(0)
    table = rng.normal(29 - 0.02 * np.arange(25), 0.2)[:, None] + rng.uniform(-0.6, 0.6, (25, 4))
    series = Series.of(in_lots(table), 0.7, True)
    particles, means = run_filter(series, rng), table.mean(axis=1) - series.origin
    calm = np.flatnonzero(~particles.events(np.arange(len(particles.point))).any(axis=0))
    assert len(set(particles.motion[calm])) >= 4
    for i in calm:
        share, (_, drift, wander, correlation) = particles.share[i], MOTIONS[particles.motion[i]]
        model = structural.UnobservedComponents(means, "lldtrend", autoregressive=1)
        model.ssm.initialize_known(np.zeros(3), np.diag([1e7, (drift / 24) ** 2, share]))
        variances = [(1 - share) / 4, wander**2 / 24, share * (1 - correlation**2)]
        theirs = model.filter([*variances, correlation], return_ssm=True)
        mean, covariance = theirs.filtered_state[:2, -1], theirs.filtered_state_cov[0, 0, -1]
        assert particles.state.mean[[LEVEL, SLOPE], i] == pytest.approx(mean, abs=1e-6)
        assert particles.state.covariance[LEVEL, LEVEL, i] == pytest.approx(covariance, rel=1e-5)
        squares = np.sum(theirs.standardized_forecasts_error**2)
        squares += 4 * table.var(axis=1).sum() / (1 - share)
        assert particles.squares[i] == pytest.approx(squares, rel=1e-5)


@pytest.mark.parametrize("mass", [0.9, 0.999])
@pytest.mark.parametrize("n", [2, 5, 200])
def test_one_lot_agrees_with_quadrature_far_into_the_tails(n, mass):
    weights = np.random.default_rng(n).normal(29.3, 0.4, n)
    mean = level_of(bare_product("bar", 28, weights), AnalysisConfig(credible_mass=mass)).mean
    log_sds = np.linspace(-7, np.log(293), 4000)
    log_mass = stats.t.logpdf(log_sds, 10, np.log(0.025 * np.median(weights)), 1.1)
    masses = softmax(log_mass - (n - 1) * log_sds - n * weights.var() / (2 * np.exp(2 * log_sds)))
    errors = np.exp(log_sds) / n**0.5
    under = stats.norm.cdf(mean.lower, weights.mean(), errors) @ masses
    over = stats.norm.sf(mean.upper, weights.mean(), errors) @ masses
    assert [under, over] == pytest.approx(2 * [(1 - mass) / 2], abs=0.00015, rel=0.02)


def test_an_own_prior_is_combined_with_the_packs_by_precision():
    weights = np.random.default_rng(0).normal(29.3, 0.5, 400)
    error = stats.sem(weights)
    level = level_of(bare_product("bar", 28, weights, prior=OwnPrior(mean=29.4, mean_sd=error)))
    expected = stats.norm.ppf(POINTS, (weights.mean() + 29.4) / 2, error / 2**0.5)
    assert level.mean == pytest.approx(expected, abs=0.002)
    assert level.other_priors["flat"].estimate == pytest.approx(weights.mean(), abs=0.002)


def test_timestamps_within_lots_keep_each_lots_effect():
    """Splitting lots into occasions must not make their packs count as so many more lots."""
    rng, lots = np.random.default_rng(1), np.arange(6).repeat(12)
    plain = daily_lots(rng.normal(29, 0.5, 6)[lots] + rng.normal(0, 0.3, 72), lots)
    timed = replace(plain, dates=plain.dates + (np.arange(72) % 12).astype("m8[m]"))
    one, other = level_of(plain), level_of(timed)
    assert (len(one.path.dates), len(other.path.dates)) == (6, 72)
    assert other.mean == pytest.approx(one.mean, abs=0.15 * one.mean.width)


def test_each_lot_is_shrunk_toward_the_level_by_the_usual_formula():
    rng = np.random.default_rng(0)
    table = rng.normal(29, 0.3, (400, 1)) + rng.normal(0, 0.4, (400, 4))
    level, own = level_of(in_lots(table, dated=False)), table.mean(axis=1)
    noise = table.var(axis=1, ddof=1).mean() / 4
    pull = noise / own.var(ddof=1)
    assert level.lot_means == pytest.approx(own + pull * (own.mean() - own), abs=0.01)
    assert np.median(level.lot_errors) == pytest.approx(np.sqrt(noise * (1 - pull)), rel=0.03)


def test_a_shared_tare_adds_its_own_error():
    weights, empties = np.random.default_rng(0).normal(29, 0.01, 500), (4.0, 4.4, 4.1, 4.7, 4.3)
    level = level_of(bare_product("bar", 28, weights, empties=empties, tared=np.ones(500, bool)))
    expected = stats.t.interval(0.9, 4, 29, stats.sem(empties))
    assert level.mean[1:] == pytest.approx(expected, abs=0.01)


def test_whole_grams_give_the_exact_likelihoods_interval():
    weights = np.array(2 * [28.0] + 20 * [29.0])
    means, sds = np.linspace(28, 30, 801)[:, None], np.geomspace(0.01, 3, 400)
    edges = stats.norm.cdf(np.array([27.5, 28.5, 29.5])[:, None, None], means, sds)
    masses = np.diff(edges, axis=0) ** np.array([2, 20])[:, None, None]
    masses = masses.prod(axis=0) @ stats.t.pdf(np.log(sds), 10, np.log(0.025 * 29), 1.1)
    expected = np.interp(POINTS, masses.cumsum() / masses.sum(), means[:, 0])
    assert level_of(bare_product("bar", 28, weights)).mean == pytest.approx(expected, abs=0.04)


def test_the_wider_prior_widens_the_interval_of_a_few_packs_and_not_of_many():
    few = level_of(in_lots([[22.5, 24.6], [23.3, 23.1]], label=22))
    assert few.other_priors["narrower"].width < few.mean.width < few.other_priors["wider"].width
    many = level_of(in_lots(np.random.default_rng(0).normal(29, 0.4, (1, 300))))
    assert many.other_priors["wider"] == pytest.approx(many.mean, abs=0.001)


@pytest.mark.parametrize(
    ("name", "column", "lot"), [("dyestuff", "Yield", "Batch"), ("pastes", "strength", "batch")]
)
def test_textbook_batches_give_about_the_t_interval_on_their_means(name, column, lot):
    batches = [rows[column] for _, rows in pd.read_csv(reference(f"lots/{name}.csv")).groupby(lot)]
    means = np.mean(batches, axis=1)
    classical = np.ptp(stats.t.interval(0.9, len(means) - 1, scale=stats.sem(means)))
    mean = level_of(in_lots(np.array(batches, float), dated=False, label=None)).mean
    print(f"{name}: {mean.width / classical:.2f} times the t interval")
    assert 0.8 <= mean.width / classical <= 1.6
    assert mean.estimate == pytest.approx(means.mean(), abs=0.05 * classical)
