"""The figures of one product: legible in both languages, and showing what the words say."""

from dataclasses import replace

import numpy as np
import pytest
from awkward import OUNCE, PRODUCTS, analysed
from legibility import assert_legible
from scipy.special import ndtri

from chocobayes.inference.interval import Interval
from chocobayes.present import wording
from chocobayes.present.figures.hills import Hill
from chocobayes.present.language import speaking
from chocobayes.questions.figures import draw
from chocobayes.questions.subsets.fits import OUTLINE

OF_THE_ARTICLE = ("posterior", "subsets", "convergence", "trace")
ALL = ("answer", "fit", "timeline", "check", *OF_THE_ARTICLE)


def figure_of(product, name):
    return draw(name, analysis=analysed(product), product=PRODUCTS[product])


def drawn(axes, start):
    [line] = [line for line in axes.lines if line.get_label().startswith(start)]
    return line


@pytest.mark.parametrize(
    ("product", "language"),
    [(name, "en") for name in PRODUCTS] + [(name, "ja") for name in list(PRODUCTS)[::2]],
)
def test_figures_are_legible_and_the_articles_say_that_they_are(product, language):
    article = {"en": "The article's analysis", "ja": "元記事の分析"}[language]
    with speaking(language):
        for name in ALL:
            text = assert_legible(figure_of(product, name))
            assert (article in text) == (name in OF_THE_ARTICLE)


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
def test_a_slip_or_a_mistyped_label_is_named_and_does_not_stretch_the_axis(name):
    for product, words in (("a slip", "Set apart: 39.2 g"), ("a mistyped label", "mistyped?")):
        figure = figure_of(product, name)
        assert words in assert_legible(figure)
        assert (
            max((figure.axes[0].get_ylim if name == "timeline" else figure.axes[0].get_xlim)()) < 33
        )


def test_packs_from_before_a_change_are_told_apart():
    text = assert_legible(figure_of("a change", "answer"))
    assert "Since the change: 30 packs" in text and "Before it: 60 packs" in text


def test_learning_starts_from_the_prior_on_a_linear_axis_that_shows_the_narrowing():
    figure = figure_of("a long log", "subsets")
    text = assert_legible(figure)
    # 28 ± 1.645 × 10 for the mean, and the middle 90% of 0 to 100 for the sd.
    assert "n = 0" in text and "12 to 44" in text and "5 to 95" in text
    mean = figure.axes[0]
    widths = [np.ptp(path.vertices[:, 0]) for path in mean.collections[0].get_paths()]
    fits = analysed("a long log").subsets.normal_fits
    assert widths[1:] == pytest.approx([fit.best["mean"].width for fit in fits])
    assert mean.get_xscale() == "linear"
    assert np.ptp(mean.get_xlim()) < 100 * widths[-1]
    for mark in mean.get_xticklabels():
        assert float(mark.get_text()) == pytest.approx(mark.get_position()[0])


def test_the_answers_curve_holds_as_many_packs_as_the_answer_uses():
    [axes] = figure_of("a change", "fit").axes
    x, y = drawn(axes, "The answer's").get_data()
    assert axes.get_ylabel() == "Packs per 0.2 g"
    assert np.trapezoid(y, x) / 0.2 == pytest.approx(30, rel=0.02)


def test_a_hill_has_the_density_that_its_quantiles_came_from():
    quantiles = np.exp(0.5 * ndtri(OUTLINE))  # lognormal
    hill = Hill.from_quantiles(quantiles, OUTLINE, Interval(1))
    density = np.exp(-2 * np.log(hill.x) ** 2) / hill.x
    assert hill.density == pytest.approx(density / density.max(), abs=0.01)


def test_packs_of_one_day_are_marked_by_their_times():
    hours = np.datetime64("2026-05-04T08:30", "us") + np.arange(12) * np.timedelta64(1, "h")
    product = replace(PRODUCTS["a slip"], dates=hours)
    text = assert_legible(draw("timeline", analysis=analysed("a slip"), product=product))
    assert "08:30" in text and "19:30" in text
