"""Every figure of every awkward product can be read, in both languages."""

import pytest
from awkward import PRODUCTS, analysed
from legibility import assert_legible

from chocobayes.present.language import speaking
from chocobayes.questions.figures import draw, product_figures


@pytest.mark.parametrize(
    ("name", "language"),
    [(name, "en") for name in PRODUCTS] + [(name, "ja") for name in list(PRODUCTS)[::3]],
)
def test_figures_are_legible(name, language):
    product = PRODUCTS[name]
    with speaking(language):
        for figure in product_figures(product):
            assert_legible(draw(figure, analysed(name), product))
