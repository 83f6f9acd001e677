"""The rows of changes.csv."""

from typing import Any

import pandas as pd

from chocobayes.present import wording
from chocobayes.present.tables import SPARE_DIGITS, probability
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.labels.table import change_rows
from chocobayes.questions.level.movement import Event
from chocobayes.questions.study import Study

COLUMNS = (
    "product first_pack measure_date mean_before mean_after probability label_before label_after "
    "percent unit_price_before unit_price_after kind"
)


def changes(study: Study) -> pd.DataFrame:
    """Build a row for each new label, and for each lasting change that is likelier than not."""
    labels = {row["product"]: row | {"kind": "label"} for row in change_rows(study)}
    rows = []
    for a in study.analyses:
        rows += [labels[a.name]] if a.name in labels else []
        events = zip(a.answer.movement.changes, a.changes, strict=True)
        rows += [_row(a, event, prices) for event, prices in events]
    return pd.DataFrame(rows, columns=COLUMNS.split(), dtype=object)


def _row(a: Analysis, event: Event, prices: list[float | None]) -> dict[str, Any]:
    digits = wording.places(a.answer.mean.width) + SPARE_DIGITS
    cells = [
        *(a.name, event.first_pack + 1, wording.day(event.date)),
        *(round(mean, digits) for mean in (event.before, event.after)),
        *(probability(event.probability), a.label, a.label),
        round(100 * (event.after / event.before - 1), 2),
        *(price and float(f"{price:.5g}") for price in prices),
        event.kind,
    ]
    return dict(zip(COLUMNS.split(), cells, strict=True))
