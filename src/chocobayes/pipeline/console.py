"""Print text that may hold anything a user typed, on whatever console there is."""

from collections.abc import Iterable
from typing import TextIO

STOPPED = "chocobayes stopped:"


def say(lines: Iterable[str], stream: TextIO | None) -> None:
    """Print lines without their terminal escapes, spelling out letters that the console lacks."""
    text = "\n".join(lines)
    text = "".join(c if c.isprintable() or (c.isspace() and c != "\r") else "?" for c in text)
    encoding = getattr(stream, "encoding", None) or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
