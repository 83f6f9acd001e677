"""A figure's pixels, in a fraction of matplotlib's time.

Two things take most of that time: it sets text letter by letter, and it builds five artists for
each mark on an axis. Only PNGs are drawn this way. A test holds them to matplotlib's own drawing.
"""

from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axis import Axis
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.ft2font import LoadFlags
from PIL import Image

from chocobayes.arrays import Array
from chocobayes.present.figures import ticks
from chocobayes.present.figures.lettering import FONT_FILES, Font

REMEMBERED_LINES = 1000


def pixels(figure: Figure) -> Image.Image:
    size = round(figure.bbox.width), round(figure.bbox.height)
    renderer = _Renderer(*size, figure.dpi)
    shown = [axis for axes in figure.axes if axes.axison for axis in (axes.xaxis, axes.yaxis)]
    for axis in shown:
        axis.set_visible(False)
    figure.draw(renderer)
    for axis in shown:
        axis.set_visible(True)
        _draw_marks(axis, renderer)
        axis.label.draw(renderer)
    return Image.frombuffer("RGBA", size, renderer.buffer_rgba()).convert("RGB")


def _draw_marks(axis: Axis, renderer: RendererAgg) -> None:
    """Move the axis's first mark to each place in turn."""
    first = axis.majorTicks[0]
    for place, text in ticks.labels(axis).items():
        first.update_position(place)
        first.label1.set_text(text)
        first.draw(renderer)


class _Renderer(RendererAgg):
    """Stamps each line of text as one picture, and keeps it: most recur for every product."""

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath or not isinstance(prop, Font):
            return super().get_text_width_height_descent(s, prop, ismath)
        return _set_line(s, prop.get_size_in_points(), self.dpi)[:3]

    def draw_text(
        self,
        gc: GraphicsContextBase,
        x: float,
        y: float,
        s: str,
        prop: FontProperties,
        angle: float,
        ismath: Any = False,
        mtext: Any = None,
    ) -> None:
        if angle or ismath or not isinstance(prop, Font):
            return super().draw_text(gc, x, y, s, prop, angle, ismath, mtext)
        line = _set_line(s, prop.get_size_in_points(), self.dpi)
        stamp = np.empty((*line.ink.shape, 4), np.uint8)
        stamp[..., :3], stamp[..., 3] = np.round(255 * np.array(gc.get_rgb()[:3])), line.ink
        # Text is placed from the top of the figure, and a picture from the bottom.
        baseline = round(self.height - y)
        rows_under_it = len(line.ink) - int(line.height - line.descent) - 1
        self.draw_image(gc, round(x + line.indent), baseline - rows_under_it, stamp)


class _Line(NamedTuple):
    """In pixels."""

    width: float
    height: float
    descent: float  # under the baseline
    indent: float
    ink: Array  # from the bottom row up


@lru_cache(REMEMBERED_LINES)
def _set_line(text: str, size: float, dpi: float) -> _Line:
    font = get_font(list(FONT_FILES.values()))
    font.clear()
    font.set_size(size, dpi)
    font.set_text(text, flags=LoadFlags.NO_HINTING)
    font.draw_glyphs_to_bitmap()
    # FreeType measures in 64ths of a pixel.
    sizes = np.array([*font.get_width_height(), font.get_descent(), font.get_bitmap_offset()[0]])
    width, height, descent, indent = (sizes / 64).tolist()
    return _Line(width, height, descent, indent, font.get_image()[::-1].copy())
