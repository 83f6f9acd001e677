"""The steps that join two parts of the library. The pipeline and `analyse` both take them."""

import numpy as np

from chocobayes.answers.analysis import Analysis
from chocobayes.answers.identify import Identification, identify
from chocobayes.answers.rates import Rate, estimate_rate
from chocobayes.packs.overview import Overview


def estimate_rates(overview: Overview) -> list[Rate]:
    return [estimate_rate(name, hits, overview.config) for name, hits in overview.outcomes.items()]


def identify_unknown(analyses: list[Analysis], overview: Overview) -> Identification:
    columns = overview.unknown.reindex(columns=["net_weight", "scale_step", "ball_number"])
    return identify(analyses, *np.array(columns, dtype=float).T)
