"""What 100 g or 100 ml of a product costs."""

import numpy as np

from chocobayes.arrays import Floats

LATEST_PRICES = 3  # their median soon follows a new price, but not a single special offer


def unit_price(prices: Floats, mean: float) -> float | None:
    """Return the price of 100 units held, from the latest prices of packs that hold `mean`.

    `prices` are in the order of weighing, with NaN where none was noted.
    """
    latest = prices[~np.isnan(prices)][-LATEST_PRICES:]
    return float(100 * np.median(latest) / mean) if len(latest) else None
