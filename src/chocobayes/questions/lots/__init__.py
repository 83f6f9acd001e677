"""What does each lot hold, and which lots are unusual?"""

from typing import TYPE_CHECKING

from chocobayes.questions.question import FigureSpec, Question

if TYPE_CHECKING:
    from chocobayes.config.keys import Config
    from chocobayes.ingest.product import Product

# Lots get a chart where there are this many, and this many packs beyond the first of each.
FEWEST_LOTS, FEWEST_REPEATS = 3, 10


def shows_lots(lots: int, packs: int, for_packer: bool) -> bool:
    """Say whether lots get a section. A shopper's one or two packs a day are on the timeline."""
    if for_packer:
        return lots > 1
    return lots >= FEWEST_LOTS and packs - lots >= FEWEST_REPEATS


def has_lots(product: "Product", config: "Config") -> bool:
    """Say whether this product's lots get a chart."""
    for_packer = bool((product.packer or config.packer) and product.label)
    return shows_lots(len(product.lots.pruned().names), len(product.weights), for_packer)


QUESTION = Question(tables=("lots",), product_figures={"lots": FigureSpec(("analysis",), has_lots)})
