"""The rows of groups.csv."""

import pandas as pd

from chocobayes.present.tables import probability, rounded, table_of
from chocobayes.questions.groups.subject import of_study
from chocobayes.questions.study import Study


def groups(study: Study) -> pd.DataFrame:
    """List each group of each comparison. A rate has no product, and is the row's quantity."""
    rows = [
        (
            *(("", name) if comparison.kind == "rate" else (name, comparison.kind)),
            *(comparison.column, group.name, group.packs),
            *rounded(group.mean),
            *(probability(group.p_above_rest), group.stands_out),
            *rounded(group.difference),
        )
        for name, _unit, comparison in of_study(study)
        for group in comparison.groups
    ]
    columns = "product quantity column value n estimate lower upper p_above_rest stands_out"
    return table_of(rows, f"{columns} difference difference_lower difference_upper")
