"""Bring the translation catalogues in step with the messages in the code and the templates.

    python tools/update_catalogues.py [folder ...]

New messages are added with an empty translation, to fill in; those no longer used are removed.
"""

import ast
import sys
from collections.abc import Sequence
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from chocobayes.config.file import load
from chocobayes.questions.registry import NAMES
from chocobayes.report.primer.cases import Cases

PACKAGE = Path(__file__).resolve().parents[1] / "src/chocobayes"
# Each of these folders has a catalogue. A file's messages go to the nearest one above it.
FOLDERS = [
    *(f"questions/{name}" for name in NAMES),
    "report/files",
    "report/primer",
    "report",
    "ingest",
    "present",
]
MARKERS = {"_": 1, "N_": 1, "ngettext": 2}  # functions, and how many of their arguments are English
HEADER = "# Japanese for chocobayes. A language model made this translation."

English = str | tuple[str, ...]  # a message, or its singular and plural


def messages_in_use(catalogue: str) -> list[English]:
    """Return the English of every message that belongs in this catalogue."""
    found = []
    for path in sorted(PACKAGE.rglob("*")):
        if path.suffix in (".py", ".html") and _catalogue_of(path) == catalogue:
            found += _in_python(path) if path.suffix == ".py" else _in_template(path)
    if catalogue == "report/primer":
        found += load(Cases, PACKAGE.parents[1] / "primer.yaml").texts()
    return list(dict.fromkeys(found))


def translations(catalogue: str) -> dict[English, str]:
    """Return the Japanese that a catalogue holds now, by its English."""
    if not (path := PACKAGE / catalogue / "ja.po").exists():
        return {}
    with path.open("rb") as file:
        return {_key(m.id): "".join(m.string or "") for m in read_po(file) if m.id}


def update(catalogue: str, known: dict[English, str]) -> list[English]:
    """Rewrite one catalogue, and return the messages that still need a translation."""
    known = known | {k: v for k, v in translations(catalogue).items() if v}
    wanted = messages_in_use(catalogue)
    entries = Catalog("ja")
    for message in wanted:
        text = known.get(message, "")
        entries.add(message, text if isinstance(message, str) else (text,)).flags.clear()
    with (PACKAGE / catalogue / "ja.po").open("wb") as file:
        # Babel's own header holds the time of writing, which would change the file on every run.
        file.write(f'{HEADER}\nmsgid ""\nmsgstr ""\n'.encode())
        for line in (
            "Language: ja",
            "Content-Type: text/plain; charset=utf-8",
            "Plural-Forms: nplurals=1; plural=0;",
        ):
            file.write(f'"{line}\\n"\n'.encode())
        file.write(b"\n")
        write_po(file, entries, width=0, omit_header=True)
    return [message for message in wanted if message not in known]


def _key(english: str | Sequence[str]) -> English:
    return english if isinstance(english, str) else tuple(english)


def _in_python(path: Path) -> list[English]:
    """Read the syntax tree, since Babel's own extractor trips over calls among the arguments."""
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    found: list[English] = []
    for call in sorted(calls, key=lambda call: call.lineno):
        forms = call.args[: MARKERS.get(ast.unparse(call.func).split(".")[-1], 0)]
        if texts := [str(form.value) for form in forms if isinstance(form, ast.Constant)]:
            found.append(texts[0] if len(texts) == 1 else (texts[0], texts[1]))
    return found


def _in_template(path: Path) -> list[English]:
    options = {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"}
    return [hit[1] for hit in extract_from_file("jinja2.ext:babel_extract", path, options=options)]


def _catalogue_of(path: Path) -> str:
    name = path.relative_to(PACKAGE).as_posix()
    return next((folder for folder in FOLDERS if name.startswith(f"{folder}/")), "present")


if __name__ == "__main__":
    # These are read before any is rewritten, so that a message that has moved keeps its Japanese.
    known = {k: v for folder in FOLDERS for k, v in translations(folder).items() if v}
    for catalogue in sys.argv[1:] or FOLDERS:
        for message in update(catalogue, known):
            print(f"{catalogue}/ja.po lacks a translation of {message!r}")
