import numpy as np
import pytest
from chocobayes.answers.changes import find_history
from support import analysis_of

NOISE = {  # each with an sd of 1
    "normal": lambda rng, n: rng.normal(size=n),
    "skewed": lambda rng, n: rng.lognormal(0, 0.7, n) / 1.016,
}


def series(*levels):
    rng = np.random.default_rng(0)
    return np.concatenate([mean + 0.2 * NOISE["skewed"](rng, n) for mean, n in levels]).round(2)


@pytest.mark.parametrize("kind", NOISE)
def test_false_alarms_and_power_on_sixty_packs(kind):
    rng = np.random.default_rng(60)
    alarms, found = (
        np.mean(
            [
                find_history(NOISE[kind](rng, 60) - step * (np.arange(60) >= 30), 1e-6).since > 0
                for _ in range(2000)
            ]
        )
        for step in (0, 1)
    )
    print(f"{kind}: alarms {alarms:.1%}, found {found:.1%}")
    assert alarms <= 0.05 and found >= 0.8


@pytest.mark.parametrize(
    ("levels", "changes", "batches"),
    [
        ([(19, 3), (15, 3)], [3], []),
        ([(19, 40), (15, 2)], [40], []),
        ([(19, 40), (15, 10)], [40], []),
        ([(19, 30), (17, 30), (15, 30)], [30, 60], []),
        ([(19, 200), (15, 20), (19, 200)], [200, 220], []),
        ([(19, 30), (12, 5), (17, 30)], [30, 35], []),
        ([(19, 50), (17, 5), (19, 4)], [], [(50, 55)]),
        ([(19, 6), (15, 6), (19, 6)], [], [(6, 12)]),
    ],
)
def test_steps_and_batches(levels, changes, batches):
    history = find_history(series(*levels), 0.01)
    assert [after.start for _, after in history.changes] == changes
    assert [batch[:2] for batch in history.batches] == batches


@pytest.mark.parametrize("decimals", [0, 2])
def test_a_shrunken_bar_is_reported_at_its_new_weight(decimals):
    analysis = analysis_of(series((18.8, 20), (14.8, 20)).round(decimals), label=15)
    assert (analysis.n, analysis.answer.packs) == (40, 20)
    assert 14.5 < analysis.answer.mean.lower < analysis.answer.mean.upper < 15.5
    assert analysis.sample_mean == pytest.approx(17, abs=0.2)


def test_single_heavy_packs_raise_no_more_alarms():
    weights = np.random.default_rng(1).normal(19, 0.2, (1000, 60))
    weights[:, [30, 59]] += 5
    assert np.mean([bool(find_history(row, 0.01).changes) for row in weights]) <= 0.05


def test_the_search_can_be_turned_off():
    assert analysis_of(series((19, 5), (15, 5)), find_changes=False).answer.packs == 10


def test_a_sheet_sorted_by_weight_is_no_change():
    history = find_history(np.sort(series((19, 60))), 0.01)
    assert "sorted" in history.untested and not history.changes


def test_the_real_dip_is_a_light_batch(peanut_boxes):
    history = find_history(peanut_boxes, 0.001)
    assert not history.changes
    assert history.batches[-1][:2] == (416, 421)
