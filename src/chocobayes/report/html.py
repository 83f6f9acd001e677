"""Fill an HTML template. Everything that goes in is escaped."""

import base64
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from chocobayes import wording


def render(template: str, **values: Any) -> bytes:
    environment = Environment(
        loader=PackageLoader("chocobayes.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["png"] = lambda png: (
        f"data:image/png;base64,{base64.b64encode(png).decode()}"
    )
    return environment.get_template(template).render(w=wording, **values).encode(errors="replace")
