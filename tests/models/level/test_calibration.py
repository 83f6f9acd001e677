"""A quick part of benchmarks/calibrate_answers.py, with fewer particles and fewer series."""

import numpy as np
import pytest
from lot_designs import Design, interval_score, level_of
from scipy import stats

from chocobayes.models.level import filtering, fit, posterior
from chocobayes.models.level.changes import CLEAR

SERIES = 80  # so a coverage of 90% has a standard error of 3.4 points


@pytest.fixture(autouse=True)
def fewer_draws(monkeypatch):
    monkeypatch.setattr(filtering, "PARTICLES", 300)
    monkeypatch.setattr(posterior, "FEWEST_DRAWS", 1000)
    monkeypatch.setattr(fit, "JOINT_DRAWS", 200)


def fitted(design):
    """Return the series, their fits, how often the level is covered, and the mean score."""
    series = design.series(SERIES)
    levels, truths = [level_of(one.product) for one in series], [one.level for one in series]
    _, lower, upper = np.transpose([level.mean for level in levels])
    covered = np.mean((lower < truths) & (truths < upper))
    return series, levels, covered, interval_score(lower, upper, truths).mean()


@pytest.mark.parametrize(
    "design", [Design(6, 5, 0.5), Design(12, 5, 0.5, pack_noise="gamma"), Design(8, 5)], ids=str
)
def test_steady_lots_are_covered_and_seldom_said_to_move(design):
    _, levels, covered, _ = fitted(design)
    assert covered >= 0.85 and np.mean([level.p_changed > CLEAR for level in levels]) <= 0.1


@pytest.mark.parametrize(
    ("design", "least"),
    [(Design(30, 5, 0.2, step=2, lots_after=10), 0.85), (Design(30, 5, 0.2, drift=2), 0.78)],
    ids=str,
)
def test_a_fall_of_two_sds_is_covered_and_found_and_beats_the_last_five_lots(design, least):
    series, levels, covered, score = fitted(design)
    assert covered >= least and np.mean([level.trend == "falling" for level in levels]) >= 0.85
    last = np.array([one.product.weights.reshape(30, 5)[-5:].mean(axis=1) for one in series])
    peer = stats.t.interval(0.9, 4, last.mean(axis=1), stats.sem(last, axis=1))
    assert score <= 1.15 * interval_score(*peer, series[0].level).mean()
