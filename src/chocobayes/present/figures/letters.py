"""A font for each letter of a figure.

DejaVu Sans and IPAexGothic are installed with the package, so European and Japanese text looks the
same on every machine. Any other letter comes from a font of the system that has it. If none does,
it is spelt in Latin letters, since rows of empty boxes would not tell names apart.
"""

import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from functools import cache

from anyascii import anyascii
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, fontManager, get_font
from matplotlib.ft2font import FT2Font, LoadFlags
from matplotlib.text import Text

from chocobayes.present.figures.font import JAPANESE_FONT

OUR_FAMILIES = ["DejaVu Sans", "IPAexGothic"]
SANS_SERIF = ("Sans", "Gothic", "Hei", "PingFang", "UI")  # words in the names of such fonts

fontManager.addfont(JAPANESE_FONT)


def drawable(text: str) -> str:
    """Return the text, with Latin letters in place of any that no font has."""
    if text.isascii():
        return text
    return "".join(
        letter if _is_unseen(letter) or family_of(letter) else anyascii(letter) or "?"
        for letter in text
    )


def advance(letter: str) -> float:
    """Return a letter's width as a share of the font size."""
    return _advance(letter, family_of(letter))


def choose_fonts(figure: Figure, *last_resorts: str) -> None:
    """Let the figure's text fall back on the fonts that it needs. Each one more slows drawing."""
    texts = figure.findobj(Text)
    words = [text.get_text() for text in texts]
    for axes in figure.axes:  # Ticks get their labels only when they are asked for.
        words += [label.get_text() for label in (*axes.get_xticklabels(), *axes.get_yticklabels())]
    needed = {OUR_FAMILIES[0], *map(family_of, set("".join(words)))} - {""}
    families = [*sorted(needed, key=lambda name: (name not in OUR_FAMILIES, name)), *last_resorts]
    for text in texts:
        text.set_fontfamily(families)


@cache
def family_of(letter: str) -> str:
    """Return the first font family that has this letter, or "" if none has or it needs none."""
    if _is_unseen(letter):
        return ""
    for family in _families():
        with suppress(OSError, RuntimeError, ValueError):  # A font may be broken, or gone.
            if _font(family).get_char_index(ord(letter)):
                return family
    return ""


def _families() -> Iterator[str]:
    """Yield ours, and then the system's with the sans-serif ones first."""
    yield from OUR_FAMILIES
    names = {font.name for font in fontManager.ttflist if font.weight == 400}
    # A last resort has every letter, but only as a box.
    usable = (name for name in names if "lastresort" not in name.replace(" ", "").lower())
    yield from sorted(usable, key=lambda name: (not any(w in name for w in SANS_SERIF), name))


def _font(family: str) -> FT2Font:
    return get_font(
        fontManager.findfont(FontProperties(family=[family]), fallback_to_default=False)
    )


@cache
def _advance(letter: str, family: str) -> float:
    if not family:
        return 0.0
    font = _font(family)
    return font.load_char(ord(letter), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM


def _is_unseen(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cf")
