"""The look that all figures share, and turning one into a PNG.

Margins are fixed in inches: a layout engine would draw every figure twice.
"""

import io
from typing import Any

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager
from matplotlib.textpath import text_to_path
from matplotlib.ticker import MaxNLocator
from PIL import Image

from chocobayes.present import wording
from chocobayes.present.figures.font import JAPANESE_FONT

# Okabe and Ito's palette, which people with any colour blindness can tell apart.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7"
PALE_BLUE, GREY, PALE, INK = "#B5D6EA", "#8A8A8A", "#D9D9D9", "#222222"
LABEL_LINE: dict[str, Any] = {"color": INK, "linestyle": (0, (4, 2)), "linewidth": 1.2}
AXIS_NAMES = {"mean": "Mean net weight (g)", "sd": "Spread between packs, sd (g)"}
WIDTH, DPI = 7.2, 125

fontManager.addfont(JAPANESE_FONT)
mpl.rcdefaults()  # a user's matplotlibrc must not move things about
mpl.rcParams.update(
    {
        "font.family": ["DejaVu Sans", "IPAexGothic"],
        "font.size": 9.5,
        "text.parse_math": False,
        "text.color": INK,
        "text.hinting": "no_hinting",  # a fifth of the drawing time, for no visible gain
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.formatter.useoffset": False,
        "axes.formatter.limits": (-7, 12),
        "axes.titlesize": 9.5,
        "axes.titley": 1.0,
        "legend.frameon": False,
        "legend.fontsize": 9,
        "legend.columnspacing": 1.3,
        "legend.handlelength": 1.8,
    }
)


class Canvas:
    """A title, a line under it, a grid of panels and a legend along the bottom."""

    def __init__(self, title: str, subtitle: str, height: float = 3.9) -> None:
        self.figure, self.height = Figure((WIDTH, height), dpi=DPI), height
        self.figure.text(0.015, 1 - 0.28 / height, title, size=11.5)
        self.figure.text(0.015, 1 - 0.38 / height, subtitle, size=9, va="top", linespacing=1.3)
        self._top = 0.75 + 0.17 * subtitle.count("\n")

    def panels(
        self,
        columns: int = 1,
        rows: int = 1,
        *,
        left: float = 0.85,
        right: float = 0.3,
        gap: float = 0.85,
        top: float = 0.0,
        bottom: float = 0.9,
        row_gap: float = 0.35,
    ) -> list[Axes]:
        top += self._top
        width = (WIDTH - left - right - gap * (columns - 1)) / columns
        height = (self.height - top - bottom - row_gap * (rows - 1)) / rows
        made = []
        for row in reversed(range(rows)):
            for column in range(columns):
                x, y = left + column * (width + gap), bottom + row * (height + row_gap)
                box = (x / WIDTH, y / self.height, width / WIDTH, height / self.height)
                axes = self.figure.add_axes(box)
                axes.xaxis.set_major_locator(MaxNLocator(int(width / 0.55), steps=[1, 2, 5, 10]))
                axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
                # Fixed places spare matplotlib measuring every tick label again.
                axes.xaxis.set_label_coords(0.5, -0.28 / height)
                axes.yaxis.set_label_coords((0.22 - min(left, 0.95)) / width, 0.5)
                made.append(axes)
        return made

    def finish(self, columns: int = 4) -> Figure:
        entries: dict[str, Any] = {}
        for axes in self.figure.axes:
            handles, names = axes.get_legend_handles_labels()
            entries = dict(zip(names, handles, strict=True)) | entries
        if entries:
            self.figure.legend(
                entries.values(), entries, loc="lower center", ncols=columns, borderaxespad=0.2
            )
        return self.figure


def shorten(text: str, inches: float, size: float = 9.5) -> str:
    """Users' text, cut to fit."""
    font, shown = FontProperties(size=size), text[:80]
    while len(shown) * size > 72 * inches and (
        text_to_path.get_text_width_height_descent(shown, font, ismath=False)[0] > 72 * inches
    ):
        shown = shown[:-2]
    return shown if shown == text else shown + "…"


def titled(name: str, label: float | None, topic: str) -> str:
    return f"{shorten(name, 2.4, 11.5)} ({wording.label(label)}): {topic}"


def png(figure: Figure) -> bytes:
    """With a palette, which makes the file, and so the report, a third of the size."""
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    image = Image.frombuffer("RGBA", canvas.get_width_height(), canvas.buffer_rgba()).convert("RGB")
    image = image.quantize(method=Image.Quantize.FASTOCTREE)
    # The octree averages white with its neighbours; put it back.
    palette, background = image.getpalette() or [], image.getpixel((0, 0))
    assert isinstance(background, int)
    palette[3 * background : 3 * background + 3] = 255, 255, 255
    image.putpalette(palette)
    file = io.BytesIO()
    image.save(file, "png", compress_level=3)
    return file.getvalue()
