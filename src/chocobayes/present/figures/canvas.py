"""A title, a note, rows of panels and a legend, laid out from top to bottom.

    canvas = Canvas(title, note)
    [axes] = canvas.row()
    axes.plot(x, y, label="Named in the legend")
    axes.set(xlabel=..., ylabel=..., title=...)
    return canvas.finish()

`finish` wraps all text, gives it our fonts, and sizes the margins and the figure to hold it. It
measures by adding up letters' widths: matplotlib's layout engines would draw each figure twice.
"""

from typing import Any, NamedTuple

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, ScaledTranslation, Transform

from chocobayes.present.figures import ticks
from chocobayes.present.figures.legend import draw_legend
from chocobayes.present.figures.lettering import Font, width, wrap
from chocobayes.present.figures.style import DPI, INK, SOFT_INK, TEXT, TITLE, WIDTH
from chocobayes.present.figures.ticks import LINE

# In inches.
MARGIN = 0.08
ROOM = WIDTH - 2 * MARGIN  # for a line of text
BESIDE = 0.2  # at least, between a panel and the edge
FULL_PANEL = WIDTH - 2 * BESIDE  # the width of a panel alone in its row, with no y axis
TICK = 0.1  # from an axis to its marks' labels
BETWEEN_ROWS, BETWEEN_COLUMNS = 0.12, 0.25


class _Row(NamedTuple):
    panels: list[Axes]
    height: float


class Canvas:
    def __init__(self, title: str, note: str = "") -> None:
        self.figure = Figure((WIDTH, 1), dpi=DPI)
        self._rows: list[_Row] = []
        self._depth = MARGIN  # how far down the figure is filled
        self._write(title, TITLE, INK)
        if note:
            self._depth += 0.03
            self._write(note, TEXT, SOFT_INK)

    def row(self, columns: int = 1, height: float = 2.0) -> list[Axes]:
        """Panels side by side, under those made so far. `height` is in inches."""
        panels = [self.figure.add_axes((0, 0, 1, height)) for _ in range(columns)]
        for axes in panels:
            for axis in (axes.xaxis, axes.yaxis):
                axis.set_major_locator(ticks.RoundNumbers())
                axis.set_major_formatter(ticks.Plain())
        self._rows.append(_Row(panels, height))
        return panels

    def finish(self) -> Figure:
        # Until its height is known, the figure is one inch high, and the panels hang below it.
        firsts, lasts = ([row.panels[end] for row in self._rows] for end in (0, -1))
        left = max([MARGIN + _width_of_marks(axes) for axes in firsts] + _overhangs(firsts, 0))
        right = max(_overhangs(lasts, 1))
        for row in self._rows:
            self._place(row, left, right)
        self._depth += BETWEEN_ROWS
        self._depth += draw_legend(self.figure, self._at_depth(), ROOM)
        height = self._depth + MARGIN / 2
        for axes in self.figure.axes:
            x, y, across, up = axes.get_position().bounds
            axes.set_position((x, 1 + y / height, across, up / height))
        self.figure.set_size_inches(WIDTH, round(height * DPI) / DPI)
        return self.figure

    def _write(self, text: str, size: float, colour: str) -> None:
        for line in wrap(text, ROOM, size).split("\n"):
            self._depth += LINE * size / TEXT
            self.figure.text(
                0, 0.04, line, color=colour, fontproperties=Font(size), transform=self._at_depth()
            )

    def _at_depth(self) -> Transform:
        """Inches from the left margin, at the depth filled so far."""
        top_left = ScaledTranslation(0, 1, self.figure.transFigure)  # type: ignore[arg-type]
        return Affine2D().translate(MARGIN, -self._depth) + self.figure.dpi_scale_trans + top_left

    def _place(self, row: _Row, left: float, right: float) -> None:
        alike = [other.panels for other in self._rows if len(other.panels) == len(row.panels)]
        columns = list(zip(*alike, strict=True))[1:]
        gaps = [left] + [BETWEEN_COLUMNS + max(map(_width_of_marks, panels)) for panels in columns]
        across = (WIDTH - right - sum(gaps)) / len(row.panels)
        # What is written over a panel starts where the labels of its y axis do.
        outdents = [left - MARGIN] + [gap - BETWEEN_COLUMNS for gap in gaps[1:]]
        self._depth += BETWEEN_ROWS + max(
            _head(axes, outdent, across) for axes, outdent in zip(row.panels, outdents, strict=True)
        )
        x, feet = 0.0, []
        for axes, gap in zip(row.panels, gaps, strict=True):
            x += gap
            axes.set_position((x / WIDTH, -self._depth - row.height, across / WIDTH, row.height))
            before = gap if axes is row.panels[0] else BETWEEN_COLUMNS / 2
            after = right if axes is row.panels[-1] else BETWEEN_COLUMNS / 2
            ticks.thin(axes.xaxis, before - 0.02, after - 0.02)
            ticks.thin(axes.yaxis, LINE, LINE)
            feet.append(_foot(axes, across))
            _use_our_fonts(axes)
            x += across
        self._depth += row.height + max(feet)


def _width_of_marks(axes: Axes) -> float:
    first: Any = axes.yaxis.majorTicks[0]
    away = (first.get_tick_padding() + first.get_pad()) / 72
    return max((away + width(text) for text in ticks.labels(axes.yaxis).values()), default=0)


def _overhangs(panels: list[Axes], side: int) -> list[float]:
    """The margins that would hold marks at one end of each x axis, such as the first date."""
    margins = [BESIDE]
    for axes in panels:
        if not isinstance(axes.xaxis.get_major_locator(), ticks.RoundNumbers):
            limits = axes.get_xlim()
            for place, text in ticks.labels(axes.xaxis).items():
                if abs(place - limits[side]) < 0.1 * abs(limits[1] - limits[0]):
                    margins.append(min(width(text) / 2 + MARGIN / 2, WIDTH / 8))
    return margins


def _head(axes: Axes, outdent: float, across: float) -> float:
    """Put the title and the y axis's name over a panel, level. Gives the height that they take."""
    height = 0.1 if axes.get_ylabel() else 0.04
    for text in (axes.yaxis.label, axes.title):
        place = _offset(axes, -outdent, height)
        if text is axes.title:
            text.set(position=(0, 1), transform=place)
        else:
            axes.yaxis.set_label_coords(0, 1, place)
        text.set(rotation=0, ha="left", va="bottom", rotation_mode="default")
        height += _wrap_in_place(text, outdent + across)
    return height


def _foot(axes: Axes, across: float) -> float:
    """Put the x axis's name under its marks. Gives the height that both take."""
    lines = [text.count("\n") + 1 for text in ticks.labels(axes.xaxis).values()]
    height = TICK + LINE * max(lines) if lines else 0.04
    axes.xaxis.set_label_coords(0.5, 0, _offset(axes, 0, -height))
    return height + _wrap_in_place(axes.xaxis.label, across + BETWEEN_COLUMNS / 2)


def _offset(axes: Axes, right: float, up: float) -> Transform:
    return axes.transAxes + ScaledTranslation(right, up, axes.figure.dpi_scale_trans)


def _wrap_in_place(text: Text, room: float) -> float:
    """Gives its height."""
    if not text.get_text():
        return 0
    text.set_text(wrap(text.get_text(), room))
    return LINE * (text.get_text().count("\n") + 1)


def _use_our_fonts(axes: Axes) -> None:
    # Marks that are made later, when the figure is drawn, copy the first one's looks.
    marks = [tick.label1 for axis in (axes.xaxis, axes.yaxis) for tick in axis.majorTicks]
    for text in (axes.title, axes.xaxis.label, axes.yaxis.label, *axes.texts, *marks):
        text.set_fontproperties(Font())
