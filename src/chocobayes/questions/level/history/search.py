"""Which changes and odd batches a series of lots has had, and how probably.

Shifts are added one by one while the evidence favours one more, and each is then chosen anew
given the rest. The probabilities are those of all the sets of shifts one move from the result.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from scipy.special import softmax

from chocobayes.arrays import Array, Floats
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.lot_series import LotSeries
from chocobayes.models.lots import Course
from chocobayes.questions.level.history.candidates import FEWEST_PACKS, Candidate

MOST_CHANGES, MOST_BATCHES = 12, 6
MOST_COURSES = 100  # only the likeliest are kept
NEGLIGIBLE = 0.001  # the probability of all the sets that are not even looked at

Found = frozenset[Candidate]
NOTHING = (0, 0, 1.0, "", 1.0)  # in place of a candidate: it shifts no lot


@dataclass(frozen=True)
class Shifts:
    courses: dict[Course, float]  # with their probabilities, the likeliest first
    batches: list[Candidate]


def search(series: LotSeries, candidates: list[Candidate], prior: AnswerPrior) -> Shifts:
    judge = _Judge(series, candidates, prior)
    found = _grown(frozenset(), judge)
    for shift in sorted(found):
        found = judge.one_more(found - {shift})
    found = _grown(found, judge)
    batches = [shift for shift in sorted(found) if shift.kind == "batch"]
    return Shifts(_courses(found, judge), batches)


class _Judge:
    """Weighs each candidate as one more shift beside those that were found."""

    def __init__(self, series: LotSeries, candidates: list[Candidate], prior: AnswerPrior) -> None:
        self.candidates = candidates
        self._series, self._prior = series, prior
        self._starts, self._stops, self._sizes, self._kinds, odds = map(
            np.array, zip(NOTHING, *candidates, strict=True)
        )
        self._log_odds = np.log(odds)
        self._changes = {(c.stop, c.size): c for c in candidates if c.kind == "change"}
        self._before = np.r_[0, series.counts.cumsum()][series.edges]
        self._log_ratios, self._onto_grid = series.ratios.grid()
        self._known: dict[Found, Floats] = {}

    def log_masses(self, found: Found) -> Floats:
        """Prior times evidence of `found` alone, and then of it with each candidate."""
        if found not in self._known:
            possible = self._possible(found)
            masses = np.full(len(possible), -np.inf)
            masses[possible] = self._log_evidence(found, possible) + self._log_odds[possible]
            self._known[found] = masses + sum(np.log(shift.odds) for shift in found)
        return self._known[found]

    def one_more(self, found: Found) -> Found:
        """With the best next shift, if there is one that is more likely than not."""
        chances = softmax(self.log_masses(found))
        totals = {kind: chances[self._kinds == kind].sum() for kind in set(self._kinds) - {""}}
        kind = max(sorted(totals), key=totals.__getitem__)
        best = int(np.where(self._kinds == kind, chances, 0).argmax())
        # A change counts wherever it is. A batch has to be at one place, whatever its size.
        same_place = (self._starts == self._starts[best]) & (self._stops == self._stops[best])
        chance = totals[kind] if kind == "change" else chances[same_place].sum()
        return found | self.parts(self.candidates[best - 1]) if chance > chances[0] else found

    def parts(self, shift: Candidate) -> Found:
        if shift.kind != "excursion":
            return frozenset([shift])
        return frozenset(self._changes[edge, shift.size] for edge in (shift.start, shift.stop))

    def _possible(self, found: Found) -> Array:
        """Batches overlap nothing, and each level has enough packs."""
        batches = [shift for shift in found if shift.kind == "batch"]
        is_batch, starts, stops = self._kinds == "batch", self._starts, self._stops
        possible = np.where(
            is_batch, len(batches) < MOST_BATCHES, len(found) - len(batches) < MOST_CHANGES
        )
        for batch in batches:
            overlaps = (starts < batch.stop) & (batch.start < stops)
            covers = (starts <= batch.start) & (batch.stop <= stops)
            possible &= ~overlaps | (covers & ~is_batch)
        for edge in [shift.stop for shift in found if shift.kind == "change"]:
            crowded = np.abs(self._before - self._before[edge]) < FEWEST_PACKS
            inside = (starts < edge) & (edge < stops)
            possible &= ~np.where(is_batch, inside, crowded[starts] | crowded[stops])
        possible[0] = True
        return possible

    def _log_evidence(self, found: Found, among: Array) -> Floats:
        series, ratios = self._series, self._series.ratios
        columns = np.eye(len(series.edges) + 1)
        sums = series.sums.without(columns[series.level])
        for start, stop, size, *_ in sorted(found):
            sums = sums.without(columns[stop] - columns[start], series.variances(size))

        # The same step for all candidates at once, working out only the one sum that is needed.
        products = np.moveaxis(sums.products, (2, 3), (0, 1))
        starts, stops = self._starts[among], self._stops[among]
        own = products[stops, stops] - 2 * products[starts, stops] + products[starts, starts]
        pull = products[stops, -1] - products[starts, -1]
        variances = series.variances(self._sizes[among])
        cost = 1 + np.maximum(own, 0) * variances
        log_between = series.log_between(products[-1, -1] - pull * pull * variances / cost)
        log_determinant = sums.log_determinant + np.log(cost)

        # The sd is integrated out with its prior taken as level across the likelihood's peak.
        freedom = series.packs - 1
        log_variance = np.log((series.within + np.exp(log_between @ self._onto_grid)) / freedom)
        log_sd = (log_variance + np.log1p(ratios.ratios(self._log_ratios))) / 2
        log_mass = ratios.log_prior(self._log_ratios) + self._prior.log_sd_density(log_sd)
        log_mass -= (freedom * log_variance + log_determinant @ self._onto_grid) / 2
        peak = log_mass.max(axis=(1, 2))
        return peak + np.log(np.exp(log_mass - peak[:, None, None]).sum(axis=(1, 2)))


def _grown(found: Found, judge: _Judge) -> Found:
    while (more := judge.one_more(found)) != found:
        found = more
    return found


def _courses(found: Found, judge: _Judge) -> dict[Course, float]:
    """Sets that differ only in batches, or in the sizes of changes, are one course."""
    bases = [found, *(found - {shift} for shift in sorted(found))]
    log_masses = np.array([judge.log_masses(base) for base in bases])
    for row, shift in enumerate(sorted(found), 1):  # the set that was found counts once
        log_masses[row, 1 + judge.candidates.index(shift)] = -np.inf
    chances = softmax(log_masses)
    totals: dict[Course, float] = defaultdict(float)
    for row, column in np.argwhere(chances > NEGLIGIBLE / chances.size):
        shifts = bases[row] | judge.parts(judge.candidates[column - 1]) if column else bases[row]
        course = sorted(shift.stop for shift in shifts if shift.kind == "change")
        totals[tuple(course)] += chances[row, column]
    likeliest = sorted(totals, key=totals.__getitem__, reverse=True)[:MOST_COURSES]
    kept = sum(totals[course] for course in likeliest)
    return {course: float(totals[course] / kept) for course in likeliest}
