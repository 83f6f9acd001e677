"""Fitting text, marking axes, and the files that figures are saved as."""

import io
import subprocess
import sys
from dataclasses import replace

import matplotlib as mpl
import numpy as np
import pytest
from awkward import PRODUCTS, analysed
from hypothesis import given, settings
from hypothesis import strategies as st
from legibility import assert_legible
from matplotlib.backends.backend_agg import FigureCanvasAgg
from PIL import Image, ImageFilter

from chocobayes.present.figures import ticks
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.lettering import shorten_apart, width, wrap
from chocobayes.present.figures.style import our_settings
from chocobayes.present.language import speaking
from chocobayes.questions.figures import draw, encode

QUICKLY = settings(max_examples=60, deadline=None, derandomize=True)
USERS_SETTINGS = {"font.size": 30, "font.family": "serif", "axes.grid": True, "xtick.labelsize": 4}


def japanese(name="timeline"):
    with speaking("ja"):
        return draw(name, analysis=analysed("a change"), product=PRODUCTS["a change"])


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


@settings(QUICKLY, max_examples=25)
@given(st.floats(-1e6, 1e6), st.floats(-4, 7))
def test_any_axis_gets_marks_that_differ_and_are_true(start, log_span):
    with our_settings():
        canvas = Canvas("")
        [axes] = canvas.row()
        axes.set(xlim=(start, start + 10**log_span), ylim=(start, start + 10**log_span))
        assert_legible(canvas.finish())
    marks = ticks.labels(axes.yaxis)
    assert len(set(marks.values())) == len(marks) >= 2
    for place, text in marks.items():
        assert float(text.replace(",", "").replace("−", "-")) == pytest.approx(place, abs=1e-8)


def test_a_right_to_left_name_does_not_move_the_rest_of_its_line():
    def end_of_title(name):
        png = encode(draw("check", analysis=replace(analysed("no label"), name=name)))
        title = np.asarray(Image.open(io.BytesIO(png)).convert("L"), float)[:45]
        right = np.flatnonzero(title.min(axis=0) < 128)[-1]
        return title[:, right - 200 : right].mean(axis=1)

    assert end_of_title("שוקולד 70") == pytest.approx(end_of_title("milk"), abs=8)


@pytest.mark.parametrize("name", ["timeline", "subsets"])
def test_a_png_is_what_matplotlib_itself_would_draw(name):
    figure = japanese(name)
    ours = Image.open(io.BytesIO(encode(figure)))
    canvas = FigureCanvasAgg(figure)
    with mpl.rc_context({"text.hinting": "no_hinting"}):
        canvas.draw()
    theirs = Image.fromarray(np.asarray(canvas.buffer_rgba()))
    # Our lines of text start on whole pixels, so ink in one may lie beside that in the other.
    for one, other in ((ours, theirs), (theirs, ours)):
        inked = np.asarray(one.convert("L")) < 140
        darkest_near = np.asarray(other.convert("L").filter(ImageFilter.MinFilter(5)))
        assert darkest_near[inked].max() < 200


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
def test_files_are_the_same_bytes_whatever_the_time_and_the_users_settings(format, monkeypatch):
    first = encode(japanese(), format)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000000000")
    with mpl.rc_context(USERS_SETTINGS):
        assert encode(japanese(), format) == first


def test_vector_files_carry_their_japanese_letters():
    svg, pdf = (encode(japanese(), format) for format in ("svg", "pdf"))
    assert b'id="IPAexGothic-' in svg and b"<text" not in svg and b"LastResort" not in svg
    assert b"IPAexGothic" in pdf and b"/FontFile2" in pdf and b"/Type3" not in pdf


def test_a_figure_looks_right_when_drawn_later_under_other_settings():
    figure = japanese()
    with mpl.rc_context(USERS_SETTINGS):
        assert "内容量" in assert_legible(figure)


def test_matplotlibs_settings_and_fonts_are_left_alone():
    script = """
import sys
from chocobayes.questions import figures as catalogue
assert not {"matplotlib", "pandas", "scipy"} & set(sys.modules)
import matplotlib as mpl
from matplotlib.font_manager import fontManager
mpl.rcParams["font.size"] = 17
state = lambda: (dict(dict.items(mpl.rcParams)), list(fontManager.ttflist))
before = state()
from chocobayes.present.figures import canvas, style
with style.our_settings():
    figure = canvas.Canvas("いちご").finish()
for format in ("png", "svg", "pdf"):
    catalogue.encode(figure, format)
assert state() == before and "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True)
