"""Which figures a project has, and drawing one by its name."""

from typing import TYPE_CHECKING, Any

from chocobayes.questions import registry

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from chocobayes.config.keys import Config
    from chocobayes.ingest.overview import Overview
    from chocobayes.ingest.product import Product

OF_A_PRODUCT = {k: v for q in registry.QUESTIONS.values() for k, v in q.product_figures.items()}
ACROSS_PRODUCTS = {k: v for q in registry.QUESTIONS.values() for k, v in q.figures_across.items()}
# Beyond these many products the report shows fewer figures, so that it stays a few megabytes.
MOST_WITH_ALL_FIGURES, MOST_WITH_ONE_FIGURE = 20, 200


def is_shown(name: str, products: int) -> bool:
    """Say whether a report on so many products shows a figure. No other is drawn by default."""
    most = MOST_WITH_ONE_FIGURE if name == "answer" else MOST_WITH_ALL_FIGURES
    return name in ACROSS_PRODUCTS or products <= most


def product_figures(product: "Product") -> list[str]:
    """Name the figures that this product has."""
    return [name for name, exists in OF_A_PRODUCT.items() if exists(product)]


def figures_across(overview: "Overview") -> list[str]:
    """Name the project's figures that span products."""
    return [name for name, exists in ACROSS_PRODUCTS.items() if exists(overview)]


def formats(config: "Config") -> list[str]:
    """Name the file formats that each figure is written in, PNG first."""
    return list(dict.fromkeys(["png", *config.figure_formats]))


def draw(name: str, *subjects: Any) -> "Figure":
    """Draw a figure of an analysis and its product, or of a study, in the language being spoken."""
    from chocobayes.present.figures.style import our_settings

    question = registry.FIGURES[name]
    module = registry.part(question, f"{name}_figure") or registry.part(question, "figure")
    with our_settings():
        return getattr(module, name)(*subjects)


def encode(figure: "Figure", format: str = "png") -> bytes:
    """Return the bytes of a figure's file."""
    from chocobayes.present.figures import encoding

    return encoding.encode(figure, format)
