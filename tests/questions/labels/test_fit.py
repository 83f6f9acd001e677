"""Which labels replaced others, and by how much the contents moved."""

from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import norm
from sheets import with_normal_mean
from support import with_answers

from chocobayes.config.keys import Config
from chocobayes.questions.labels.fit import Sightings, fit_across, unit_price

MONTHS = 30 * np.arange(12)


def bar(label, times, clock="", family="bar"):
    """A product whose mean is normal, 1 g over its label with an sd of 0.3 g."""
    named = with_normal_mean(label + 1, 0.3, name=str(label), label=label, family=family)
    return with_answers(
        named, labels=Sightings(clock, np.array(times), np.full(len(times), label), None)
    )


def changes(*analyses, **config):
    return fit_across(SimpleNamespace(analyses=analyses, config=Config(**config)))


def steps(*analyses, **config):
    return [(int(change.old), int(change.new)) for change in changes(*analyses, **config)]


def test_the_fall_is_the_difference_of_two_independent_normals():
    [change] = changes(bar(48, MONTHS[7:]), bar(51, MONTHS[:4]))
    half_width = norm.ppf(0.95) * 0.3 * 2**0.5
    assert change.difference == pytest.approx((-3, -3 - half_width, -3 + half_width), abs=0.01)
    half_width = 100 * norm.ppf(0.95) * 0.3 / 52 * np.hypot(1, 49 / 52)  # by the delta method
    fall = -300 / 52
    assert change.per_cent == pytest.approx((fall, fall - half_width, fall + half_width), abs=0.03)


def test_each_label_replaces_the_one_before_it():
    early, middle, late = np.split(MONTHS, 3)
    assert steps(bar(45, late), bar(51, early), bar(48, middle)) == [(51, 48), (48, 45)]
    assert steps(bar(48, early), bar(51, late)) == [(48, 51)]
    assert steps(bar(51, early), bar(40, early), bar(38, late), bar(49, late)) == [
        (40, 38),
        (51, 49),
    ]
    assert steps(bar(51, early, family="other"), bar(48, late)) == []
    assert steps(bar(51, early), bar(48, late), find_changes=False) == []


def test_undated_rows_have_an_order_only_within_one_file():
    assert steps(bar(51, [2, 3, 4], "a.csv"), bar(48, [5, 6], "a.csv")) == [(51, 48)]
    assert steps(bar(51, [2, 4, 6], "a.csv"), bar(48, [3, 5, 7], "a.csv")) == []
    assert steps(bar(51, [2, 3, 4], "a.csv"), bar(48, [5, 6], "b.csv")) == []
    assert steps(bar(51, [2, 3, 4], None), bar(48, [55, 56], None)) == []


@pytest.mark.parametrize(
    ("label", "old", "new", "is_change"),
    [
        (90, [0], [400], True),
        (90, [0, 30, 60, 90, 150], [120, 180, 210, 240], True),  # old stock lingers
        (75, MONTHS[:6], MONTHS[6:], True),
        (90, [0], [0], False),
        (90, [0], [2], False),
        (90, MONTHS, MONTHS, False),
        (90, MONTHS, [165], False),
        (50, MONTHS[:6], MONTHS[6:], False),  # another size
        (200, MONTHS[:6], MONTHS[6:], False),
    ],
)
def test_a_change_takes_order_time_and_a_like_size(label, old, new, is_change):
    assert steps(bar(100, old), bar(label, new)) == [(100, label)] * is_change


@given(st.integers(3, 40), st.integers(1, 200))
def test_labels_that_keep_alternating_are_two_sizes(rounds, days):
    times = days * np.arange(2 * rounds)
    assert steps(bar(100, times[::2]), bar(90, times[1::2])) == []


def test_the_price_is_the_latest_but_for_one_special_offer():
    assert unit_price(np.array([1, 1, 1, 2, np.nan, 2, 0.5]), 50) == 4
    assert unit_price(np.full(3, np.nan), 50) is None
