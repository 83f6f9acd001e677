"""Wrapping sentences, shortening names, and finding letters for them."""

import io

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from hypothesis import given, settings
from hypothesis import strategies as st
from legibility import assert_legible
from matplotlib.font_manager import fontManager
from PIL import Image

from chocobayes.present.figures import axis, letters, parts
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.encoding import encode
from chocobayes.present.figures.style import our_settings
from chocobayes.present.figures.text import shorten_apart, width, wrap

QUICKLY = settings(max_examples=60, deadline=None, derandomize=True)
# Korean, Thai and Chinese. The last two sound alike.
FOREIGN = ["초코", "딸기", "ช็อกโกแลต", "นมสด", "绿茶", "驴茶"]


def with_names(names):
    with our_settings():
        canvas = Canvas(parts.titled(names[0], "what a pack holds"))
        [axes] = canvas.row(height=axis.ROW * len(names))
        axes.plot([1, 2], [0, 0], label=names[0])
        axis.name_rows(axes, names)
        return canvas.finish()


@pytest.fixture
def only_our_fonts(monkeypatch):
    ours = [font for font in fontManager.ttflist if font.name in letters.OUR_FAMILIES]
    monkeypatch.setattr(fontManager, "ttflist", ours)
    caches = letters.font_of, letters.advance, letters._fonts
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


@QUICKLY
@given(st.text("aW (),.1gあ量、。（）ロー", max_size=80), st.floats(0.5, 4))
def test_wrapping_fits_and_loses_nothing(text, room):
    wrapped = wrap(text, room)
    assert width(wrapped) <= room
    assert "".join(wrapped.split()) == "".join(text.split())


def test_lines_break_where_a_reader_would_break_them():
    for room in np.arange(1.2, 3, 0.1):
        assert "29.5\ng" not in wrap("The mean of these packs is about 29.5 g in all.", room)
        lines = wrap(
            "平均は、表示量（28 g）を上回っています。矢印は、軸の外を示します。", room
        ).split("\n")
        assert not any(line[0] in "、。）" or line[-1] == "（" for line in lines)


def test_shortened_names_keep_what_tells_them_apart():
    ends = ["Fruit & Nut 110 g", "Fruit & Nut 200 g", "Whole Nut 110 g", "Whole Nut 200 g"]
    short = shorten_apart(["Twix", *(f"Cadbury Dairy Milk {end}" for end in ends)], 1.9)
    assert short[0] == "Twix" and all(width(name) <= 1.9 for name in short)
    for name, end in zip(short[1:], ends, strict=True):
        assert name.startswith("Cad") and end[:4] in name and end[-5:] in name


@QUICKLY
@given(
    st.sets(
        st.lists(st.sampled_from(["Dairy ", "Milk ", "チョコ", "7"]), min_size=1, max_size=12).map(
            "".join
        ),
        max_size=4,
    )
)
def test_different_names_stay_different(names):
    short = shorten_apart(sorted({name.strip() for name in names}), 1.9)
    assert len(set(short)) == len(short) and all(width(name) <= 1.9 for name in short)


def test_names_that_no_font_can_draw_are_spelt_out_and_told_apart(only_our_fonts):
    figure = with_names(FOREIGN)
    assert assert_legible(figure).count("ChoKo") == 3  # in the title, a row and the legend
    rows = [label.get_text() for label in figure.axes[0].get_yticklabels()]
    assert len(set(rows)) == len(FOREIGN)


def test_a_font_of_the_system_is_used_for_the_letters_that_it_has(only_our_fonts, tmp_path):
    pen, glyphs = TTGlyphPen(None), [".notdef", "cho", "ko"]
    pen.moveTo((0, 0)), pen.lineTo((400, 700)), pen.lineTo((800, 0)), pen.closePath()
    font = FontBuilder(1000)
    font.setupGlyphOrder(glyphs)
    font.setupCharacterMap({ord("초"): "cho", ord("코"): "ko"})
    font.setupGlyf(dict.fromkeys(glyphs, pen.glyph()))
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (900, 0)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable({"familyName": "Triangles", "styleName": "Regular", "psName": "Triangles"})
    font.setupOS2(), font.setupPost(), font.save(tmp_path / "triangles.ttf")
    fontManager.addfont(tmp_path / "triangles.ttf")
    figure = with_names(FOREIGN[:2])
    text = assert_legible(figure)  # which fails on a missing glyph
    assert text.count("초코") == 3 and "TtalGi" in text
    assert b"Triangles" in encode(figure, "pdf")


def test_a_right_to_left_name_does_not_move_the_rest_of_its_line():
    def end_of_title(name):
        png = encode(with_names([name]))
        title = np.asarray(Image.open(io.BytesIO(png)).convert("L"), float)[:45]
        right = np.flatnonzero(title.min(axis=0) < 128)[-1]
        return title[:, right - 200 : right].mean(axis=1)

    assert end_of_title("שוקולד 70") == pytest.approx(end_of_title("milk"), abs=8)
