"""Fill an HTML template. Everything that goes in is escaped."""

import base64
import re
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined

from chocobayes.present import wording
from chocobayes.present.figures.font import font_for


def render(template: str, **values: Any) -> bytes:
    environment = Environment(
        loader=ChoiceLoader(
            [PackageLoader(f"chocobayes.{p}") for p in ("present.report", "primer")]
        ),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["png"] = lambda png: _address("image/png", png)
    page = environment.get_template(template).render(w=wording, **values)
    if japanese := "".join(re.findall("[\u2e80-\uffef]+", page)):
        font = _address("font/ttf", font_for(japanese))
        face = f"@font-face {{ font-family: ja; src: url({font}); unicode-range: U+2E80-FFEF; }}"
        page = page.replace("<style>", f"<style>{face}", 1)
    return page.encode(errors="replace")


def _address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
