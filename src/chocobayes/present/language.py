"""The language that answers are given in.

Messages are written in English, as whole sentences with named placeholders, and translated by the
gettext catalogue of the folder that holds them. tools/update_catalogues.py keeps those in step.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
ENGLISH = "en"

_language = ContextVar("language", default=ENGLISH)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def language() -> str:
    return _language.get()


def _(message: str, /, **values: object) -> str:
    """The message in today's language, with its {placeholders} filled in."""
    text = translate(message)
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """The form of the message that suits `n`, which also fills the placeholder {n}."""
    return translate_plural(singular, plural, n).format(**{"n": f"{n:,}", **values})


def translate(message: str) -> str:
    return _catalogue(language()).get(message, message)


def translate_plural(singular: str, plural: str, n: int) -> str:
    """Japanese has one form for every number."""
    return _catalogue(language()).get(singular, singular if n == 1 else plural)


@cache
def _catalogue(language: str) -> dict[str, str]:
    """Translations by their English, or by its singular."""
    if language == ENGLISH:
        return {}
    from babel.messages.pofile import read_po  # English need not wait for this import

    translations = {}
    for path in sorted(PACKAGE.rglob(f"{language}.po")):
        with path.open("rb") as file:
            for entry in read_po(file):
                english = entry.id if isinstance(entry.id, str) else entry.id[0]
                if english and (text := "".join(entry.string or "")):
                    translations[english] = text
    return translations
