"""The figure of the rates."""

from types import SimpleNamespace

import numpy as np
import pytest
from legibility import assert_legible

from chocobayes.config.keys import Config
from chocobayes.present.language import speaking
from chocobayes.questions.figures import draw
from chocobayes.questions.rates.fit import estimate_rate
from chocobayes.questions.study import Study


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
        figure = draw("rates", Study(SimpleNamespace(config=config), [], {"rates": rates}))
    text = assert_legible(figure)
    assert "95%" in text and "0.6%" in text  # the flat prior's upper end, and 1 - 0.05 ** (1 / 468)
    assert len({axes.get_xlim() for axes in figure.axes}) == 1
