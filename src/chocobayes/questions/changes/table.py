"""The rows of changes.csv."""

from typing import Any

import pandas as pd

from chocobayes.present import wording
from chocobayes.present.tables import SPARE_DIGITS, probability, table_of
from chocobayes.questions.study import Study


def changes(study: Study) -> pd.DataFrame:
    """A new label is a change at the first pack of the product that bears it."""
    cuts = {cut.new: cut for cut in study.labels}
    rows: list[tuple[Any, ...]] = []
    for a in study.analyses:
        digits = wording.places(a.answer.mean.width) + SPARE_DIGITS
        if cut := cuts.get(a.name):
            means = round(cut.before.estimate, digits), round(cut.after.estimate, digits)
            facts = probability(cut.probability), cut.label_before, cut.label_after
            rows.append((a.name, 1, wording.day(cut.date), *means, *facts))
        for change in a.answer.history.changes:
            means = round(change.before, digits), round(change.after, digits)
            where = a.name, change.first_pack + 1, wording.day(change.date)
            rows.append((*where, *means, probability(change.probability), a.label, a.label))
    columns = "product first_pack measure_date mean_before mean_after"
    return table_of(rows, f"{columns} probability label_before label_after")
