"""A legend that runs on like text, in as many lines as it needs.

Matplotlib's own keeps to columns, which waste a narrow figure, and takes longer than the plot.
"""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import Collection, LineCollection
from matplotlib.colors import to_rgba_array
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.transforms import Transform

from chocobayes.present.figures.lettering import Font, width, wrap
from chocobayes.present.figures.ticks import LINE

SAMPLE, AFTER_SAMPLE, AFTER_NAME = 0.28, 0.07, 0.2  # inches
LEADING = 0.02  # inches between entries, one above the other
SWATCH = 8.0  # points: a filled area is shown as a line this thick


def draw_legend(figure: Figure, corner: Transform, room: float) -> float:
    """Name all that has a `label`, down from the origin of `corner`. Gives the height taken."""
    entries: dict[str, Artist] = {}
    for axes in figure.axes:
        for artist in axes.get_children():
            name = str(artist.get_label())
            if isinstance(artist, Line2D | Collection | Patch) and name and name[0] != "_":
                entries.setdefault(name, artist)
    filled: dict[float, float] = {}  # how far across, by the top of each line
    bottom, indent = 0.0, SAMPLE + AFTER_SAMPLE
    for name, artist in entries.items():
        text = wrap(name, room - indent)
        # The first line that has room for it, or else a new one.
        roomy = (top for top, x in filled.items() if x + indent + width(name) <= room)
        top = next(roomy, bottom)
        x = filled.get(top, 0.0)
        middle = -top - LINE / 2
        along = [x, x + SAMPLE / 2, x + SAMPLE]
        sample = _sample(artist)
        sample.set(data=(along, [middle] * 3), markevery=[1], transform=corner, clip_on=False)
        figure.add_artist(sample)
        for i, line in enumerate(text.split("\n")):
            figure.text(
                x + indent, middle - 0.05 - i * LINE, line, fontproperties=Font(), transform=corner
            )
        filled[top] = x + indent + width(name) + AFTER_NAME
        bottom = max(bottom, top + LINE * (text.count("\n") + 1) + LEADING)
    return bottom


def _sample(artist: Any) -> Line2D:
    """A line that looks like this artist."""
    if isinstance(artist, Line2D):
        line = Line2D([], [])
        line.update_from(artist)
        line.set_solid_capstyle("butt")
        return line
    if isinstance(artist, LineCollection):
        colours, thickness = artist.get_color(), np.ravel(artist.get_linewidth())[0]
    else:
        colours, thickness = artist.get_facecolor(), SWATCH
    return Line2D(
        [], [], color=to_rgba_array(colours)[0], linewidth=thickness, solid_capstyle="butt"
    )
