"""The price in summary.csv, and the rows of changes.csv for changes of label."""

from typing import Any

import numpy as np

from chocobayes.present import wording
from chocobayes.present.tables import SPARE_DIGITS
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study


def summary_columns(analysis: Analysis, study: Study) -> dict[str, float | None]:
    """Give the price of 100 g or 100 ml held."""
    return {"unit_price": _price(analysis)}


def change_rows(study: Study) -> list[dict[str, Any]]:
    """Give a row for each change of label, at the first pack of the product that bears it."""
    rows = []
    for change in study.labels:
        old, new = study.named[change.old], study.named[change.new]
        digits = wording.places(new.answer.mean.width) + SPARE_DIGITS
        first_day = np.datetime64(int(new.labels.times.min()), "D")
        rows.append(
            {
                "product": new.name,
                "first_pack": 1,
                "measure_date": "" if new.labels.clock else str(first_day),
                "mean_before": round(old.answer.mean.estimate, digits),
                "mean_after": round(new.answer.mean.estimate, digits),
                "probability": None,
                "label_before": old.label,
                "label_after": new.label,
                "percent": round(change.per_cent.estimate, 2),
                "unit_price_before": _price(old),
                "unit_price_after": _price(new),
            }
        )
    return rows


def _price(analysis: Analysis) -> float | None:
    price = analysis.labels.unit_price
    return price and float(f"{price:.5g}")
