"""What does each lot hold, and which lots are unusual?"""

from typing import TYPE_CHECKING

from chocobayes.questions.question import Question

if TYPE_CHECKING:
    from chocobayes.ingest.product import Product

# Lots get a chart where there are this many, and this many packs beyond the first of each.
FEWEST_LOTS, FEWEST_REPEATS = 3, 10


def _has_lots(product: "Product") -> bool:
    """Say whether the lots get a chart. A shopper's one or two packs a day are on the timeline."""
    lots = len(product.lots.pruned().names)
    if product.packer and product.label:
        return lots > 1
    return lots >= FEWEST_LOTS and len(product.weights) - lots >= FEWEST_REPEATS


QUESTION = Question(tables=("lots",), product_figures={"lots": _has_lots})
