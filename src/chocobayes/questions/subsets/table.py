"""The rows of estimates.csv and checks.csv."""

import numpy as np
import pandas as pd

from chocobayes.inference.diagnostics import Diagnostics
from chocobayes.present.tables import table_of
from chocobayes.questions.study import Study


def estimates(study: Study) -> pd.DataFrame:
    rows = []
    for analysis in study.analyses:
        for fit in analysis.subsets.fits:
            for method, intervals in fit.estimates.items():
                for name, interval in intervals.items():
                    checks = *_diagnostics(fit.diagnostics[name]), fit.converged
                    key = analysis.name, fit.n, fit.model, method, name
                    rows.append((*key, *interval, *(checks if method == "emcee" else [None] * 4)))
    columns = "product n model method parameter estimate lower upper ess ess_tail r_hat converged"
    return table_of(rows, columns)


def checks(study: Study) -> pd.DataFrame:
    rows = [
        (a.name, f.n, f.model, round(f.log_evidence, 5), f.converged)
        + ((round(f.gap, 5), f.agrees) if "exact" in f.estimates else (None, None))
        for a in study.analyses
        for f in a.subsets.fits
    ]
    return table_of(rows, "product n model log_evidence converged gap_to_exact agrees_with_exact")


def _diagnostics(diagnostics: Diagnostics) -> tuple[int | None, int | None, float]:
    ess, ess_tail = (None if np.isnan(size) else round(size) for size in diagnostics[:2])
    return ess, ess_tail, round(diagnostics.r_hat, 5)
