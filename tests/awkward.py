"""Simulated products that are hard to draw."""

from functools import cache

import numpy as np
from products import bare_product

from chocobayes.arrays import Categorical
from chocobayes.config.keys import AnalysisConfig
from chocobayes.config.units import BY_SPELLING
from chocobayes.questions.analysis import analyse
from chocobayes.questions.figures import draw

QUICK = AnalysisConfig(sampler={"ess": 1000, "ess_skewed": 500})
OUNCE = BY_SPELLING["oz"]


def in_daily_lots(name, label, weights, packs_a_day):
    days = np.arange(len(weights)) // packs_a_day
    lots = Categorical(days, [str(day) for day in range(days[-1] + 1)])
    dates = (np.datetime64("2024-01-01") + days).astype("M8[us]")
    return bare_product(name, label, weights, lots=lots, dates=dates)


def _products():
    rng = np.random.default_rng(0)
    shrunk = rng.lognormal(-1, 0.6, 90) + 18 - 3 * (np.arange(90) > 59)
    return {
        "one pack": bare_product("いちご 金のきなこもち（期間限定・北海道産）" * 2, 28, [29.3]),
        "whole grams": bare_product("$x^ and a name that goes on " + "and on " * 30, 28, [29] * 12),
        "no label": bare_product("שוקולד חלב 70%", None, rng.normal(2, 0.4, 40).round(2)),
        "a change": in_daily_lots("shrinking", 15, shrunk.round(2), 5),
        "outlier": bare_product("typo", 28, np.insert(rng.normal(29.3, 0.3, 11).round(1), 3, 39.2)),
        "ounces": bare_product(
            "Maxi Bar (1.55 oz)",
            1.55 * OUNCE.size,
            rng.normal(1.6, 0.03, 4).round(2) * OUNCE.size,
            steps=np.full(4, 0.01 * OUNCE.size),
            unit=OUNCE,
            label_text="1.55 oz",
        ),
        "a mistyped label": bare_product("hasty", 280, [29.3, 29.1]),
        "sacks": bare_product("sacks", 1_000_000, rng.normal(1_004_000, 300, 8).round()),
        "a long log": in_daily_lots(
            "line 3", 28, (rng.lognormal(-1, 0.6, 100_000) + 28.5).round(3), 100
        ),
    }


PRODUCTS = _products()


@cache
def analysed(name):
    return analyse(PRODUCTS[name], QUICK)


def figure_of(product, name):
    return draw(name, analysed(product), PRODUCTS[product])
