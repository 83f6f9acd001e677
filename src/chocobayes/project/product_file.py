"""All that one product's analysis depends on, as bytes that change only when it does."""

import io
import json
from pathlib import Path

import numpy as np

from chocobayes.config import AnalysisConfig
from chocobayes.measurements.product import Product


def product_bytes(product: Product, config: AnalysisConfig) -> bytes:
    arrays = {name: value for name, value in vars(product).items() if isinstance(value, np.ndarray)}
    rest = {name: value for name, value in vars(product).items() if name not in arrays}
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, about=json.dumps([rest, config.model_dump()]), **arrays)
    return file.getvalue()


def read_product(path: Path) -> tuple[Product, AnalysisConfig]:
    with np.load(path) as file:
        arrays = dict(file)
    rest, config = json.loads(str(arrays.pop("about")))
    return Product(**rest, **arrays), AnalysisConfig(**config)
