"""The rows of estimates.csv and checks.csv."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from chocobayes.present.tables import table_of
from chocobayes.questions.analysis import Analysis
from chocobayes.questions.study import Study
from chocobayes.questions.subsets.fits import Fit

ANSWER_METHOD = "particle filter"  # see models/level
NOT_SAMPLED = (None, None, None, None)  # in place of emcee's diagnostics


def estimates(study: Study) -> pd.DataFrame:
    """Tabulate each estimate on each subset, by each model and method."""
    rows = [row for a in study.analyses for row in sorted(_estimates(a), key=lambda row: row[1])]
    columns = "product n model method parameter estimate lower upper ess ess_tail r_hat converged"
    return table_of(rows, columns)


def checks(study: Study) -> pd.DataFrame:
    """Tabulate each fit's evidence, and whether it converged and agreed with the exact solution."""
    rows = [
        (a.name, f.n, f.model, round(f.log_evidence, 5), f.converged)
        + ((round(f.gap, 5), f.agrees) if "exact" in f.estimates else (None, None))
        for a in study.analyses
        for f in a.subsets.fits
    ]
    return table_of(rows, "product n model log_evidence converged gap_to_exact agrees_with_exact")


def _estimates(analysis: Analysis) -> Iterator[tuple]:
    for fit in analysis.subsets.fits:
        for method, intervals in fit.estimates.items():
            for name, interval in intervals.items():
                diagnostics = _diagnostics(fit, name) if method == "emcee" else NOT_SAMPLED
                yield analysis.name, fit.n, fit.model, method, name, *interval, *diagnostics
    for n, interval in analysis.answer.growth.items():
        yield analysis.name, n, "answer", ANSWER_METHOD, "mean", *interval, *NOT_SAMPLED


def _diagnostics(fit: Fit, parameter: str) -> tuple[int | None, int | None, float, bool]:
    *sizes, r_hat = fit.diagnostics[parameter]
    ess, ess_tail = (None if np.isnan(size) else round(size) for size in sizes)
    return ess, ess_tail, round(r_hat, 5), fit.converged
