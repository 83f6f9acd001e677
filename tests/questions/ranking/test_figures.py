"""The figure that compares products."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from awkward import PRODUCTS, analysed
from legibility import assert_legible

from chocobayes.config.keys import Config
from chocobayes.config.units import MILLILITRE
from chocobayes.present.language import speaking
from chocobayes.questions.figures import draw
from chocobayes.questions.ranking.fit import rank
from chocobayes.questions.study import Study


def comparison(analyses):
    overview = SimpleNamespace(config=Config())
    return draw("comparison", Study(overview, analyses, {"ranking": rank(analyses, 0.9)}))


@pytest.mark.parametrize("language", ["en", "ja"])
def test_a_mistyped_label_stays_off_the_axis_of_margins(language):
    cola = replace(analysed("no label"), name="cola", unit=MILLILITRE)
    with speaking(language):
        figure = comparison([*map(analysed, PRODUCTS), cola])
    text = assert_legible(figure)
    margins, weights, volumes = figure.axes
    assert -15 < min(margins.get_xlim()) < 0 < max(margins.get_xlim()) < 20
    assert "hasty" in [t.get_text() for t in weights.texts]
    assert "ml" in volumes.get_xlabel() and "cola" in text


def test_many_products_are_all_drawn_and_those_at_each_end_named():
    one = analysed("outlier")
    many = [
        replace(
            one, name=f"Cadbury Dairy Milk Marvellous Creations, flavour {i}", label=26 + i / 50
        )
        for i in range(200)
    ]
    figure = comparison(many)
    assert_legible(figure)
    overview, ends = figure.axes
    assert (
        sum(len(line.get_xdata()) for line in overview.lines if line.get_marker() in "oDs") == 200
    )
    names = [text.get_text() for text in ends.texts[::2]]
    assert [int(name.rpartition("…")[2].split()[-1]) for name in names] == [
        *range(10),
        *range(190, 200),
    ]


def test_a_verdict_that_the_interval_does_not_explain_is_pointed_out():
    over = analysed("sacks")
    assert over.answer.verdict == "over"
    level = replace(over.answer, verdict="unsure", doubt="scale")
    doubted = replace(over, name="coarse", answers=over.answers | {"level": level})
    assert "in doubt" not in assert_legible(comparison([over]))
    text = assert_legible(comparison([over, doubted]))
    assert "Too close to call" in text and "the report gives: coarse." in text
