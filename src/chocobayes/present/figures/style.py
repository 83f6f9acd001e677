"""The look that all figures share.

A figure is narrow and its type is large, so that 10 pt text is still 10 px on a phone. Colour never
carries a meaning alone, and no text calls one dark or light: a page in dark mode inverts them.
"""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib as mpl

WIDTH = 4.8  # inches
DPI = 150
TEXT, TITLE = 10.0, 12.0  # points. Nothing is smaller than TEXT.

# Okabe and Ito's palette, which people with any colour blindness can tell apart.
BLUE, ORANGE, GREEN, RED, PURPLE = "#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7"
SKY, PALE_BLUE, PALE_ORANGE, PALE = "#56B4E9", "#B5D6EA", "#F7DFAA", "#D9D9D9"
FAINT, GREY, SOFT_INK, INK = "#F0F0F0", "#8A8A8A", "#555555", "#222222"
# A PNG holds only these, and the tints of the strong ones.
STRONG_COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, INK)
OTHER_COLOURS = ("white", FAINT, PALE_BLUE, PALE_ORANGE, PALE, GREY, SOFT_INK)

LABEL_LINE: dict[str, Any] = {"color": INK, "linestyle": (0, (4, 2)), "linewidth": 1.2}
# Each is thinner and more broken than the one before, so that all show where they coincide.
CURVES: tuple[dict[str, Any], ...] = (
    {"color": SKY, "linestyle": "-", "linewidth": 4.0},
    {"color": RED, "linestyle": (0, (4, 2)), "linewidth": 1.8},
    {"color": INK, "linestyle": (0, (1, 2)), "linewidth": 1.3},
)

# A user's own settings must not move things about, so ours start from matplotlib's defaults.
_NOT_LOOKS = ("backend", "interactive")
_SETTINGS: dict[Any, Any] = {
    key: mpl.rcParamsDefault[key] for key in mpl.rcParamsDefault if key not in _NOT_LOOKS
} | {
    "font.family": ["DejaVu Sans"],
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],  # for whoever opens an SVG
    "font.size": TEXT,
    "text.parse_math": False,  # a $ in a name is a $
    "text.hinting": "no_hinting",  # Letters keep the widths that wrapping counts on.
    "text.color": INK,
    "axes.edgecolor": SOFT_INK,
    "axes.labelcolor": INK,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlesize": TEXT,
    "axes.titlepad": 8,
    "axes.titley": 1.0,  # a fixed place spares matplotlib measuring what lies around it
    "axes.formatter.useoffset": False,
    "axes.formatter.limits": (-9, 12),  # No weight gets an exponent.
    "figure.subplot.left": 0.06,
    "figure.subplot.right": 0.98,
    "legend.frameon": False,
    "legend.borderpad": 0,
    "legend.borderaxespad": 0,
    "legend.labelspacing": 0.3,
    "legend.handletextpad": 0.5,
    "legend.columnspacing": 1.4,
    "lines.solid_capstyle": "butt",
    "xtick.color": SOFT_INK,
    "ytick.color": SOFT_INK,
    "xtick.labelcolor": INK,
    "ytick.labelcolor": INK,
    "pdf.fonttype": 42,  # TrueType: publishers refuse the default, Type 3
    "svg.fonttype": "none",  # Text stays text, so that it can be edited.
    "svg.hashsalt": "chocobayes",  # or each SVG's ids are random
}


def our_settings() -> AbstractContextManager[None]:
    """Return a context in which matplotlib has our settings. Figures are built and saved in it."""
    # Setting a value costs far more than comparing it.
    differing = {key: value for key, value in _SETTINGS.items() if mpl.rcParams[key] != value}
    return mpl.rc_context(differing)
