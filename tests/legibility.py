"""Whether a figure can be read: on a phone, with every letter there, and nothing in the way."""

import warnings
from itertools import combinations
from unittest.mock import patch

from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text
from matplotlib.ticker import FuncFormatter

PHONE = 350  # pixels that a figure is given on a 390 px screen
TOUCHING = 2  # pixels of overlap between two texts' boxes, which have blank edges


def drawn_texts(figure):
    """Draw the figure under the user's settings, as a notebook does, and return its texts."""
    drawn, draw = [], Text.draw

    def record(text, renderer):
        if text.get_visible() and text.get_text().strip():
            drawn.append(text)
        draw(text, renderer)

    with patch.object(Text, "draw", record), warnings.catch_warnings():
        warnings.simplefilter("error")  # a missing glyph is a warning
        FigureCanvasAgg(figure).draw()
    return drawn


def assert_legible(figure):
    """Check the size and place of all text, and the ticks. Return the text, on one line."""
    texts = drawn_texts(figure)
    pixels_a_point = PHONE / figure.get_figwidth() / 72
    assert [t.get_text() for t in texts if t.get_fontsize() * pixels_a_point < 10] == []
    boxes = [(t.get_text(), t.get_window_extent().padded(-TOUCHING / 2)) for t in texts]
    inside = figure.bbox.contains
    assert [text for text, box in boxes if not all(inside(*c) for c in box.corners())] == []
    assert [(a, b) for (a, one), (b, other) in combinations(boxes, 2) if one.overlaps(other)] == []
    for axes in figure.axes:
        for axis in (axes.xaxis, axes.yaxis):
            labels = [label.get_text() for label in axis.get_ticklabels() if label in texts]
            # A lone tick can name a row, a lot or a pack, but it cannot show a scale.
            is_named = isinstance(axis.get_major_formatter(), FuncFormatter)
            assert len(set(labels)) >= 2 or is_named, labels
    return " ".join(text for text, _ in boxes).replace("\n", " ")
