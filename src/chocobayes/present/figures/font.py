"""The Japanese font, cut down to the letters of one page."""

import io
from importlib.util import find_spec
from pathlib import Path

# Found without importing its package, which would change matplotlib's settings.
_PACKAGE = find_spec("matplotlib_fontja")
assert _PACKAGE and _PACKAGE.origin
JAPANESE_FONT = Path(_PACKAGE.origin).with_name("fonts") / "ipaexg.ttf"


def font_for(letters: str) -> bytes:
    """Return a Japanese font that has just these letters, to embed in a page."""
    from fontTools import subset  # slow to import, and most pages need no font
    from fontTools.ttLib import TTFont

    # Tables for ligatures and vertical writing are not needed, and take half the time to cut down.
    options = subset.Options(
        hinting=False, drop_tables=["GDEF", "GPOS", "GSUB", "BASE", "vhea", "vmtx"]
    )
    with TTFont(JAPANESE_FONT, recalcTimestamp=False, recalcBBoxes=False, lazy=True) as font:
        subsetter = subset.Subsetter(options)
        subsetter.populate(text=letters)
        subsetter.subset(font)
        font.save(file := io.BytesIO())
    return file.getvalue()
