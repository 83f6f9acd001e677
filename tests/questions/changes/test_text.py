"""What is told of steps, drifts and passing spells, on simulated packs whose truth is known."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from legibility import assert_legible
from lot_designs import CONFIG, Design
from products import bare_product
from support import analysis_of, cautions_of, in_lots, product_of, with_answers

from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.level import fit_level
from chocobayes.questions.analysis import analyse
from chocobayes.questions.changes import text
from chocobayes.questions.figures import draw
from chocobayes.questions.level import cautions
from chocobayes.questions.level.movement import Movement
from chocobayes.questions.level.text import answers, headline


def series(*levels):
    """Skewed packs with an sd of 0.2 g."""
    rng = np.random.default_rng(0)
    return np.concatenate([mean + 0.2 * rng.lognormal(0, 0.7, n) for mean, n in levels]).round(2)


@pytest.mark.parametrize("decimals", [0, 2])
def test_a_shrunken_bar_is_reported_at_its_new_weight(decimals):
    a = analysis_of(series((18.7, 20), (14.7, 20)).round(decimals), label=15)
    assert a.answer.packs == 20 and 14.4 < a.answer.mean.lower < a.answer.mean.upper < 15.5
    told = (
        r"fell by (\S+) g at pack 21 \(2026-01-21\), from (\S+) g to (\S+) g. It now holds (\S+) g"
    )
    gap, before, after, now = map(float, re.search(told, headline(a)).groups())
    assert gap == pytest.approx(before - after) and after == now


def test_earlier_steps_and_spells_are_told_apart_from_the_headline():
    a = analysis_of(series((19, 30), (17, 30), (15, 20), (13.5, 4), (15, 20)), label=15)
    assert "pack 61" in headline(a) and "pack 31" not in headline(a)
    assert "pack 31" in text.earlier(a) and "From pack 81 (2026-03-22), 4 packs" in text.earlier(a)


@pytest.mark.parametrize(
    ("hours", "rate"),
    [(0.25, "0.4 g an hour"), (24, "0.1 g a day"), (168, "0.4 g a month"), (2200, "0.4 g a year")],
)
def test_a_drift_is_told_in_a_unit_of_time_that_suits_it(hours, rate):
    weights = 33 - 0.1 * np.arange(30)[:, None] + np.random.default_rng(0).normal(0, 0.1, (30, 4))
    times = np.arange(30).repeat(4) * np.timedelta64(int(60 * hours), "m")
    product = replace(in_lots(weights.round(2)), dates=np.datetime64("2026-01-01", "us") + times)
    assert f"falling by about {rate}" in headline(analyse(product, CONFIG)).replace(
        "0.10 g", "0.1 g"
    )


def test_best_before_dates_are_called_so():
    product = replace(product_of(series((19, 10), (15, 10)), 15), dates_are_best_before=True)
    a = analyse(product, CONFIG)
    assert "best-before date 2026-01-11" in headline(a)
    assert "best-before date" in assert_legible(draw("timeline", a, product))


@pytest.mark.parametrize("probability", [0.8, 0.99])
def test_only_a_sure_change_is_told_as_a_fact(probability):
    a = analysis_of([19.1, 18.9, 19.0] * 4 + [15.1, 14.9, 15.0] * 4, label=15)
    event = a.answer.movement.latest._replace(probability=probability)
    movement = replace(a.answer.movement, changes=[event], latest=event)
    a = with_answers(a, level=replace(a.answer, movement=movement))
    hedges = ["may have" in headline(a), "may have" in cautions.tag(a)]
    assert hedges == [probability < 0.9] * 2


def test_steady_products_are_seldom_told_to_have_moved():
    rng = np.random.default_rng(0)
    designs = [Design(20, 5, 0.3), Design(2, 5, 0.3), Design(30, 1, pack_noise="gamma")] * 10
    told = []
    for design in designs:
        product = design.simulate(rng).product
        level = fit_level(product, AnswerPrior.of_product(product, CONFIG.priors), CONFIG)
        told.append(Movement.of(level, product, 0.9).has_news)
    assert np.mean(told) <= 0.1


def test_undated_rows_say_that_their_order_was_taken_as_time():
    a = analyse(bare_product("bar", 15, series((19, 12), (15.2, 12))), CONFIG)
    assert "at pack 13," in headline(a) and "order of the rows was taken as time" in cautions_of(a)


def test_nothing_is_said_of_changes_that_could_not_be_looked_for():
    weights = series((19, 10), (15, 10))
    for a in (analyse(in_lots([weights]), CONFIG), analysis_of(weights, find_changes=False)):
        assert a.answer.movement.trend is None and "Changes" not in dict(answers(a))


@pytest.mark.parametrize(("label", "old", "new"), [(15, 30, 5), (19.5, 5, 30)])
def test_a_label_that_suited_one_level_is_not_queried(label, old, new):
    assert not analysis_of(series((19, old), (15, new)), label).answer.queries.label


def test_a_change_is_priced_on_each_side():
    product = product_of(series((19.75, 10), (15.75, 10)), 15)
    product = replace(product, prices=np.repeat([1.0, 1.2], 10))
    [prices] = analyse(product, CONFIG).changes
    assert prices == pytest.approx([100 / 20, 120 / 16], rel=0.01)


@settings(max_examples=12)
@given(
    st.lists(
        st.tuples(st.floats(15, 30), st.integers(1, 5), st.integers(1, 4)), min_size=1, max_size=4
    ),
    st.booleans(),
)
def test_any_history_can_be_told(parts, dated):
    rng = np.random.default_rng(0)
    table = [rng.normal(mean, 0.2, size) for mean, lots, size in parts for _ in range(lots)]
    a = analyse(in_lots(table, dated, lots_in_order=True), CONFIG)
    movement, told = a.answer.movement, " ".join([headline(a), *dict(answers(a)).values()])
    assert "nan" not in told and "{" not in told and a.answer.today.any()
    for event in movement.changes + movement.excursions:
        assert 0.5 < event.probability <= 1 and 0 < event.packs <= a.n - event.first_pack


def test_a_level_that_goes_up_and_down_is_given_no_direction():
    wave = 29.3 + np.cos(np.linspace(0, 4.5 * np.pi, 60))[:, None]
    a = analyse(in_lots(np.random.default_rng(0).normal(wave, 0.3, (60, 5)).round(2)), CONFIG)
    ends = re.search(r"has gone up and down between (\S+) g and (\S+) g", headline(a)).groups()
    assert list(map(float, ends)) == pytest.approx([28.3, 30.3], abs=0.3)
    assert not a.answer.movement.changes and "poorly" not in cautions_of(a)


def test_a_large_step_leads_the_headline_over_a_slight_drift():
    levels = 30 + 0.03 * np.arange(50) - 4 * (np.arange(50) >= 35)
    weights = np.random.default_rng(0).normal(levels[:, None], 0.2, (50, 5)).round(2)
    a = analyse(in_lots(weights), CONFIG)
    assert "fell by" in headline(a) and "at pack 176" in headline(a)
    assert "has been rising by about 0.03 g a day" in text.earlier(a)
