"""Which figures there are, and how to get each.

The Snakefile reads this on every run, so nothing slow is imported until a figure is drawn.
"""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from chocobayes.arrays import Coded
    from chocobayes.config.keys import Config
    from chocobayes.ingest.overview import Overview
    from chocobayes.ingest.product import Product


class Entry(NamedTuple):
    """A figure is drawn by the function of its name in `module`, from the sources it `needs`."""

    module: str
    needs: tuple[str, ...]
    exists: Callable[..., bool] | None = None  # None for a figure that is always drawn

    def is_drawn(self, *given: Any) -> bool:
        return self.exists is None or self.exists(*given)


FEWEST_COUNTED = 6  # packs, for a figure of their pieces
# Lots get a chart where there are this many, and this many packs beyond the first of each.
FEWEST_LOTS, FEWEST_REPEATS = 3, 10


def _has_groups(columns: dict[str, "Coded"]) -> bool:
    return any(len(values.pruned().names) > 1 for values in columns.values())


def _counts_vary(product: "Product", _config: "Config") -> bool:
    counts = product.pieces[product.pieces >= 0]  # NaN is not
    return len(counts) >= FEWEST_COUNTED and counts.min() < counts.max()


def shows_lots(lots: int, packs: int, for_packer: bool) -> bool:
    """A shopper's packs, one or two a day, are already on the timeline."""
    if for_packer:
        return lots > 1
    return lots >= FEWEST_LOTS and packs - lots >= FEWEST_REPEATS


def _has_lots(product: "Product", config: "Config") -> bool:
    for_packer = bool(config.packer and product.label)
    return shows_lots(len(product.lots.pruned().names), len(product.weights), for_packer)


def _has_fill_target(product: "Product", config: "Config") -> bool:
    return bool(config.packer and product.label) and _has_lots(product, config)


# `exists` is given the product and the config.
OF_A_PRODUCT = {
    "answer": Entry("level.answer_figure", ("analysis", "product")),
    "fit": Entry("level.fit_figure", ("analysis", "product")),
    "timeline": Entry("changes.figure", ("analysis", "product")),
    "check": Entry("level.check_figure", ("analysis",)),
    "lots": Entry("lots.figure", ("analysis",), _has_lots),
    "fill_target": Entry("packer.figure", ("analysis",), _has_fill_target),
    "posterior": Entry("subsets.figure", ("analysis",)),
    "subsets": Entry("subsets.figure", ("analysis",)),
    "convergence": Entry("subsets.figure", ("analysis",)),
    "trace": Entry("subsets.trace_figure", ("analysis",)),
    "groups": Entry("groups.figure", ("analysis",), lambda product, _: _has_groups(product.groups)),
    "pieces": Entry("pieces.figure", ("analysis", "product"), _counts_vary),
}
# `exists` is given the overview.
ACROSS_PRODUCTS = {
    "comparison": Entry("ranking.figure", ("analyses",)),
    "rates": Entry("rates.figure", ("rates", "config"), lambda overview: bool(overview.outcomes)),
    "rate_groups": Entry(
        "groups.figure",
        ("rates",),
        lambda overview: any(_has_groups(packs.groups) for packs in overview.counted.values()),
    ),
}
FIGURES = OF_A_PRODUCT | ACROSS_PRODUCTS


def product_figures(product: "Product", config: "Config") -> list[str]:
    return [name for name, entry in OF_A_PRODUCT.items() if entry.is_drawn(product, config)]


def figures_across(overview: "Overview") -> list[str]:
    return [name for name, entry in ACROSS_PRODUCTS.items() if entry.is_drawn(overview)]


def formats(config: "Config") -> list[str]:
    return list(dict.fromkeys(["png", *config.figure_formats]))


def draw(name: str, **sources: Any) -> "Figure":
    """In the language being spoken. Sources that this figure does not need are ignored."""
    from chocobayes.present.figures.style import our_settings

    entry = FIGURES[name]
    function = getattr(import_module(f"chocobayes.questions.{entry.module}"), name)
    with our_settings():
        return function(*(sources[source] for source in entry.needs))


def encode(figure: "Figure", format: str = "png") -> bytes:
    from chocobayes.present.figures import encoding

    return encoding.encode(figure, format)
