"""Should a lot be shipped, where should the filler be set, and how capable is the line?"""

from typing import TYPE_CHECKING

from chocobayes.questions.question import FigureSpec, Question

if TYPE_CHECKING:
    from chocobayes.config.keys import AnalysisConfig
    from chocobayes.ingest.product import Product


def _has_fill_target(product: "Product", config: "AnalysisConfig") -> bool:
    for_packer = bool((product.packer or config.packer) and product.label)
    return for_packer and len(product.lots.pruned().names) > 1


QUESTION = Question(product_figures={"fill_target": FigureSpec(("analysis",), _has_fill_target)})
