"""Labels that took another's place, as against two sizes that are sold side by side.

Two sizes turn up in any order, unless whoever weighs them takes one after the other. A new label
follows the old one, though old stock may linger. Bayes' rule weighs the order that was seen.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from scipy.special import gammaln

from chocobayes.arrays import Array
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.interval import Interval
from chocobayes.ingest.product import Product
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.labels.occasions import Occasions
from chocobayes.questions.study import Study

# Before the order is seen: the chance that a label a little under, or over, another replaced it.
PRIOR_CUT = 0.7
PRIOR_RAISE = 0.3
SIZE_APART = 0.35  # the log ratio at which that chance halves: half or double is another size
SHORT_WATCH = 30  # days; a label seldom changes within so few
# The chance that two sizes on sale together are weighed, or listed, one after the other.
IN_TURN_BY_DATE = 0.1
IN_TURN_BY_ROW = 0.5
# Each old pack seen after a new one makes an order less likely by one of these factors.
LINGERING = np.array([1e-9, 0.3, 0.6])
REPORTED = 0.5  # the least probability


@dataclass(frozen=True)
class LabelCut:
    """A change of label, down or up. It starts at the first pack of the product `new`."""

    family: str
    old: str  # the names of the two products
    new: str
    label_before: float
    label_after: float
    before: Interval  # mean contents
    after: Interval
    difference: Interval  # after less before
    date: np.datetime64  # of the first pack under the new label; NaT if by row order
    probability: float
    by_row_order: bool  # undated rows of one file, whose order was taken as time


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> Occasions | None:
    """Note when the product was weighed, unless changes are not looked for."""
    return Occasions.of(product) if config.find_changes else None


def fit_across(study: Study) -> list[LabelCut]:
    """Find the labels that took another's place."""
    return find_label_cuts(study.analyses)


def find_label_cuts(analyses: list[Analysis]) -> list[LabelCut]:
    """By family, oldest first. A label replaces at most one other, and is replaced at most once."""
    families = defaultdict(list)
    for a in analyses:
        if a.family and a.label and a.labels and not a.answer.queries.label:
            families[a.family, a.unit.base].append((a, a.labels))
    cuts = []
    for members in families.values():
        dated = [(a, seen.days.astype(np.int64)) for a, seen in members if len(seen.days)]
        cuts += _successions(dated, by_row_order=False)
        for listed in _undated_by_file(members):
            cuts += _successions(listed, by_row_order=True)
    return cuts


def chance_of_succession(ratio: float, old: Array, new: Array, by_row_order: bool) -> float:
    """That a label `ratio` times the old one replaced it, from the days or lines of each."""
    prior = (PRIOR_CUT if ratio < 1 else PRIOR_RAISE) / (1 + (np.log(ratio) / SIZE_APART) ** 6)
    if not by_row_order:
        watch = np.ptp(np.r_[old, new])
        prior *= watch / (watch + SHORT_WATCH)
    in_turn = IN_TURN_BY_ROW if by_row_order else IN_TURN_BY_DATE
    # Likelihoods are relative to that of any order at all. Either size may be taken first.
    forward, backward = _order_likelihood(old, new), _order_likelihood(new, old)
    side_by_side = 1 - in_turn + in_turn * (forward + backward) / 2
    succession = forward / 2
    return float(prior * succession / (prior * succession + (1 - prior) * side_by_side))


def _order_likelihood(old: Array, new: Array) -> float:
    """How much likelier the order is if `new` follows `old` than if they are shuffled.

    This is Mallows' model, whose total over all orders is a Gaussian binomial coefficient.
    """
    out_of_turn = np.sum(old[:, None] > new) + np.sum(old[:, None] == new) / 2
    n, m = len(old), len(new)
    q, k = LINGERING[:, None], np.arange(1, n + 1)
    log_total = np.sum(np.log1p(-(q ** (m + k))) - np.log1p(-(q**k)), axis=1)
    log_orders = gammaln(n + m + 1) - gammaln(n + 1) - gammaln(m + 1)
    return float(np.mean(np.exp(out_of_turn * np.log(LINGERING) - log_total + log_orders)))


def _undated_by_file(
    members: list[tuple[Analysis, Occasions]],
) -> list[list[tuple[Analysis, Array]]]:
    files = defaultdict(list)
    for analysis, seen in members:
        if seen.file and not len(seen.days):
            files[seen.file].append((analysis, seen.lines))
    return list(files.values())


def _successions(members: list[tuple[Analysis, Array]], by_row_order: bool) -> list[LabelCut]:
    cuts = []
    on_sale: list[tuple[Analysis, Array]] = []
    for new, times in sorted(members, key=lambda member: np.median(member[1])):
        chances = [
            chance_of_succession(_label(new) / _label(old), old_times, times, by_row_order)
            for old, old_times in on_sale
        ]
        if max(chances, default=0) > REPORTED:
            old, _ = on_sale.pop(int(np.argmax(chances)))
            date = np.datetime64("NaT", "D") if by_row_order else np.datetime64(int(times[0]), "D")
            cuts.append(_cut(old, new, date, max(chances)))
        on_sale.append((new, times))
    return cuts


def _cut(old: Analysis, new: Analysis, date: np.datetime64, probability: float) -> LabelCut:
    before, after = old.answer.mean, new.answer.mean
    differences = np.subtract.outer(new.answer.mean_quantiles, old.answer.mean_quantiles)
    _, lower, upper = Interval.of(differences, new.mass)
    return LabelCut(
        family=new.family,
        old=old.name,
        new=new.name,
        label_before=_label(old),
        label_after=_label(new),
        before=before,
        after=after,
        difference=Interval(after.estimate - before.estimate, lower, upper),
        date=date,
        probability=probability,
        by_row_order=bool(np.isnat(date)),
    )


def _label(analysis: Analysis) -> float:
    assert analysis.label
    return analysis.label
