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
    """Give all messages in this language, for as long as the context lasts."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


def language() -> str:
    """Return the code of the language being spoken, such as `en` or `ja`."""
    return _language.get()


def _(message: str, /, **values: object) -> str:
    """Translate a message, and fill in its {placeholders}."""
    text = translate(message)
    return text.format(**values) if values else text


def ngettext(singular: str, plural: str, n: int, /, **values: object) -> str:
    """Translate the form of a message that suits `n`, and fill in {n} and the other values."""
    return translate_plural(singular, plural, n).format(**{"n": f"{n:,}", **values})


def translate(message: str) -> str:
    """Look a message up in the language being spoken. One with no translation stays English."""
    return _catalogue(language()).get(message, message)


def translate_plural(singular: str, plural: str, n: int) -> str:
    """Look up the form of a message that suits `n`. Japanese has one form for every number."""
    return _catalogue(language()).get(singular, singular if n == 1 else plural)


@cache
def _catalogue(language: str) -> dict[str, str]:
    """Read all the translations, each under its English or under the singular of that."""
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
