"""Four usual ways to estimate today's level from the lots' means, each giving a 90% interval."""

import warnings

import numpy as np
from scipy import stats
from statsmodels.tsa.statespace.structural import UnobservedComponents

from chocobayes.ingest.product import Product


def t_interval(means: np.ndarray) -> tuple[float, float]:
    """Return Student's interval for the mean of the lots."""
    half = stats.t.ppf(0.95, len(means) - 1) * stats.sem(means)
    return means.mean() - half, means.mean() + half


def structural(means: np.ndarray, kind: str) -> tuple[float, float]:
    """Return the last filtered level of a structural model, fitted by maximum likelihood."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        fit = UnobservedComponents(means, kind).fit(disp=False, cov_type="none")
    half = stats.norm.ppf(0.95) * np.sqrt(max(fit.filtered_state_cov[0, 0, -1], 0))
    return fit.filtered_state[0, -1] - half, fit.filtered_state[0, -1] + half


def peer_intervals(product: Product) -> dict[str, tuple[float, float]]:
    """Return each peer's interval, by its name."""
    means = np.bincount(product.lots.codes, product.weights) / np.bincount(product.lots.codes)
    return {
        "all lots": t_interval(means),
        "last five": t_interval(means[-5:]),
        "local level": structural(means, "local level"),
        "local trend": structural(means, "local linear trend"),
    }
