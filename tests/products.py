"""Products made straight from their weights, with no file to read."""

import numpy as np

from chocobayes.arrays import Categorical
from chocobayes.ingest.product import Product
from chocobayes.ingest.scale import scale_step


def bare_product(name, label, weights, **known):
    """Make a product that is undated and of one lot, unless more is `known`."""
    values = np.asarray(weights, float)
    n = len(values)
    one_file = Categorical(np.zeros(n, int), [name])
    defaults = {
        "steps": np.full(n, scale_step(values)),
        "dates": np.full(n, "NaT", "M8[us]"),
        "pieces": np.full(n, np.nan),
        "lots": one_file,
        "files": one_file,
        "lines": np.arange(n) + 2,
        "tared": np.zeros(n, bool),
        "adjusted": np.zeros(n, bool),
        "prices": np.full(n, np.nan),
        "label_text": f"{label:.12g} g" if label else "",
    }
    return Product(name, label, values, **(defaults | known))
