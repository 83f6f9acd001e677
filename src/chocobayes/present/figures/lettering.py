"""Measuring text, and making it fit. Widths are in inches."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import matplotlib as mpl
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import FT2Font, LoadFlags

from chocobayes.present.figures.font import JAPANESE_FONT
from chocobayes.present.figures.style import TEXT
from chocobayes.text import has_right_to_left, isolated

FONT_FILES = {  # a letter comes from the first font that has it
    "DejaVu Sans": str(Path(mpl.get_data_path(), "fonts/ttf/DejaVuSans.ttf")),
    "IPAexGothic": str(JAPANESE_FONT),
}
LONGEST_NAME = 200  # letters. No figure has room for more.
LONGEST_LEAD_IN = 8  # letters of a word that are kept before the place where two names part

LEFT_TO_RIGHT = "\u200e"  # Unicode's mark for the direction of writing

_JAPANESE = "\u3000-\u9fff\uff00-\uffef"
_UNBREAKABLE = re.compile(
    rf"""
    [（「]*                                       # an opening bracket stays with what follows
    (?: [ァ-ー]+ | [一-鿿]{{1,4}}[ぁ-ゖ]{{0,3}} | [{_JAPANESE}]  # Japanese has no spaces
      | (?:n\ =\ )? [^ {_JAPANESE}]+ (?:(?<=\d)\ (?:[a-z]{{1,2}}\b|個))? )  # 29.5 g stays whole
    [、。）」：・ゃゅょっ,.:)]* \ *                  # no line starts with these
    """,
    re.VERBOSE,
)


class Font(FontProperties):
    """Our fonts, found by their files, so that matplotlib's own list of fonts is left alone."""

    def __init__(self, size: float = TEXT) -> None:
        super().__init__(family=list(FONT_FILES), size=size)

    def __copy__(self) -> "Font":
        copy = object.__new__(Font)  # the inherited method would make a plain FontProperties
        vars(copy).update(vars(self))
        return copy

    def get_file(self) -> str | None:
        # Matplotlib asks a copy of this for each family in turn.
        return FONT_FILES.get(self.get_family()[0])


def width(text: str, size: float = TEXT) -> float:
    """Of the longest line."""
    return max(sum(map(_ems, line)) for line in text.split("\n")) * size / 72


def wrap(text: str, room: float, size: float = TEXT) -> str:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for word in _UNBREAKABLE.findall(paragraph):
            for piece in [word] if width(word.rstrip(), size) <= room else word:
                if line and width((line + piece).rstrip(), size) > room:
                    lines.append(line.rstrip())
                    line = ""
                line += piece
        lines.append(line.rstrip())
    return "\n".join(map(_left_to_right, lines))


def shorten(name: str, room: float, size: float = TEXT) -> str:
    """A user's text, cut in the middle to fit: names tend to differ at their ends."""
    if width(name, size) > room:
        for kept in range(min(len(name), LONGEST_NAME) // 2, 0, -1):
            cut = f"{name[:kept].rstrip()}…{name[-kept:].lstrip()}"
            if width(cut, size) <= room:
                return isolated(cut)
    return isolated(name)


def shorten_apart(names: Sequence[str], room: float, size: float = TEXT) -> list[str]:
    """Names cut to fit, each keeping its start and the places where it parts from the others."""
    return [
        isolated(name if width(name, size) <= room else _keep_partings(name, names, room, size))
        for name in names
    ]


def _keep_partings(name: str, names: Sequence[str], room: float, size: float) -> str:
    partings = {0} | {_shared_start(name, other) for other in names if other != name}
    for run in range(min(len(name), LONGEST_NAME), 0, -1):
        kept: set[int] = set()
        for parting in partings:
            word_start = name.rfind(" ", 0, parting) + 1
            kept.update(range(max(word_start, parting - min(run, LONGEST_LEAD_IN)), parting + run))
        marked = "".join(letter if i in kept else "…" for i, letter in enumerate(name))
        cut = re.sub(" ?…[… ]*", "…", marked)
        if width(cut, size) <= room:
            return cut
    return shorten(name, room, size)


def _shared_start(one: str, other: str) -> int:
    return next((i for i, letter in enumerate(one) if other[i : i + 1] != letter), len(one))


def _left_to_right(line: str) -> str:
    """A line takes the direction of its first letter, which may belong to a name."""
    return LEFT_TO_RIGHT + line if has_right_to_left(line) else line


@cache
def _ems(letter: str) -> float:
    """How far a letter moves the pen. Adding these up is far quicker than laying the text out."""
    for file in FONT_FILES.values():
        font = _open(file)
        if font.get_char_index(ord(letter)):
            return font.load_char(ord(letter), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM
    return 0.0 if unicodedata.category(letter) == "Cf" else 1.2  # the box for a missing letter


_open = cache(FT2Font)
