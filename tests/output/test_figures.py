"""Every figure, on awkward products: all glyphs are there, and no text overlaps or is cut off."""

import numpy as np
import pytest
from legibility import assert_legible
from support import CONFIG, product_of

from chocobayes.answers.analysis import analyse
from chocobayes.config import Config
from chocobayes.present.figures.catalogue import draw, product_figures

RNG = np.random.default_rng(0)
PRODUCTS = {
    "one pack": product_of([29.3], name="いちご 金のきなこもち"),
    "whole grams": product_of([29] * 12, name="$x^ and a name that goes on and on and on and on"),
    "no label": product_of(RNG.normal(2, 0.4, 40).round(2), None),
    "a change": product_of(
        (RNG.lognormal(-1, 0.6, 60) + 19 - 4 * (np.arange(60) > 29)).round(2), 15
    ),
    "sacks": product_of(RNG.normal(29_400, 300, 30).round(), 28_000),
    "a long log": product_of((RNG.lognormal(-1, 0.6, 100_000) + 28.5).round(3)),
}


@pytest.mark.parametrize("product", PRODUCTS.values(), ids=PRODUCTS)
def test_figures_are_legible(product):
    analysis = analyse(product, CONFIG)[0]
    for name in product_figures(product, Config()):
        assert_legible(draw(name, analysis=analysis, product=product))
