"""How many pieces does a pack hold, and has that changed?"""

from typing import TYPE_CHECKING

from chocobayes.questions.question import Question

if TYPE_CHECKING:
    from chocobayes.ingest.product import Product

FEWEST_COUNTED = 6  # packs, for a figure of their pieces


def _counts_vary(product: "Product") -> bool:
    counts = product.pieces[product.pieces >= 0]  # NaN is not
    return len(counts) >= FEWEST_COUNTED and counts.min() < counts.max()


QUESTION = Question(
    tables=("pieces",),
    product_figures={"pieces": _counts_vary},
)
