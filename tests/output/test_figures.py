"""Every figure, on awkward products: all glyphs are there, and no text overlaps or is cut off."""

import warnings
from itertools import combinations

import numpy as np
import pytest
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from support import CONFIG, product_of

from chocobayes.answers.analysis import analyse
from chocobayes.answers.compare import compare
from chocobayes.present.figures import across, learning, packs
from chocobayes.project.layout import LEARNING_FIGURES, PACK_FIGURES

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


def assert_legible(figure, monkeypatch):
    drawn, draw = [], Text.draw
    monkeypatch.setattr(
        Text, "draw", lambda text, renderer: (drawn.append(text), draw(text, renderer))
    )
    with warnings.catch_warnings():
        warnings.simplefilter("error")  # a missing glyph is a warning
        FigureCanvasAgg(figure).draw()
    monkeypatch.undo()
    boxes = [
        (t.get_text(), t.get_window_extent())
        for t in drawn
        if t.get_visible() and t.get_text().strip()
    ]
    assert [
        text for text, box in boxes if not all(figure.bbox.contains(*c) for c in box.corners())
    ] == []
    assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)] == []


@pytest.mark.parametrize("product", PRODUCTS.values(), ids=PRODUCTS)
def test_figures_are_legible(product, monkeypatch):
    analysis = analyse(product, CONFIG)[0]
    for name in PACK_FIGURES:
        assert_legible(getattr(packs, name)(analysis, product), monkeypatch)
    for name in LEARNING_FIGURES:
        assert_legible(getattr(learning, name)(analysis), monkeypatch)
    assert_legible(across.comparison(compare([analysis]), 0.9), monkeypatch)
