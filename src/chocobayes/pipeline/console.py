"""What a run says on the console. `chocobayes run` picks these lines out of Snakemake's log."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TextIO
from urllib.parse import unquote_to_bytes, urlsplit

from chocobayes.pipeline import layout

STOPPED = "chocobayes stopped:"
WARNING = "chocobayes: "
UP_TO_DATE = "Up to date: "
PAGES = (layout.table("summary"), layout.PRIMER, layout.REPORT)


def show_results(pages: Sequence[Path]) -> None:
    """`pages` are current ones, each with its whole path."""
    briefs = [page.parents[1] / layout.BRIEF for page in pages if page.name == layout.REPORT.name]
    answers = "".join(brief.read_text("utf-8") for brief in briefs)
    _say(["", answers, *(f"{page.stem.title()}: {page}" for page in pages)], sys.stdout)


def show_up_to_date(pages: Sequence[Path]) -> None:
    """Before the run: Snakemake calls no handler of ours when it finds nothing to do."""
    if pages:
        _say([f"{UP_TO_DATE}{page.as_uri()}" for page in pages], sys.stderr)


def pages_named(lines: Iterable[str]) -> list[Path]:
    """In the lines of `show_up_to_date`. As addresses, paths get through any console unchanged."""
    addresses = (line.removeprefix(UP_TO_DATE).strip() for line in lines)
    paths = (os.fsdecode(unquote_to_bytes(urlsplit(address).path)) for address in addresses)
    return [Path(path.lstrip("/") if os.name == "nt" else path) for path in paths]


def show_problems(problems: Iterable[str], report: Path | None = None) -> None:
    """`report` is one that is still on disk."""
    earlier = [f"{report} is from an earlier run."] if report else []
    _say(["", STOPPED, *dict.fromkeys(problems), *earlier, ""], sys.stderr)


def warn(sentence: str) -> None:
    _say([WARNING + sentence], sys.stderr)


def _say(lines: list[str], stream: TextIO) -> None:
    # A cell of the user's may hold terminal escapes, or letters that this console lacks.
    text = "\n".join(lines)
    text = "".join(c if c.isprintable() or (c.isspace() and c != "\r") else "?" for c in text)
    encoding = stream.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
