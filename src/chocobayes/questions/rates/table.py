"""The rows of rates.csv."""

import pandas as pd

from chocobayes.present.tables import table_of
from chocobayes.questions.study import Study


def rates(study: Study) -> pd.DataFrame:
    """Return a row for each rate and subset size."""
    rows = [
        (rate.name, step.n, step.hits, *step.interval, step.marginal_likelihood)
        for rate in study.rates
        for step in rate.steps
    ]
    return table_of(rows, "rate n hits estimate lower upper marginal_likelihood")
