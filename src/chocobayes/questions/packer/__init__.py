"""Would a lot pass an inspection, and where should the filler be set?"""

from typing import TYPE_CHECKING

from chocobayes.questions.lots import has_lots
from chocobayes.questions.question import FigureSpec, Question

if TYPE_CHECKING:
    from chocobayes.config.keys import Config
    from chocobayes.ingest.product import Product


def _has_fill_target(product: "Product", config: "Config") -> bool:
    return bool(config.packer and product.label) and has_lots(product, config)


QUESTION = Question(product_figures={"fill_target": FigureSpec(("analysis",), _has_fill_target)})
