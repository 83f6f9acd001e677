"""A packer's columns of summary.csv."""

from chocobayes.present.tables import rounded
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study


def summary_columns(analysis: Analysis, study: Study) -> dict[str, float | None]:
    """Where too few lots or packs show the spread, only the interval is given."""
    if (packer := analysis.packer) is None:
        return {}
    fill, names = packer.fill, ("fill_target", "fill_target_lower", "fill_target_upper")
    cells = rounded(fill.target if fill else None, *names)
    if packer.doubt or not fill:
        return cells | {"fill_target": None, "giveaway": None}
    return cells | {"giveaway": rounded(fill.giveaway, "it", "lower", "upper")["it"]}
