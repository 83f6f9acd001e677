"""The figures that span products."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from awkward import PRODUCTS, analysed
from legibility import assert_legible

from chocobayes.config.keys import Config
from chocobayes.config.units import MILLILITRE
from chocobayes.present.language import speaking
from chocobayes.questions.figures import draw
from chocobayes.questions.ranking.fit import rank
from chocobayes.questions.rates.fit import estimate_rate
from chocobayes.questions.study import Study


def comparison(analyses):
    overview = SimpleNamespace(config=Config())
    return draw("comparison", study=Study(overview, analyses, {"ranking": rank(analyses, 0.9)}))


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
    one = analysed("a slip")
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


@pytest.mark.parametrize("language", ["en", "ja"])
def test_rates_share_an_axis_and_start_from_their_priors(language):
    table = {"weights": {0: 0, 0.1: 1, 0.2: 0}}
    config = Config(
        rates={
            "gold": {"column": "x"},
            "silver": {"column": "x", "prior": table},
            "none yet": {"column": "x", "prior": {"alpha": 0.5, "beta": 0.5}},
        }
    )
    hits = {"gold": np.zeros(467, bool), "silver": np.arange(10**6) % 20 == 0}
    rates = [
        estimate_rate(name, hits.get(name, np.zeros(0, bool)), config) for name in config.rates
    ]
    with speaking(language):
        figure = draw("rates", rates=rates, config=config)
    text = assert_legible(figure)
    assert "95%" in text and "0.6%" in text  # the flat prior's upper end, and 1 - 0.05 ** (1 / 468)
    assert len({axes.get_xlim() for axes in figure.axes}) == 1
