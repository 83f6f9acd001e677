"""Labels that replaced others."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from support import analysis_of, with_answers

from chocobayes.questions.labels.fit import _order_likelihood, chance_of_succession, find_label_cuts
from chocobayes.questions.labels.occasions import Occasions

MONTHS = 30 * np.arange(12)


@pytest.fixture(scope="module")
def bars():
    weights = {
        51: [51.0, 51.7, 51.1, 51.4],
        48: [48.6, 48.1, 48.2, 47.8, 48.3],
        45: [45.2, 45.5, 45.1],
        60: [29.3],
    }
    analyses = {label: analysis_of(w, label, f"bar ({label} g)") for label, w in weights.items()}

    def bar(label, days=(), lines=()):
        dates = np.datetime64("2025-01-01") + np.array(days, int)
        seen = Occasions(dates, "packs.csv", np.array(lines))
        return with_answers(replace(analyses[label], family="bar"), labels=seen)

    return bar


def test_a_cut_label_is_one_change_with_old_and_new_contents(bars):
    (cut,) = find_label_cuts([bars(48, MONTHS[7:]), bars(51, MONTHS[:4])])
    assert (cut.old, cut.new) == ("bar (51 g)", "bar (48 g)")
    assert (cut.label_before, cut.label_after) == (51, 48)
    assert cut.date == np.datetime64("2025-07-30")
    assert cut.difference.estimate == pytest.approx(-3.1, abs=0.05)
    assert cut.difference.lower < -3.1 < cut.difference.upper < -2
    assert cut.probability > 0.9
    assert not cut.by_row_order


def test_each_label_replaces_the_one_before_it(bars):
    def steps(*analyses):
        return [(cut.label_before, cut.label_after) for cut in find_label_cuts(list(analyses))]

    early, middle, late = np.split(MONTHS, 3)
    assert steps(bars(45, late), bars(51, early), bars(48, middle)) == [(51, 48), (48, 45)]
    assert steps(bars(48, early), bars(51, late)) == [(48, 51)]
    assert steps(bars(51, MONTHS[::2]), bars(48, MONTHS[1::2])) == []
    assert steps(bars(60, early), bars(51, late)) == []  # a queried label
    assert steps(replace(bars(51, early), family="other"), bars(48, late)) == []


def test_undated_rows_of_one_file_are_taken_in_their_order(bars):
    (cut,) = find_label_cuts([bars(51, lines=[2, 3, 4, 5]), bars(48, lines=[6, 7, 8, 9])])
    assert cut.by_row_order
    assert find_label_cuts([bars(51, lines=[2, 4, 6, 8]), bars(48, lines=[3, 5, 7, 9])]) == []


@pytest.mark.parametrize(
    ("ratio", "old", "new", "is_cut"),
    [
        (0.9, [0], [400], True),
        (0.9, [0, 30, 60, 90, 150], [120, 180, 210, 240], True),  # old stock lingers
        (0.75, MONTHS[:6], MONTHS[6:], True),
        (0.9, [0], [0], False),
        (0.9, [0], [2], False),
        (0.9, MONTHS, MONTHS, False),
        (0.9, MONTHS, [165], False),
        (0.5, MONTHS[:6], MONTHS[6:], False),  # another size
        (2.0, MONTHS[:6], MONTHS[6:], False),
    ],
)
def test_the_chance_of_a_cut_follows_order_size_and_time(ratio, old, new, is_cut):
    assert (chance_of_succession(ratio, np.array(old), np.array(new), False) > 0.5) == is_cut


def test_the_likelihood_of_an_order_averages_one_over_all_orders():
    places = np.arange(8)
    orders = [(np.array(old), np.setdiff1d(places, old)) for old in combinations(places, 3)]
    assert np.mean([_order_likelihood(*order) for order in orders]) == pytest.approx(1)
