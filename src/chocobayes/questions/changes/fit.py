"""Find what a product cost on each side of each lasting change. The level has the changes."""

from chocobayes.config.keys import AnalysisConfig
from chocobayes.ingest.product import Product
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.labels.fit import LATEST_PRICES, unit_price


def fit(product: Product, analysis: Analysis, config: AnalysisConfig) -> list[list[float | None]]:
    """Return the price of 100 g or 100 ml before and after each change."""
    found = []
    for event in analysis.answer.movement.changes:
        # A drift may begin at the very first pack, and is then priced by its own first packs.
        first = event.first_pack or LATEST_PRICES
        before, after = product.prices[:first], product.prices[event.first_pack :][: event.packs]
        found.append([unit_price(before, event.before), unit_price(after, event.after)])
    return found
