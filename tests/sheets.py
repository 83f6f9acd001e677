"""Simulated sheets whose averages are exact, and the words that a reader is shown for them."""

import html
import re
from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
from scipy.stats import norm
from support import analysis_of, with_answers

import chocobayes
from chocobayes.inference.interval import Interval


def packs(product, mean, n=12, label=28, sd=0.2, start="2026-01-01", days_apart=7, a_day=1):
    noise = np.random.default_rng([n, int(mean * 10)]).normal(0, sd, n)
    days = np.arange(n) // a_day * days_apart
    return pd.DataFrame(
        {
            "product": product,
            "net_weight": (mean + noise - noise.mean()).round(2),
            "label_weight": label,
            "measure_date": pd.Timestamp(start) + pd.to_timedelta(days, "D"),
        }
    )


def analysed(*frames, **config):
    return chocobayes.analyse(pd.concat(frames), {"subset_sizes": [1000], **config})


@cache
def _any_analysis():
    return analysis_of([29.3, 29.5, 29.1, 29.4])


def with_normal_mean(centre, sd, **facts):
    """An analysis whose level has this normal posterior."""
    a, means = _any_analysis(), norm.ppf((np.arange(2000) + 0.5) / 2000, centre, sd)
    level = replace(a.answer.level, mean=Interval.of(means, 0.9), draws={"mean": means})
    return with_answers(replace(a, **facts), level=replace(a.answer, level=level))


def words(markup):
    text = re.sub(r"<style>.*?</style>|</?(span|bdi|a|i|b)\b[^>]*>", "", markup, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", text)).split())


def console(results):
    return " ".join(repr(results).split())
