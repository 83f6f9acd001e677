"""The packs between two unmistakable jumps, examined lot by lot."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from chocobayes.arrays import Array
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.lot_series import LotSeries
from chocobayes.models.lots import Course
from chocobayes.questions.level.history.candidates import Candidate, find_candidates
from chocobayes.questions.level.history.search import search
from chocobayes.questions.level.history.slips import find_slips
from chocobayes.questions.level.history.stretch import Stretch, tamed

# After a change this sure, so many lots and packs show their own spread, which may be new too.
SETTLED, SETTLED_LOTS, SETTLED_PACKS = 0.99, 10, 30


class Turn(NamedTuple):
    """A change that is more likely than not."""

    edge: int
    probability: float


@dataclass(frozen=True)
class Era:
    packs: Stretch  # without the slips
    edges: Array  # the lots that shifts refer to
    courses: dict[Course, float]
    batches: list[Candidate]
    searched: bool

    @classmethod
    def of(cls, packs: Stretch, prior: AnswerPrior, slips: bool, changes: bool) -> Self:
        """`slips` and `changes` say whether to look for them."""
        if slips and (far := find_slips(packs, prior)).any():
            packs = packs.take(~far)
        if changes and np.ptp(packs.starts):
            calm = tamed(packs.weights, packs.neighbours, packs.step)
            edges, candidates = find_candidates(packs, calm)
            if any(candidate.kind == "change" for candidate in candidates):
                # A run of equal readings from a coarse scale must not pass for a tiny spread.
                rounding = len(calm) * packs.rounding_variance
                found = search(LotSeries.of(calm, packs.lots, edges, rounding), candidates, prior)
                return cls(packs, edges, found.courses, found.batches, True)
        return cls(packs, np.array([0, len(packs.counts)]), {(): 1.0}, [], False)

    @property
    def p_changed(self) -> float:
        return sum(chance for course, chance in self.courses.items() if course)

    @property
    def turns(self) -> list[Turn]:
        """The likeliest course among those with the median number of changes."""
        chances = np.bincount([*map(len, self.courses)], [*self.courses.values()])
        number = np.searchsorted(chances.cumsum(), 0.5)
        edges = list(next(course for course in self.courses if len(course) == number))
        support = np.zeros(len(edges))
        for course, chance in self.courses.items() if edges else ():
            # Wherever a course has a change, that speaks for the nearest one that is told.
            apart = [np.abs(self.edges[edges] - self.edges[edge]) for edge in course]
            support[list({distances.argmin() for distances in apart})] += chance
        return [Turn(*turn) for turn in zip(edges, support.tolist(), strict=True)]

    def since_settled(self) -> "Era":
        """Without the packs before a sure change that enough others have followed."""
        lots = self.packs.lots
        for edge, probability in reversed(self.turns):
            later = lots >= self.edges[edge]
            enough = self.edges[-1] - self.edges[edge] >= SETTLED_LOTS
            if probability >= SETTLED and enough and later.sum() >= SETTLED_PACKS:
                courses: dict[Course, float] = {}
                for course, chance in self.courses.items():
                    rest = tuple(other - edge for other in course if other > edge)
                    courses[rest] = courses.get(rest, 0) + chance
                packs = self.packs.take(later).numbered(lots[later])
                return Era(packs, self.edges[edge:] - self.edges[edge], courses, [], True)
        return self
