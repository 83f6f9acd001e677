"""The tally, the leaders and the ranked chart, on simulated packs."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sheets import analysed, console, packs, with_normal_mean, words

from chocobayes.questions.ranking.chart import charts
from chocobayes.questions.ranking.fit import rank
from chocobayes.questions.ranking.text import extremes
from chocobayes.questions.study import Study


def study_of(*posteriors):
    """Products p0, p1, … whose means have these normal posteriors, against a label of 28 g."""
    analyses = [with_normal_mean(*p, name=f"p{i}") for i, p in enumerate(posteriors)]
    return Study(None, analyses, {"ranking": rank(analyses, 0.9)})


def test_the_tally_names_products_and_never_ranks_a_mistyped_label():
    results = analysed(
        packs("full", 30), packs("short", 27), packs("level", 28), packs("typo", 29, 3, label=82)
    )
    for text in (console(results), words(results._repr_html_())):
        assert (
            "short holds less than its label. full holds more than its label. "
            "level is too close to call." in text
        )
        margins = re.search(r"full \(\+(\S+)%\) leads. short \(−(\S+)%\) trails.", text).groups()
        assert list(map(float, margins)) == pytest.approx([200 / 28, 100 / 28], abs=0.2)
        assert "82 g is far from" in text
        assert text.rindex("full holds") < text.rindex("level holds") < text.rindex("short holds")


def test_an_unsettled_order_is_told_as_so_far():
    equals = [(29 + 0.01 * i, 0.2) for i in range(9)]
    assert extremes(study_of(*equals)).count("so far") == 2
    told = extremes(study_of(*equals, (31, 0.2)))
    assert told.startswith("p9 (+10.7%) leads. p0 (") and told.endswith("trails so far.")


def test_a_difference_is_credible_beyond_1_645_of_its_sds():
    sd = 0.2 * 2**0.5
    above = study_of((30, 0.2), (30 - 1.4 * sd, 0.2), (30 - 1.9 * sd, 0.2)).ranking.credibly_above
    assert above == {"p0": ["p2"], "p1": [], "p2": []}


@given(st.lists(st.tuples(st.floats(20, 36), st.floats(0.001, 5)), min_size=1, max_size=6))
def test_every_estimate_and_the_label_are_on_the_charts_axis(posteriors):
    [chart] = charts(study_of(*posteriors))
    places = [row.bar.estimate for row in chart.rows]
    assert places == sorted(places, reverse=True)
    assert all(0 < place < 100 for place in [*places, chart.zero])
    assert len(chart.ticks) >= 2 and chart.zero in [tick.place for tick in chart.ticks]
