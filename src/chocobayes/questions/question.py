"""What a question declares about itself, so that the workflow can plan before anything is fitted.

The Snakefile imports every declaration on each run, so they import nothing slow.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, NamedTuple


def always(_subject: object) -> bool:
    """Say that a figure is drawn whatever the data."""
    return True


@dataclass(frozen=True)
class Question:
    """The names of the tables, figures and files of draws that a question adds to the results.

    With each figure goes a function that says whether there is one to draw. It is given the
    `Product`, or for a figure across products the project's `Overview`.
    """

    tables: tuple[str, ...] = ()
    product_figures: Mapping[str, Callable[[Any], bool]] = field(default_factory=dict)
    figures_across: Mapping[str, Callable[[Any], bool]] = field(default_factory=dict)
    draws: tuple[str, ...] = ()


class Answers:
    """A record on which each question's answer can be read under the question's name."""

    answers: dict[str, Any]

    def __getattr__(self, question: str) -> Any:
        try:
            return vars(self)["answers"][question]
        except KeyError:
            raise AttributeError(question) from None


class Urgency(IntEnum):
    """The order of the findings on the first screen, which shows the first few."""

    CHECK_THE_DATA = 0
    UNDER_THE_LABEL = 1
    FELL = 2
    DIFFERS = 3
    NOTABLE = 4
    CAVEAT = 5  # what the packs cannot show, which is said after the ranking


class Finding(NamedTuple):
    """A sentence that can be quoted alone, so it names its product."""

    text: str
    urgency: Urgency
    question: str  # the folder whose section holds the evidence
    product: str | None = None  # None where the evidence is not under one product
