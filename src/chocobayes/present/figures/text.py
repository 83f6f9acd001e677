"""Wrapping sentences and shortening names to fit a figure. Widths are in inches.

matplotlib wraps only at spaces, which Japanese does not have, and cannot shorten a name.
"""

import re
from collections import Counter
from collections.abc import Sequence

from chocobayes.present.figures.letters import advance, drawable
from chocobayes.present.figures.style import TEXT
from chocobayes.text import LONGEST_NAME, has_right_to_left, isolated

LINE = 0.17  # from one line of text to the next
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


def width(text: str, size: float = TEXT) -> float:
    """Return the width of the longest line."""
    return max(sum(map(advance, line)) for line in text.split("\n")) * size / 72


def wrap(text: str, room: float, size: float = TEXT) -> str:
    """Break text into lines that fit the room, where a reader would break it."""
    lines = []
    for paragraph in drawable(text).split("\n"):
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
    """Cut a user's text in the middle to fit, since names tend to differ at their ends."""
    name = drawable(name)
    if width(name, size) > room:
        for kept in range(min(len(name), LONGEST_NAME) // 2, 0, -1):
            cut = f"{name[:kept].rstrip()}…{name[-kept:].lstrip()}"
            if width(cut, size) <= room:
                return isolated(cut)
    return isolated(name)


def shorten_apart(names: Sequence[str], room: float) -> list[str]:
    """Cut names to fit, each keeping its start and the places where it parts from the others."""
    spelt = [drawable(name) for name in names]
    # Names in letters that no font has may sound alike, and so be spelt alike.
    spellings = Counter(dict(zip(names, spelt, strict=True)).values())
    spelt = [f"{s} ({i})" if spellings[s] > 1 else s for i, s in enumerate(spelt, 1)]
    return [
        isolated(name if width(name) <= room else _keep_partings(name, spelt, room))
        for name in spelt
    ]


def _keep_partings(name: str, names: Sequence[str], room: float) -> str:
    partings = {0} | {_shared_start(name, other) for other in names if other != name}
    for run in range(min(len(name), LONGEST_NAME), 0, -1):
        kept: set[int] = set()
        for parting in partings:
            word_start = name.rfind(" ", 0, parting) + 1
            kept.update(range(max(word_start, parting - min(run, LONGEST_LEAD_IN)), parting + run))
        gapped = "".join(letter if i in kept else "…" for i, letter in enumerate(name))
        cut = re.sub(" ?…[… ]*", "…", gapped)
        if width(cut) <= room:
            return cut
    return shorten(name, room)


def _shared_start(one: str, other: str) -> int:
    return next((i for i, letter in enumerate(one) if other[i : i + 1] != letter), len(one))


def _left_to_right(line: str) -> str:
    """Keep a line left to right, even if it starts with a name in Arabic or Hebrew."""
    return LEFT_TO_RIGHT + line if has_right_to_left(line) else line
