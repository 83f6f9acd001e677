"""The steps that join two parts of the library. The pipeline and `analyse` both take them."""

from dataclasses import replace

import numpy as np

from chocobayes.answers.analysis import Analysis
from chocobayes.answers.groups import compare_rate
from chocobayes.answers.identify import Identification, identify
from chocobayes.answers.rates import Rate, estimate_rate
from chocobayes.packs.overview import Overview


def estimate_rates(overview: Overview) -> list[Rate]:
    config, rates = overview.config, []
    for name, hits in overview.outcomes.items():
        groups = compare_rate(hits, overview.counted[name], config.rates[name].prior, config)
        rates.append(replace(estimate_rate(name, hits, config), groups=groups))
    return rates


def identify_unknown(analyses: list[Analysis], overview: Overview) -> Identification:
    columns = overview.unknown.reindex(columns=["net_weight", "scale_step", "ball_number"])
    return identify(analyses, *np.array(columns, dtype=float).T)
