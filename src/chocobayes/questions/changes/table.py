"""Build changes.csv."""

from collections.abc import Iterator

import pandas as pd

from chocobayes.present import wording
from chocobayes.present.tables import decimals, probability, significant, table_of
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study

COLUMNS = (
    "product first_pack measure_date mean_before mean_after probability label_before label_after "
    "percent unit_price_before unit_price_after kind"
)


def changes(study: Study) -> pd.DataFrame:
    """Build a row for each new label, and for each lasting change that is likelier than not."""
    replaced = {change.new: study.named[change.old] for change in study.labels}
    rows = []
    for a in study.analyses:
        digits = decimals(a.answer.mean.width)
        for kind, pack, day, means, chance, old_label, prices in _changes(a, replaced.get(a.name)):
            before, after = (round(mean, digits) for mean in means)
            per_cent = round(100 * (means[1] / means[0] - 1), 2)
            cells = a.name, pack + 1, day, before, after, probability(chance), old_label, a.label
            rows.append((*cells, per_cent, *map(significant, prices), kind))
    return table_of(rows, COLUMNS)


def _changes(a: Analysis, old: Analysis | None) -> Iterator[tuple]:
    """Yield the change from any `old` label, which has no probability, and then the level's."""
    if old:
        day = "" if a.labels.clock else wording.day(a.labels.dates.min())
        means = old.answer.mean.estimate, a.answer.mean.estimate
        yield "label", 0, day, means, None, old.label, (old.labels.unit_price, a.labels.unit_price)
    for event, prices in zip(a.answer.movement.changes, a.changes, strict=True):
        day, means = wording.day(event.date), (event.before, event.after)
        yield event.kind, event.first_pack, day, means, event.probability, a.label, prices
