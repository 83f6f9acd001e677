"""Gather what each question has to say, for the page and the console."""

from types import ModuleType

from chocobayes.questions import registry
from chocobayes.questions.analysis import Analysis


def sections(place: str) -> list[tuple[str, ModuleType | None]]:
    """Return each question's template for a place on the page, with the question's text module."""
    return [
        (f"{name}/{place}.html", registry.part(name, "text"))
        for name in registry.QUESTIONS
        if (registry.folder(name) / f"{place}.html").exists()
    ]


def remarks(analysis: Analysis) -> list[str]:
    """Return the sentences that stand beside a product's headline."""
    sources = registry.functions("text", "remarks").values()
    return [text for source in sources for text in source(analysis)]
