"""A font for each letter of a figure.

DejaVu Sans and IPAexGothic are installed with the package, so European and Japanese text looks the
same on every machine. Any other letter comes from a font of the system that has it. If none does,
it is spelt in Latin letters, since rows of empty boxes would not tell names apart.
"""

import unicodedata
from functools import cache

from anyascii import anyascii
from matplotlib.figure import Figure
from matplotlib.font_manager import FontEntry, FontPath, fontManager, get_font
from matplotlib.ft2font import LoadFlags
from matplotlib.text import Text

from chocobayes.present.figures.font import JAPANESE_FONT

OUR_FAMILIES = ["DejaVu Sans", "IPAexGothic"]
SANS_SERIF = ("Sans", "Gothic", "Hei", "PingFang", "UI")  # words in the names of such fonts

fontManager.addfont(JAPANESE_FONT)


def drawable(text: str) -> str:
    """Return the text, with Latin letters in place of any that no font has."""
    if text.isascii():
        return text
    return "".join(map(_stand_in, text))


@cache
def advance(letter: str) -> float:
    """Return a letter's width as a share of the font size."""
    if not (entry := font_of(letter)):
        return 0.0
    font = get_font(FontPath(entry.fname, entry.index))
    return font.load_char(ord(letter), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM


def choose_fonts(figure: Figure, *last_resorts: str) -> None:
    """Let the figure's text fall back on the fonts that it needs. Each one more slows drawing."""
    texts = figure.findobj(Text)
    words = [text.get_text() for text in texts]
    for axes in figure.axes:  # Ticks get their labels only when they are asked for.
        words += [label.get_text() for label in (*axes.get_xticklabels(), *axes.get_yticklabels())]
    fonts = filter(None, map(font_of, set("".join(words))))
    needed = {OUR_FAMILIES[0], *(font.name for font in fonts)}
    families = [*sorted(needed, key=lambda name: (name not in OUR_FAMILIES, name)), *last_resorts]
    for text in texts:
        text.set_fontfamily(families)


@cache
def font_of(letter: str) -> FontEntry | None:
    """Return the first font that has this letter, or None if none has it or it needs none."""
    if _is_unseen(letter):
        return None
    return next((font for font in _fonts() if ord(letter) in _letters(font)), None)


def _stand_in(letter: str) -> str:
    if _is_unseen(letter) or font_of(letter):
        return letter
    is_accent = unicodedata.category(letter).startswith("M")
    return anyascii(letter) or ("" if is_accent else "?")


@cache
def _fonts() -> list[FontEntry]:
    """List the plain face of each font: ours, then the system's sans-serif ones, then the rest."""

    def order(font: FontEntry) -> tuple[bool, bool, str]:
        is_sans_serif = any(word in font.name for word in SANS_SERIF)
        return font.name not in OUR_FAMILIES, not is_sans_serif, font.name

    plain = {
        font.name: font
        for font in reversed(fontManager.ttflist)  # matplotlib uses the first of a name.
        if (font.style, font.weight, font.stretch) == ("normal", 400, "normal")
        and "lastresort" not in font.name.replace(" ", "").lower()  # It has only boxes.
    }
    return sorted(plain.values(), key=order)


@cache
def _letters(font: FontEntry) -> frozenset[int]:
    try:
        return frozenset(get_font(FontPath(font.fname, font.index)).get_charmap())
    except (OSError, RuntimeError):  # It is broken, or was removed after matplotlib listed it.
        return frozenset()


def _is_unseen(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cf")
