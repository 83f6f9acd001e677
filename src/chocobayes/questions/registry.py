"""The list of questions, and how to find each one's parts."""

from collections.abc import Callable
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any

from chocobayes.questions.question import Question

# They are fitted in this order, and the report shows them in it.
NAMES = [
    "subsets",
    "level",
    "labels",
    "changes",
    "lots",
    "packer",
    "groups",
    "pieces",
    "ranking",
    "rates",
    "identify",
]

QUESTIONS: dict[str, Question] = {
    name: import_module(f"{__package__}.{name}").QUESTION for name in NAMES
}
# Each maps the name of a result to the question that makes it.
TABLES = {table: name for name, q in QUESTIONS.items() for table in q.tables}
FIGURES = {
    f: name for name, q in QUESTIONS.items() for f in (*q.product_figures, *q.figures_across)
}
DRAWS = {draws: name for name, q in QUESTIONS.items() for draws in q.draws}


def folder(question: str) -> Path:
    """Return the folder that holds a question's code, templates and captions."""
    return Path(import_module(f"{__package__}.{question}").__path__[0])


def part(question: str, module: str) -> ModuleType | None:
    """Import one of a question's modules, or return None if it has no such module."""
    name = f"{__package__}.{question}.{module}"
    return import_module(name) if find_spec(name) else None


def functions(module: str, function: str) -> dict[str, Callable[..., Any]]:
    """Return the function of this name from each question whose module has one, in order."""
    found = {name: getattr(part(name, module), function, None) for name in QUESTIONS}
    return {name: value for name, value in found.items() if value}
