"""Gather what each question has to say, for the page and the console."""

from collections import defaultdict
from types import ModuleType
from typing import Any, NamedTuple

from chocobayes.present import wording as w
from chocobayes.present.language import _
from chocobayes.questions import registry
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.question import Finding
from chocobayes.questions.study import Study
from chocobayes.report import files
from chocobayes.text import fold, tidy

# The headline's own question comes first, though it is not the first to be fitted.
TOLD_IN_ORDER = sorted(registry.QUESTIONS, key=lambda name: name != "level")


class Section(NamedTuple):
    """A question's template for one place on the page, with the question's text module."""

    question: str
    template: str
    say: ModuleType | None


def sections(place: str) -> list[Section]:
    """Return the sections that the questions have for this place on the page."""
    return [
        Section(name, f"{name}/{place}.html", registry.part(name, "text"))
        for name in TOLD_IN_ORDER
        if (registry.folder(name) / f"{place}.html").exists()
    ]


def gathered(function: str, subject: Study | Analysis) -> list[Any]:
    """Call the function of this name in each question's text.py, and join what they return."""
    sources = registry.functions("text", function)
    return [item for name in TOLD_IN_ORDER if name in sources for item in sources[name](subject)]


def findings(study: Study) -> list[Finding]:
    """Return what was found, the most urgent first.

    A lone product's headline opens the page, and its own findings already stand beside that.
    """
    found = sorted(gathered("findings", study), key=lambda finding: finding.urgency)
    return [f for f in found if len(study.current) > 1 or f.product is None]


def notices(study: Study) -> list[str]:
    """Return what must be known before any answer is read, such as that the data are simulated."""
    sources = dict.fromkeys(reading.file for reading in study.overview.readings)
    simulated = [file for file in sources if "simulated" in fold(file)]
    told = [_("The packs in {files} are simulated.", files=w.listed(simulated))] * bool(simulated)
    told += w.said_once(_shared_notes(study), len(study.current)).values()
    return told + files.notices(study.overview)


def _shared_notes(study: Study) -> dict[str, list[str]]:
    """Return each note that several products have, with their names, to be said only once."""
    names = defaultdict(list)
    for analysis in study.current:
        names[tidy(analysis.note)].append(analysis.name)
    return {note: owners for note, owners in names.items() if note and len(owners) > 1}


def own_notes(study: Study) -> dict[str, str]:
    """Return the notes that belong to one product alone, by its name."""
    shared = _shared_notes(study)
    return {a.name: tidy(a.note) for a in study.current if tidy(a.note) not in ("", *shared)}
