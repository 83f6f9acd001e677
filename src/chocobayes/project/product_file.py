"""All that one product's analysis depends on, as bytes that change only when it does."""

import pickle
from pathlib import Path

from chocobayes.config import AnalysisConfig
from chocobayes.packs.product import Product


def product_bytes(product: Product, config: AnalysisConfig) -> bytes:
    return pickle.dumps((product, config))


def read_product(path: Path) -> tuple[Product, AnalysisConfig]:
    return pickle.loads(path.read_bytes())
