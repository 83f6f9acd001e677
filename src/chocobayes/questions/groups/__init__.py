"""Do the shops, filling heads, buyers or months of a column differ?

`fit` is the way in, and hands each column to `amounts` or to `rates`. They sum the packs into
`cells`, and draw the groups' `effects` from their `likelihood` and the prior in `pooling`. `timing`
lets the level's path in, and `comparison` says which groups stand out. See docs/groups.md.
"""

from typing import TYPE_CHECKING

from chocobayes.questions.question import Question

if TYPE_CHECKING:
    from chocobayes.arrays import Categorical
    from chocobayes.ingest.overview import Overview


def _has_groups(columns: dict[str, "Categorical"]) -> bool:
    return any(len(values.pruned().names) > 1 for values in columns.values())


def _has_rate_groups(overview: "Overview") -> bool:
    return any(_has_groups(packs.groups) for packs in overview.counted.values())


QUESTION = Question(
    tables=("groups",),
    product_figures={"groups": lambda product: _has_groups(product.groups)},
    figures_across={"rate_groups": _has_rate_groups},
)
