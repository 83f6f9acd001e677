"""Fill an HTML template, in the language being spoken. Everything that goes in is escaped."""

import base64
import re
from functools import cache
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from chocobayes.config.units import UNITS
from chocobayes.present import wording
from chocobayes.present.figures.font import font_for
from chocobayes.present.language import language, translate, translate_plural

_SYMBOLS = "|".join(re.escape(unit.symbol) for unit in UNITS)
_AMOUNT = re.compile(rf"±?\d[\d.,]{{0,15}} (?:{_SYMBOLS})(?![a-zA-Z])|\d{{4}}-\d\d-\d\d")
_HEADING = re.compile("<h4[^>]*>(.*?)</h4>")
_JAPANESE = re.compile("[\u2e80-\uffef]")


def render(template: str, **values: Any) -> bytes:
    """Return a whole page, with a font for the Japanese letters that it needs."""
    page = fill(template, **values)
    if letters := "".join(sorted(set(_JAPANESE.findall(page)))):
        font = _address("font/ttf", font_for(letters))
        face = f"@font-face {{ font-family: ja; src: url({font}); unicode-range: U+2E80-FFEF; }}"
        page = page.replace("<style>", f"<style>{face}", 1)
    return page.encode(errors="replace")


def fill(template: str, **values: Any) -> str:
    """Return the HTML of a template, filled with these values."""
    page = _environment().get_template(template).render(**values)
    return page.replace("。\n", "。")  # a template's line break would show as a space


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=ChoiceLoader(
            [PackageLoader(f"chocobayes.{p}") for p in ("report", "report.primer")]
            + [PackageLoader("chocobayes", "questions")]
        ),
        autoescape=True,
        undefined=StrictUndefined,
        optimized=False,  # a template is compiled for one page, so this only costs time
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    # A message may hold markup; the values that fill it are escaped.
    environment.install_gettext_callables(translate, translate_plural, newstyle=True)  # type: ignore[attr-defined]
    environment.policies["ext.i18n.trimmed"] = True
    environment.globals.update(w=wording, language=language)
    environment.filters["png"] = lambda png: _address("image/png", png)
    environment.filters["headings"] = _headings
    environment.filters["unbroken"] = _unbroken
    return environment


def _unbroken(text: str) -> Markup:
    """Keep each number on one line with its unit. The space stays a plain one, to search for."""
    return Markup(_AMOUNT.sub(r'<span class="amount">\g<0></span>', str(escape(text))))


def _headings(markup: Markup) -> str:
    """List the titles of some sections, to stand for them while they are folded."""
    return " · ".join(Markup(title).striptags() for title in _HEADING.findall(markup))


def _address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
