"""How numbers and intervals are written for people."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chocobayes.inference.interval import Interval
from chocobayes.present import wording


@given(st.floats(0, 1))
def test_no_probability_is_printed_as_certain(probability):
    assert 0 < float(re.search(r"[\d.]+", wording.chance(probability))[0]) < 100


def test_one_per_cent_reads_the_same_from_either_side():
    assert {wording.chance(p) for p in (0.0096, 0.01, 0.0104)} == {"1%"}


def test_what_rounds_to_zero_has_no_sign():
    assert [wording.number(x, 1, "+") for x in (-0.04, 0.04, 0.06)] == ["0.0", "0.0", "+0.1"]


@pytest.mark.parametrize(
    ("lower", "upper", "text"),
    [
        (29.39341, 29.56371, "29.39 to 29.56 g"),
        (14.39, 41.98, "14 to 42 g"),
        (29393.41, 29563.71, "29,390 to 29,560 g"),
        (0.0071, 0.234, "0.01 to 0.23 g"),
        (-1.3, -0.02, "−1.30 to −0.02 g"),
        (-0.001, 1.3, "0.0 to 1.3 g"),
    ],
)
def test_digits_follow_the_intervals_width(lower, upper, text):
    assert wording.span(Interval(0, lower, upper)) == text


def test_an_end_that_just_clears_the_label_shows_it_with_even_digits():
    assert wording.span(Interval(0, 100.006, 100.74), clear_of=100) == "100.01 to 100.74 g"


@given(st.floats(1e-9, 3), st.floats(0.01, 40), st.sampled_from([-1, 1]))
def test_a_printed_interval_clears_the_label_if_the_true_one_does(clearance, width, side):
    ends = sorted([100 + side * clearance, 100 + side * (clearance + width)])
    lower, upper = wording.span(Interval(0, *ends), clear_of=100)[:-2].split(" to ")
    assert len(lower.partition(".")[2]) == len(upper.partition(".")[2])
    assert min(side * (float(end) - 100) for end in (lower, upper)) > 0
    assert [float(lower), float(upper)] == pytest.approx(ends, abs=width / 9)


@given(st.floats(1, 500), st.floats(0.01, 50), st.floats(0.001, 20))
def test_a_step_adds_up_as_printed(before, rise, width):
    old, new, gap = (float(text[:-2]) for text in wording.step(before, before + rise, width))
    assert gap == pytest.approx(new - old) and gap > 0
