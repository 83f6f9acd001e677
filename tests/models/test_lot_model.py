"""The model with lots, against dense linear algebra on single packs and against known truth."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lot_designs import Design
from scipy import stats
from support import CONFIG, answer_of, in_lots, reference

import chocobayes
from chocobayes.config.keys import AnalysisConfig, OwnPrior, SamplerConfig
from chocobayes.inference.sampler import run
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.lot_series import LotSeries
from chocobayes.models.lots import Lots
from chocobayes.questions.level.series import fit_level

PATTERNS = [(0, 0, 0.5), (1, 0, 0.38), (1, 0.6, 0.09), (1, 0.9, 0.03)]  # as in docs/methods.md


def by_quadrature(weights, lots, change, own):
    """Grid cells with their probability, the mean's centre and sd there, and the packs' sd."""
    n, apart, cells = len(weights), np.abs(lots[:, None] - lots), []
    log_sds = np.linspace(-3.5, 2.5, 240)
    sds, before = np.exp(log_sds), (lots < change).astype(float)
    for differ, correlation, chance in PATTERNS:
        chance *= 4 if change and correlation else 1
        for share in differ * (np.arange(100) + 0.5) / 100:
            matrix = share * correlation**apart + (1 - share) * np.eye(n)
            matrix += 25**2 * np.outer(before, before)
            inverse = np.linalg.inv(matrix)
            centre = inverse.sum(0) @ weights / inverse.sum()
            variance = sds**2 / inverse.sum()
            log_mass = (
                np.log(chance)
                + stats.t.logpdf(log_sds, 10, np.log(0.025 * np.median(weights)), 1.1)
                - (np.linalg.slogdet(matrix)[1] + np.log(inverse.sum())) / 2
                - (n - 1) * log_sds
                - (weights - centre) @ inverse @ (weights - centre) / (2 * sds**2)
            )
            centres = np.full(len(sds), centre)
            if own.mean:
                log_mass += stats.norm.logpdf(centre, own.mean, np.sqrt(variance + own.mean_sd**2))
                centres += (own.mean - centre) * variance / (variance + own.mean_sd**2)
                variance = 1 / (1 / variance + own.mean_sd**-2)
            cells.append([np.exp(log_mass), centres, np.sqrt(variance), sds * np.sqrt(1 - share)])
    mass, *rest = np.concatenate(cells, axis=1)
    return mass / mass.sum(), *rest


@pytest.mark.parametrize(
    ("sizes", "courses", "own"),
    [
        ([1, 1], {(): 1}, OwnPrior()),
        ([5] * 6, {(): 1}, OwnPrior()),
        ([1, 7, 2, 2, 9, 1, 3], {(): 1}, OwnPrior(mean=29.8, mean_sd=0.2)),
        ([3, 1, 4, 2, 2, 5, 1, 3], {(): 0.5, (3,): 0.2, (6,): 0.3}, OwnPrior()),
    ],
)
def test_emcee_agrees_with_quadrature(sizes, courses, own):
    rng, lots = np.random.default_rng(len(sizes)), np.arange(len(sizes)).repeat(sizes)
    weights = 29.3 + rng.normal(0, 0.4, len(sizes))[lots] + rng.normal(0, 0.3, len(lots))
    prior = AnswerPrior.of_product(in_lots([weights], prior=own), CONFIG.priors)
    series = LotSeries.of(weights, lots, np.arange(len(sizes) + 1), 1e-12)
    chains = run(Lots(series, courses, prior), SamplerConfig(ess=100_000), 1)
    means, sds = (np.quantile(chains.draws[k], [0.05, 0.5, 0.95]) for k in ("mean", "pack_sd"))
    below = np.zeros((2, 3))
    for course, chance in courses.items():
        mass, centres, scales, pack_sds = by_quadrature(weights, lots, sum(course), own)
        below[0] += chance * stats.norm.cdf(means[:, None], centres, scales) @ mass
        # Each cell is spread over its width in log sd.
        below[1] += chance * (np.log(sds[:, None] / pack_sds) * 239 / 6 + 0.5).clip(0, 1) @ mass
    assert chains.converged
    assert below == pytest.approx(np.array(2 * [[0.05, 0.5, 0.95]]), abs=0.006)


def test_a_large_log_gives_back_its_spreads():
    product = Design(3000, 20, 0.3, correlation=0.6).simulate(np.random.default_rng(0))[0]
    level = fit_level(product, AnswerPrior.of_product(product, CONFIG.priors), CONFIG)
    assert level.chains.converged and not level.history.changes
    found = [np.median(level.draws[name]) for name in ("lot_sd", "pack_sd", "correlation")]
    assert found == pytest.approx([0.5 * 0.3**0.5, 0.5 * 0.7**0.5, 0.6], rel=0.05)


@pytest.mark.parametrize(
    "design", [Design(6, 5, 0.5), Design(12, 5, 0.5, pack_noise="gamma"), Design(8, 5)], ids=str
)
def test_intervals_cover_and_steady_lots_are_no_change(design, monkeypatch):
    """A part of benchmarks/calibrate_answers.py, with fewer draws of fewer series."""
    for name, value in {"walkers": 48, "refits": 0, "steps": 10}.items():
        monkeypatch.setattr(Lots, name, value)
    config, rng = AnalysisConfig(sampler={"ess": 100, "r_hat": 2}), np.random.default_rng(0)
    covered, changed, series = 0, 0, 150
    for _ in range(series):
        product, mean, _ = design.simulate(rng)
        level = fit_level(product, AnswerPrior.of_product(product, config.priors), config)
        covered += 0.05 < np.mean(level.chains.draws["mean"] < mean) < 0.95
        changed += bool(level.history.changes)
    assert covered / series >= 0.85 and changed / series <= 0.05


@settings(max_examples=6)
@given(st.integers(0, 10**6), st.sampled_from([1e-2, 1e3]))
def test_shuffling_rows_of_one_day_or_changing_the_unit_changes_no_answer(seed, unit):
    rng = np.random.default_rng(seed)
    days = np.sort(rng.integers(0, 8, 24))
    sheet = pd.DataFrame(
        {
            "date": np.datetime64("2026-01-01") + days,
            "lot": [f"{day}{rng.choice(list('ab'))}" for day in days],
            "net_weight": rng.normal(29 + (days > 4) * rng.uniform(0, 2), 0.3),
            "label_weight": 28,
        }
    )
    shuffled = sheet.sample(frac=1, random_state=seed)
    shuffled[["net_weight", "label_weight"]] *= unit
    first, second = (
        chocobayes.analyse(rows, {"subset_sizes": [99]}).tables["summary"].iloc[0]
        for rows in (sheet, shuffled)
    )
    assert (first["packs_used"], first["lots"]) == (second["packs_used"], second["lots"])
    assert first["p_changed"] == pytest.approx(second["p_changed"], rel=1e-3)
    for column in ("mean_lower", "mean_upper"):
        assert first[column] == pytest.approx(second[column] / unit, abs=0.002)


@pytest.mark.parametrize(
    ("name", "column", "lot"), [("dyestuff", "Yield", "Batch"), ("pastes", "strength", "batch")]
)
def test_textbook_batches_give_about_the_t_interval_on_their_means(name, column, lot):
    batches = [rows[column] for _, rows in pd.read_csv(reference(f"lots/{name}.csv")).groupby(lot)]
    means = np.mean(batches, axis=1)
    classical = np.ptp(stats.t.interval(0.9, len(means) - 1, scale=stats.sem(means)))
    answer = answer_of(in_lots(batches, dated=False, label=None))
    print(f"{name}: {answer.mean.width / classical:.2f} times the t interval")
    assert 0.8 <= answer.mean.width / classical <= 1.6
    assert answer.mean.estimate == pytest.approx(means.mean(), abs=0.05 * classical)
