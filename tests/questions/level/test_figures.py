"""The figures of a product's answer show what its words say."""

from dataclasses import replace

import numpy as np
import pytest
from awkward import OUNCE, PRODUCTS, analysed, figure_of
from legibility import assert_legible

from chocobayes.present import wording
from chocobayes.questions.figures import draw


def drawn(axes, start):
    [line] = [line for line in axes.lines if line.get_label().startswith(start)]
    return line


def test_the_answer_is_drawn_where_its_words_put_it_in_the_products_unit():
    answer, figure = analysed("ounces").answer, figure_of("ounces", "answer")
    [axes], text = figure.axes, assert_legible(figure)
    assert wording.span(answer.mean, OUNCE) in text
    assert wording.span(answer.next_pack, OUNCE) in text
    assert "Label, 1.55 oz" in text and " g" not in text
    spans = [list(line.get_xdata()) for line in axes.lines if len(line.get_xdata()) == 2]
    for interval in (answer.mean, answer.next_pack):
        assert pytest.approx([end / OUNCE.size for end in interval[1:]]) in spans
    assert drawn(axes, "Label").get_xdata() == pytest.approx(1.55)
    assert drawn(axes, "Weighed").get_xdata() * OUNCE.size == pytest.approx(
        PRODUCTS["ounces"].weights
    )


@pytest.mark.parametrize("name", ["answer", "fit", "timeline"])
def test_an_outlier_or_a_mistyped_label_is_named_and_does_not_stretch_the_axis(name):
    for product, words in (("outlier", "Set apart: 39.2 g"), ("a mistyped label", "mistyped?")):
        figure = figure_of(product, name)
        assert words in assert_legible(figure)
        assert (
            max((figure.axes[0].get_ylim if name == "timeline" else figure.axes[0].get_xlim)()) < 33
        )


def test_packs_from_before_a_change_are_told_apart():
    text = assert_legible(figure_of("a change", "answer"))
    assert "At today's level: 30 packs" in text and "Earlier: 60 packs" in text


def test_the_answers_curve_holds_as_many_packs_as_the_answer_uses():
    [axes] = figure_of("a change", "fit").axes
    x, y = drawn(axes, "The answer's").get_data()
    assert axes.get_ylabel() == "Packs per 0.2 g"
    assert np.trapezoid(y, x) / 0.2 == pytest.approx(30, rel=0.02)


def test_packs_of_one_day_are_marked_by_their_times():
    hours = np.datetime64("2026-05-04T08:30", "us") + np.arange(12) * np.timedelta64(1, "h")
    product = replace(PRODUCTS["outlier"], dates=hours)
    text = assert_legible(draw("timeline", analysed("outlier"), product))
    assert "08:30" in text and "19:30" in text


def test_the_timeline_draws_the_path_and_ends_at_the_answer():
    [axes], answer = figure_of("a change", "timeline").axes, analysed("a change").answer
    level = drawn(axes, "Level").get_ydata()
    assert level[-1] == answer.mean.estimate and level[0] - level[-1] == pytest.approx(3, abs=0.2)
