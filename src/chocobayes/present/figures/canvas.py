"""A figure of the page's width, with a title, a note, rows of panels and a legend.

    canvas = Canvas(title, note)
    [axes] = canvas.row()
    axes.plot(x, y, label="Named in the legend")
    axes.set(xlabel=..., ylabel=..., title=...)
    return canvas.finish()

matplotlib's tight layout sets the margins. It fits panels into a figure of a given size, whereas
here each panel has a given height and the figure grows to hold them.
"""

import math

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.layout_engine import TightLayoutEngine
from matplotlib.text import Text

from chocobayes.present.figures import axis
from chocobayes.present.figures.letters import choose_fonts
from chocobayes.present.figures.style import DPI, SOFT_INK, TEXT, TITLE, WIDTH
from chocobayes.present.figures.text import width, wrap

# All lengths are in inches.
MARGIN = 0.1
ROOM = WIDTH - 2 * MARGIN  # for a line of text
FULL_PANEL = WIDTH - 0.4  # about the width of a panel that is alone in its row and has no y axis
GAP = 0.12  # between panels, with their text
LEGEND_KEY, LEGEND_GAP = 0.35, 0.2  # before the text of each entry, and after it
EM = TEXT / 72
MOST_LAYOUTS = 4  # One is nearly always enough.


class Canvas:
    """A figure that is being built from the top down."""

    def __init__(self, title: str, note: str = "") -> None:
        self.figure = Figure((WIDTH, 1), dpi=DPI)
        FigureCanvasAgg(self.figure)
        self._header = [self.figure.text(0, 0, wrap(title, ROOM, TITLE), size=TITLE)]
        if note:
            self._header.append(self.figure.text(0, 0, wrap(note, ROOM), color=SOFT_INK))
        self._rows: list[list[Axes]] = []
        self._heights: list[float] = []

    def row(self, columns: int = 1, height: float = 2.0) -> list[Axes]:
        """Add panels side by side, under those made so far. `height` is in inches."""
        panels = [self.figure.add_subplot(1, columns, i + 1) for i in range(columns)]
        for axes in panels:
            axis.numbers(axes.xaxis, ROOM / columns)
            axis.numbers(axes.yaxis, height)
        self._rows.append(panels)
        self._heights.append(height)
        return panels

    def finish(self) -> Figure:
        """Lay the figure out and return it. All that has a `label` is named in its legend."""
        figure = self.figure
        self._add_legend()
        choose_fonts(figure)
        above, gap, below = self._lay_out_panels() if self._rows else (0, 0, 0)
        tops = np.cumsum([MARGIN, *(_height(text) + 0.05 for text in self._header)])
        above += tops[-1]
        below += sum(legend.get_window_extent().height / DPI + MARGIN for legend in figure.legends)
        panels = sum(self._heights) + gap * (len(self._rows) - 1)
        figure.set_size_inches(WIDTH, height := round((above + panels + below) * DPI) / DPI)
        if self._rows:
            hspace = gap / float(np.mean(self._heights))
            figure.subplots_adjust(top=1 - above / height, bottom=below / height, hspace=hspace)
        for text, top in zip(self._header, tops, strict=False):
            text.set(position=(MARGIN / WIDTH, 1 - top / height), va="top")
        return figure

    def _lay_out_panels(self) -> tuple[float, float, float]:
        """Set the side margins, and return the room needed above, between and below the rows."""
        figure, columns = self.figure, math.lcm(*map(len, self._rows))
        grid = figure.add_gridspec(len(self._rows), columns, height_ratios=self._heights)
        names = {}
        for i, row in enumerate(self._rows):
            span = columns // len(row)
            for j, axes in enumerate(row):
                axes.set_subplotspec(grid[i, j * span : (j + 1) * span])
                names[axes] = _take_names(axes)
        figure.set_figheight(height := sum(self._heights) + 3 * len(self._rows))
        # The figure does not keep the engine, or it would be drawn twice each time it is saved.
        engine = TightLayoutEngine(
            pad=MARGIN / EM,
            h_pad=1.5 * GAP / EM,
            w_pad=2 * GAP / EM,
            rect=None,  # type: ignore[arg-type]  # as in Figure.tight_layout
        )
        # How text wraps and which ticks fit depend on the panels' widths, which depend on them.
        self._fit_text(names)
        for _layout in range(MOST_LAYOUTS):
            before = figure.axes[0].bbox.width
            engine.execute(figure)
            if not self._fit_text(names) and figure.axes[0].bbox.width > 0.8 * before:
                break
        margins = figure.subplotpars
        bottoms, tops, *_sides = grid.get_grid_positions(figure)
        gap = max(bottoms[:-1] - tops[1:], default=0)
        return (1 - margins.top) * height, gap * height, margins.bottom * height

    def _fit_text(self, names: dict[Axes, tuple[str, str]]) -> bool:
        """Fit each panel's text to its present width, and say whether any of it changed."""
        changed = False
        for row, height in zip(self._rows, self._heights, strict=True):
            for axes in row:
                left, _bottom, across, _up = np.array(axes.get_position().bounds) * WIDTH
                outdent = left - MARGIN if axes is row[0] else 0
                axes.title.set_x(-outdent / across)
                texts, rooms = (axes.title, axes.xaxis.label), (outdent + across, across + GAP)
                for text, name, room in zip(texts, names[axes], rooms, strict=True):
                    wrapped = wrap(name, room)
                    changed |= wrapped != text.get_text()
                    text.set_text(wrapped)
                changed |= axis.thin(axes.xaxis, across) | axis.thin(axes.yaxis, height)
        return changed

    def _add_legend(self) -> None:
        entries: dict[str, Artist] = {}
        for axes in self.figure.axes:
            for handle, label in zip(*axes.get_legend_handles_labels(), strict=True):
                entries.setdefault(wrap(label, ROOM - LEGEND_KEY), handle)
        if not entries:
            return
        widths = np.array([LEGEND_KEY + width(label) + LEGEND_GAP for label in entries])
        columns = max(
            n
            for n in range(1, len(entries) + 1)
            if n == 1 or sum(map(max, np.array_split(widths, n))) <= ROOM + LEGEND_GAP
        )
        self.figure.legend(
            entries.values(),
            list(entries),
            ncols=columns,
            loc="lower left",
            bbox_to_anchor=(MARGIN, MARGIN),
            bbox_transform=self.figure.dpi_scale_trans,
        )


def _take_names(axes: Axes) -> tuple[str, str]:
    """Return a panel's heading and the name of its x axis.

    The name of the y axis joins the heading, where it reads level and takes none of the width.
    """
    axes.title.set_horizontalalignment("left")
    axes.yaxis.label.set_visible(False)
    for unnamed in [axes.yaxis] if axes.get_xlabel() else [axes.yaxis, axes.xaxis]:
        unnamed.set_label_coords(0, 0)  # or matplotlib measures all the ticks to find it a place
    return "\n".join(filter(None, (axes.get_title(), axes.get_ylabel()))), axes.get_xlabel()


def _height(text: Text) -> float:
    return text.get_window_extent().height / DPI
