"""Laying a figure out, its ticks, and the files that it is saved as."""

import io
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib as mpl
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from legibility import assert_legible, drawn_texts
from PIL import Image

from chocobayes.present.figures import axis
from chocobayes.present.figures.canvas import Canvas
from chocobayes.present.figures.encoding import encode
from chocobayes.present.figures.style import BLUE, our_settings

QUICKLY = settings(max_examples=25, deadline=None, derandomize=True)
USERS_SETTINGS = {
    **{"font.size": 30, "font.family": "serif", "axes.grid": True, "xtick.labelsize": 4},
    **{"savefig.bbox": "tight", "savefig.dpi": 50, "figure.constrained_layout.use": True},
}
ENGLISH = "Marvellous Creations with jelly, popping candy and a name that goes on (limited edition)"
JAPANESE = "いちご 金のきなこもち（期間限定・北海道産）の内容量と、とても長い名前の続き"


def crowded(words=JAPANESE):
    with our_settings():
        canvas = Canvas(words, words)
        for axes in (*canvas.row(2, 1.0), *canvas.row(1, 0.7)):
            axes.plot([1000.001, 1000.004], [0, 2], color=BLUE, label=words)
            axes.set(title=words, xlabel=words, ylabel=words)
        axis.name_rows(canvas.figure.axes[0], [words + end for end in "abc"], 1.3)
        return canvas.finish()


def labels_shown(which):
    drawn = drawn_texts(which.figure)
    return [label for label in which.get_ticklabels() if label in drawn]


@pytest.mark.parametrize("words", [ENGLISH, JAPANESE])
def test_long_text_fits_and_panels_keep_their_heights(words):
    figure = crowded(words)
    assert_legible(figure)
    heights = [axes.bbox.height / figure.dpi for axes in figure.axes]
    assert heights == pytest.approx([1.0, 1.0, 0.7], abs=0.01)
    assert Image.open(io.BytesIO(encode(figure))).width == 720


@QUICKLY
@given(st.floats(-1e5, 1e5), st.floats(-3, 6), st.sampled_from([1, 2]))
def test_any_axis_gets_two_ticks_or_more_that_are_true(start, log_span, columns):
    with our_settings():
        canvas = Canvas("")
        for axes in canvas.row(columns, 0.8):
            axes.set(xlim=(start, start + 10**log_span), ylim=(start, start + 10**log_span))
        assert_legible(canvas.finish())
    for i, which in enumerate((axes.xaxis, axes.yaxis)):
        labels = labels_shown(which)
        assert len(labels) >= 2
        for label in labels:
            value = float(label.get_text().replace("−", "-"))
            assert value == pytest.approx(label.get_position()[i], abs=1e-8)


@QUICKLY
@given(st.integers(0, 10**8), st.floats(1, 9))
def test_any_span_of_time_gets_two_ticks_or_more_and_names_its_year(start, log_seconds):
    ends = np.datetime64("2020-01-01", "s") + np.array([start, start + int(10**log_seconds)])
    with our_settings():
        canvas = Canvas("")
        [axes] = canvas.row()
        axes.set(xlim=ends, ylim=(1000, 1001), xlabel="Date of weighing")
        axis.calendar(axes.xaxis)
        text = assert_legible(canvas.finish())
    assert len(labels_shown(axes.xaxis)) >= 2
    assert any(str(year) in text for year in range(2020, 2060))


@pytest.mark.parametrize("limits", [(15.6, 16.4), (0, 1.06), (0.5, 1.5), (0, 2e6)])
def test_counts_are_whole_and_two_or_more(limits):
    with our_settings():
        canvas = Canvas("")
        [axes] = canvas.row()
        axes.set_xlim(limits)
        axis.counts(axes.xaxis)
        assert_legible(canvas.finish())
    assert all(label.get_text().replace(",", "").isdigit() for label in labels_shown(axes.xaxis))


@pytest.mark.parametrize("format", ["png", "svg", "pdf"])
def test_files_are_the_same_bytes_whatever_the_time_and_the_users_settings(format, monkeypatch):
    first = encode(crowded(), format)
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000000000")
    with mpl.rc_context(USERS_SETTINGS):
        assert encode(crowded(), format) == first


def test_a_file_does_not_depend_on_the_formats_that_were_saved_before_it():
    encode(figure := crowded(), "svg")
    for format in ("pdf", "png"):
        assert encode(figure, format) == encode(crowded(), format)


def test_a_png_is_small_and_shows_what_matplotlib_drew():
    figure = crowded()
    png = encode(figure)
    with our_settings():
        figure.savefig(full := io.BytesIO(), format="png")
    ours, theirs = (np.asarray(Image.open(f).convert("RGB"), int) for f in (io.BytesIO(png), full))
    assert np.abs(ours - theirs).max() < 40
    assert len(png) < full.tell() / 2


def test_text_stays_text_in_vector_files():
    svg, pdf = (encode(crowded(), format) for format in ("svg", "pdf"))
    texts = ElementTree.fromstring(svg).iterfind(".//{*}text")
    assert JAPANESE.replace(" ", "") in "".join(t.text for t in texts).replace(" ", "")
    assert b"IPAexGothic" in pdf and b"/FontFile2" in pdf and b"/Type3" not in pdf


def test_a_figure_looks_right_when_drawn_later_under_other_settings():
    figure = crowded()
    with mpl.rc_context(USERS_SETTINGS):
        assert "いちご" in assert_legible(figure)


def test_matplotlibs_settings_are_left_alone():
    script = """
import matplotlib as mpl
mpl.rcParams["font.size"] = 17
before = dict(dict.items(mpl.rcParams))
from chocobayes.present.figures import canvas, encoding, style
with style.our_settings():
    figure = canvas.Canvas("いちご").finish()
for format in ("png", "svg", "pdf"):
    encoding.encode(figure, format)
assert dict(dict.items(mpl.rcParams)) == before
"""
    subprocess.run([sys.executable, "-W", "error", "-c", script], check=True)
