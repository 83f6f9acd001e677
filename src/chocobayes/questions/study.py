"""All that the report, the console and a notebook tell."""

from dataclasses import dataclass
from functools import cached_property

from chocobayes.ingest.overview import Overview
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.identify.fit import Identification
from chocobayes.questions.labels.fit import LabelCut, find_label_cuts
from chocobayes.questions.ranking.fit import Ranking, rank
from chocobayes.questions.rates.fit import Rate


@dataclass(frozen=True)
class Contents:
    overview: Overview
    analyses: list[Analysis]
    rates: list[Rate]
    identification: Identification | None
    versions: dict[str, str]

    @cached_property
    def ranking(self) -> Ranking:
        return rank(self.analyses)

    @cached_property
    def named(self) -> dict[str, Analysis]:
        return {a.name: a for a in self.analyses}

    @property
    def in_order(self) -> list[Analysis]:
        return self.ranking.ranked + self.ranking.queried + self.ranking.unlabelled

    def cuts_of(self, analysis: Analysis) -> list[tuple[LabelCut, Analysis, Analysis]]:
        return [cut for cut in self.label_cuts if analysis.name in (cut[0].old, cut[0].new)]

    @cached_property
    def label_cuts(self) -> list[tuple[LabelCut, Analysis, Analysis]]:
        """Each with the product under its old label, and under its new one."""
        cuts = find_label_cuts(self.analyses)
        return [(cut, self.named[cut.old], self.named[cut.new]) for cut in cuts]
