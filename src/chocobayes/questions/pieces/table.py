"""The rows of pieces.csv."""

import pandas as pd

from chocobayes.present.tables import rounded, significant, table_of
from chocobayes.questions.pieces.fit import across_labels
from chocobayes.questions.study import Study


def pieces(study: Study) -> pd.DataFrame:
    """List each product that was counted, with its latest change, which may be a new label's."""
    former, rows = {cut.new: study.named[cut.old].pieces for cut in study.labels}, []
    for a in study.analyses:
        if counts := a.pieces:
            mean = rounded(counts.mean)
            weight = significant(counts.piece_weight)
            change: tuple[float | None, ...] = (None, None, None)
            if counts.movement.changes:
                last = counts.movement.changes[-1]
                change = last.first_pack + 1, round(last.before, 3), round(last.after, 3)
            elif moved := across_labels(former.get(a.name), counts):
                change = 1, round(moved[0], 3), round(moved[1], 3)
            rows.append((a.name, counts.counted, *mean, weight, *change))
    return table_of(
        rows, "product n mean lower upper piece_weight first_pack pieces_before pieces_after"
    )
