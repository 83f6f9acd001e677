"""Should a lot be shipped, where should the filler be set, and how capable is the line?"""

from typing import TYPE_CHECKING

from chocobayes.questions.question import Question

if TYPE_CHECKING:
    from chocobayes.ingest.product import Product


def _has_fill_target(product: "Product") -> bool:
    return bool(product.packer and product.label) and len(product.lots.pruned().names) > 1


QUESTION = Question(product_figures={"fill_target": _has_fill_target})
