"""Find the labels that took another's place, as against sizes that are sold side by side.

A label is read off the pack, so its change is a fact and has no probability. A label replaced
another if it turned up as the other went: see `replaced`.
"""

from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from chocobayes.arrays import Array, Floats, evenly_spaced
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.interval import Interval
from chocobayes.ingest.product import Product
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study

MOST_KEPT = 300  # packs, which are enough to draw
OTHER_SIZE = 1.6  # a label this many times another is a different size, not a new label
SHORTEST_WATCH = 30  # days; two labels that were only seen within fewer are both on sale

LATEST_PRICES = 3  # their median soon follows a new price, but not a single special offer


@dataclass(frozen=True)
class Sightings:
    """When a label was seen, from an even selection of its packs with the first and the last."""

    clock: str | None  # "" if the times are dates, or else the file whose lines they are
    times: Array  # in days since 1970, or lines; the clock is None if there is no order
    weights: Floats
    unit_price: float | None
    best_before: bool = False  # whether the dates are best-before dates

    @property
    def dates(self) -> Array:
        """The times as dates, where the clock is the calendar."""
        return self.times.astype("M8[D]")


@dataclass(frozen=True)
class LabelChange:
    """One label in the place of another. The contents are each label's latest level."""

    old: str  # the names of the product under each label
    new: str
    difference: Interval  # the contents after less those before
    per_cent: Interval  # the same, of the contents before


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> Sightings:
    """Note when the product was seen under this label, and at what price."""
    clock: str | None
    if len(dated := np.flatnonzero(~np.isnat(product.dates))):
        clock, packs, times = "", dated, product.dates.astype("M8[D]").astype(np.int64)
    else:
        clock = None if np.ptp(product.files.codes) else product.files.at(0)
        packs, times = np.argsort(product.lines), product.lines
    kept = evenly_spaced(packs, MOST_KEPT)
    price = unit_price(product.prices, analysis.answer.mean.estimate)
    best_before = product.dates_are_best_before
    return Sightings(clock, times[kept], product.weights[kept], price, best_before)


def fit_across(study: Study) -> list[LabelChange]:
    """List the changes of label, each product's oldest first."""
    changes = []
    for labels in families(study) if study.config.find_changes else []:
        on_sale: list[Analysis] = []
        for new in labels:
            if earlier := [old for old in on_sale if replaced(old, new)]:
                nearest = min(earlier, key=lambda old: _size_ratio(old, new))
                on_sale = [old for old in on_sale if old is not nearest]
                changes.append(_change(nearest, new))
            on_sale.append(new)
    return changes


def families(study: Study) -> list[list[Analysis]]:
    """Gather each product's labels that can be put on one time axis, in order of appearance."""
    found = defaultdict(list)
    for a in study.analyses:
        if a.family and a.label and not a.answer.queries.label:
            found[a.family, a.unit.base, a.labels.clock].append(a)
    return [sorted(labels, key=lambda a: a.labels.times.min()) for labels in found.values()]


def replaced(old: Analysis, new: Analysis) -> bool:
    """Say whether one label of a family took the place of another.

    Old stock may linger, so the two may overlap for up to half the time that each was seen.
    Labels that keep alternating overlap for longer, and are two sizes.
    """
    before, after, clock = old.labels.times, new.labels.times, old.labels.clock
    if clock is None or _size_ratio(old, new) > OTHER_SIZE:
        return False
    overlap, watch = before.max() - after.min(), after.max() - before.min()
    in_turn = before.max() < after.max() and overlap <= min(np.ptp(before), np.ptp(after)) / 2
    return bool(in_turn and (clock or watch >= SHORTEST_WATCH))


def unit_price(prices: Floats, mean: float) -> float | None:
    """Return the price of 100 units held, from the latest prices of packs that hold `mean`.

    `prices` are in the order of weighing, with NaN where none was noted.
    """
    latest = prices[~np.isnan(prices)][-LATEST_PRICES:]
    return float(100 * np.median(latest) / mean) if len(latest) else None


def _size_ratio(old: Analysis, new: Analysis) -> float:
    assert old.label and new.label
    return max(old.label / new.label, new.label / old.label)


def _change(old: Analysis, new: Analysis) -> LabelChange:
    """Compare the two levels. They are independent, so all pairs of their quantiles are joint."""
    before, after = old.answer.mean_quantiles, new.answer.mean_quantiles[:, None]
    step = new.answer.mean.estimate - old.answer.mean.estimate
    difference = Interval.of(after - before, new.mass)._replace(estimate=step)
    per_cent = Interval.of(100 * (after / before - 1), new.mass)
    per_cent = per_cent._replace(estimate=100 * step / old.answer.mean.estimate)
    return LabelChange(old.name, new.name, difference, per_cent)
