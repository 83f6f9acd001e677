"""The steps that join two parts of the library. The pipeline and `analyse` both take them."""

from dataclasses import replace

import numpy as np

from chocobayes.ingest.overview import Overview
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.groups.fit import compare_rate
from chocobayes.questions.identify.fit import Identification, identify
from chocobayes.questions.rates.fit import Rate, estimate_rate


def estimate_rates(overview: Overview) -> list[Rate]:
    config, rates = overview.config, []
    for name, hits in overview.outcomes.items():
        groups = compare_rate(hits, overview.counted[name], config.rates[name].prior, config)
        rates.append(replace(estimate_rate(name, hits, config), groups=groups))
    return rates


def identify_unknown(analyses: list[Analysis], overview: Overview) -> Identification:
    columns = overview.unknown.reindex(columns=["net_weight", "scale_step", "ball_number"])
    return identify(analyses, *np.array(columns, dtype=float).T)
