"""A figure as the bytes of a file. The same figure always gives the same bytes."""

import io
from functools import cache
from typing import Any

import numpy as np
from matplotlib.colors import to_rgb
from matplotlib.figure import Figure
from PIL import Image

from chocobayes.present.figures.letters import choose_fonts
from chocobayes.present.figures.style import OTHER_COLOURS, STRONG_COLOURS, our_settings

NO_DATE: dict[str, dict[str, Any]] = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
TINTS = (0.2, 0.4, 0.6, 0.8, 1.0)  # enough to smooth the edges of lines and letters


def encode(figure: Figure, format: str = "png") -> bytes:
    """Return the figure as a PNG, SVG or PDF file. In the last two its text stays text."""
    file = io.BytesIO()
    with our_settings():
        if format == "png":
            figure.savefig(pixels := io.BytesIO(), format="rgba")
            image = Image.frombuffer("RGBA", figure.canvas.get_width_height(), pixels.getvalue())
            image = image.convert("RGB").quantize(palette=_palette(), dither=Image.Dither.NONE)
            image.save(file, "png", compress_level=4, dpi=(figure.dpi, figure.dpi))
        else:
            if format == "svg":  # It holds no fonts, and its reader may not have ours.
                choose_fonts(figure, "sans-serif")
            figure.savefig(file, format=format, metadata=NO_DATE[format])
    return file.getvalue()


@cache
def _palette() -> Image.Image:
    """Return our colours and their tints. A palette makes a PNG a quarter of the size."""
    tinted = [1 - tint * (1 - np.array(to_rgb(c))) for c in STRONG_COLOURS for tint in TINTS]
    colours = np.array([*map(to_rgb, OTHER_COLOURS), *tinted])
    image = Image.new("P", (1, 1))
    image.putpalette(np.round(255 * colours).astype(np.uint8).tobytes())
    return image
