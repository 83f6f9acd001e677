"""Add the price of what a pack holds to summary.csv."""

from chocobayes.present.tables import significant
from chocobayes.questions.analysis import Analysis


def summary_columns(analysis: Analysis) -> dict[str, float | None]:
    """Give the price of 100 g or 100 ml held."""
    return {"unit_price": significant(analysis.labels.unit_price)}
