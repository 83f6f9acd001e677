"""The rows of groups.csv."""

import pandas as pd

from chocobayes.inference.interval import Interval
from chocobayes.present.tables import probability, rounded, table_of
from chocobayes.questions.study import Study


def groups(study: Study) -> pd.DataFrame:
    named = [(a.name, str(c.kind), c) for a in study.analyses for c in a.groups]
    named += [("", rate.name, c) for rate in study.rates for c in rate.groups]
    rows = [
        (
            *(product, quantity, comparison.column, group.name, group.packs),
            *rounded(group.mean, *Interval._fields).values(),
            *(probability(group.p_above_rest), group.stands_out),
            *rounded(group.difference, *Interval._fields).values(),
        )
        for product, quantity, comparison in named
        for group in comparison.groups
    ]
    columns = "product quantity column value n estimate lower upper p_above_rest stands_out"
    return table_of(rows, f"{columns} difference difference_lower difference_upper")
