"""All products' answers, with the answers to the questions that span products."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from chocobayes.config.keys import Config
from chocobayes.ingest.overview import Overview
from chocobayes.questions import registry
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.question import Answers

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Study(Answers):
    """Everything that the tables, the report and the console tell.

    `study.rates` is what `fit_across` in `questions/rates/fit.py` returned, and so on.
    """

    overview: Overview
    analyses: list[Analysis]
    answers: dict[str, Any] = field(default_factory=dict)

    @property
    def config(self) -> Config:
        """The project's settings."""
        return self.overview.config

    @cached_property
    def named(self) -> dict[str, Analysis]:
        """Each product's analysis, by the product's name."""
        return {analysis.name: analysis for analysis in self.analyses}

    @property
    def current(self) -> list[Analysis]:
        """The products whose label has not been replaced, the most generous first."""
        return [self.named[name] for name in self.ranking.current]

    def table(self, name: str) -> "pd.DataFrame | None":
        """Build one of the questions' tables. None means that the project has no such file."""
        return getattr(registry.part(registry.TABLES[name], "table"), name)(self)


def combine(overview: Overview, analyses: list[Analysis]) -> Study:
    """Put each question that spans products, in the order in which they are listed."""
    study = Study(overview, analyses)
    for question, fit in registry.functions("fit", "fit_across").items():
        study.answers[question] = fit(study)
    return study
