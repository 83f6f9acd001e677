"""What a run says when it ends."""

import sys
from collections.abc import Sequence

from chocobayes.errors import InputError
from chocobayes.project import layout

STOPPED = "chocobayes stopped:"


def show_results() -> None:
    """Only of pages that are up to date: a run for the tables alone leaves an old report behind."""
    stamps = {
        layout.REPORT: (layout.INPUTS_STAMP, layout.CODE_STAMP),
        layout.PRIMER: (layout.CASES_STAMP, layout.CODE_STAMP),
        layout.TABLES / "summary.csv": (layout.INPUTS_STAMP, layout.CODE_STAMP),
    }
    fresh = [
        path
        for path, sources in stamps.items()
        if path.exists() and all(path.stat().st_mtime >= s.stat().st_mtime for s in sources)
    ]
    text = (
        layout.BRIEF.read_text("utf-8") if layout.REPORT in fresh and layout.BRIEF.exists() else ""
    )
    lines = [f"{path.stem.title()}: {path.resolve()}" for path in reversed(fresh)]
    _say("\n".join(["", text, *lines]))


def show_problems(errors: Sequence[InputError]) -> None:
    if errors:
        _say("\n".join(["", STOPPED, *map(str, errors), ""]), error=True)


def _say(text: str, error: bool = False) -> None:
    stream = sys.stderr if error else sys.stdout
    # A cell of the user's may hold terminal escapes, or letters that this console lacks.
    text = "".join(c if c.isprintable() or (c.isspace() and c != "\r") else "?" for c in text)
    encoding = stream.encoding or "utf-8"
    print(text.encode(encoding, "backslashreplace").decode(encoding), file=stream, flush=True)
