"""A figure as the bytes of a file. The same figure always gives the same bytes."""

import io
from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, get_font
from matplotlib.ft2font import FT2Font, LoadFlags
from PIL import Image

from chocobayes.arrays import Array
from chocobayes.present.figures.lettering import FONT_FILES, Font
from chocobayes.present.figures.style import our_settings

NO_DATE: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
REMEMBERED_LINES = 1000


def encode(figure: Figure, format: str) -> bytes:
    """An SVG holds its letters as outlines and a PDF embeds its fonts, so neither needs ours."""
    file = io.BytesIO()
    with our_settings():
        if format == "png":
            _with_palette(_pixels(figure)).save(file, "png", compress_level=3, dpi=[figure.dpi] * 2)
        else:
            figure.savefig(file, format=format, metadata=NO_DATE[format])
    return file.getvalue()


def _pixels(figure: Figure) -> Image.Image:
    size = round(figure.bbox.width), round(figure.bbox.height)
    renderer = _Renderer(*size, figure.dpi)
    figure.draw(renderer)
    return Image.frombuffer("RGBA", size, renderer.buffer_rgba()).convert("RGB")


def _with_palette(image: Image.Image) -> Image.Image:
    """A palette makes the file, and so the report, a third of the size."""
    image = image.quantize(method=Image.Quantize.FASTOCTREE)
    # The octree averages white with its neighbours; put it back.
    palette, background = image.getpalette() or [], image.getpixel((0, 0))
    assert isinstance(background, int)
    palette[3 * background : 3 * background + 3] = 255, 255, 255
    image.putpalette(palette)
    return image


class _Renderer(RendererAgg):
    """Stamps each line of text as one picture, which it keeps for the next figure.

    Matplotlib sets text letter by letter, which takes longer than all else in a figure, and most
    lines are the same for every product.
    """

    def get_text_width_height_descent(
        self, s: str, prop: FontProperties, ismath: Any
    ) -> tuple[float, float, float]:
        if ismath or not isinstance(prop, Font):
            return super().get_text_width_height_descent(s, prop, ismath)
        return _measure(s, prop.get_size_in_points(), self.dpi)[:3]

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
        size = prop.get_size_in_points()
        *_, descent, indent = _measure(s, size, self.dpi)
        stamp = _stamp(s, size, self.dpi, tuple(gc.get_rgb()))
        self.draw_image(gc, round(x + indent), round(self.height - y - descent) - 1, stamp)


@lru_cache(REMEMBERED_LINES)
def _measure(line: str, size: float, dpi: float) -> tuple[float, float, float, float]:
    """Its width, height, depth under the baseline and blank at the start, in pixels."""
    font = _set(line, size, dpi)
    across, up = font.get_width_height()
    return across / 64, up / 64, font.get_descent() / 64, font.get_bitmap_offset()[0] / 64


@lru_cache(REMEMBERED_LINES)
def _stamp(line: str, size: float, dpi: float, colour: tuple[float, ...]) -> Array:
    font = _set(line, size, dpi)
    font.draw_glyphs_to_bitmap()
    ink = font.get_image()[::-1]  # an image is drawn from its bottom row up
    stamp = np.empty((*ink.shape, 4), np.uint8)
    stamp[..., :3], stamp[..., 3] = np.round(255 * np.array(colour[:3])), ink
    return stamp


def _set(line: str, size: float, dpi: float) -> FT2Font:
    font = get_font(list(FONT_FILES.values()))
    font.clear()
    font.set_size(size, dpi)
    font.set_text(line, flags=LoadFlags.NO_HINTING)
    return font
