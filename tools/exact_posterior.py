"""Work out tests/models/exact_posterior.csv anew, and print it. This uses none of the library.

The table is the independent-packs normal model on the first n of Yoichi Tokita's peanut boxes. Its
first three columns are all that the posterior depends on, and are read from the table itself.

The library integrates the mean out and sums over a grid of sds. Here each marginal density is in
closed form, and scipy's adaptive quadrature does the rest.
"""

import itertools
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import integrate, optimize, special

TABLE = Path(__file__).resolve().parents[1] / "tests/models/exact_posterior.csv"
LABEL, MEAN_SD, SD_MAX = 28.0, 10.0, 100.0
PER_CENTS = (4, 5, 6, 94, 95, 96)


def log_density_of_mean(mean: float, n: int, average: float, spread: float) -> float:
    """Return log(prior × likelihood) with the sd integrated out by an incomplete gamma function."""
    half_squares, power = n * (spread**2 + (mean - average) ** 2) / 2, (n - 1) / 2
    edge = half_squares / SD_MAX**2
    if n == 1:
        log_gamma = np.log(special.exp1(edge))
    else:
        log_gamma = special.gammaln(power) + np.log(special.gammaincc(power, edge))
    of_packs = log_gamma - power * np.log(half_squares) - n / 2 * np.log(2 * np.pi) - np.log(2)
    return of_packs + _log_normal(mean, LABEL, MEAN_SD) - np.log(SD_MAX)


def log_density_of_sd(sd: float, n: int, average: float, spread: float) -> float:
    """Return log(prior × likelihood) with the mean integrated out in closed form."""
    about_average = -(n - 1) / 2 * np.log(2 * np.pi * sd**2) - n * spread**2 / (2 * sd**2)
    of_average = _log_normal(average, LABEL, np.sqrt(MEAN_SD**2 + sd**2 / n)) - np.log(n) / 2
    return about_average + of_average - np.log(SD_MAX)


def summarise(log_density: Callable[[float], float], cuts: np.ndarray) -> dict[str, float]:
    """Return the mean, quantiles and log evidence, integrating between each pair of `cuts`."""
    middles = (cuts[1:] + cuts[:-1]) / 2
    highest = max(map(log_density, middles))

    def integral(start: float, stop: float, power: int = 0) -> float:
        return integrate.quad(lambda x: x**power * np.exp(log_density(x) - highest), start, stop)[0]

    pieces = list(itertools.pairwise(cuts))
    below = np.cumsum([0, *(integral(*piece) for piece in pieces)])

    def quantile(share: float) -> float:
        i = np.searchsorted(below, share * below[-1]) - 1
        missing = share * below[-1] - below[i]
        return optimize.brentq(lambda x: integral(cuts[i], x) - missing, *pieces[i])

    return {
        "posterior_mean": sum(integral(*piece, 1) for piece in pieces) / below[-1],
        **{f"q{per_cent:02}": quantile(per_cent / 100) for per_cent in PER_CENTS},
        "log_evidence": highest + np.log(below[-1]),
    }


def solve(n: int, average: float, spread: float, parameter: str) -> dict[str, float]:
    """Return one row of the table."""
    if parameter == "mean":
        reaches = np.geomspace(0.01, 100, 12)
        cuts = average + np.r_[-reaches[::-1], 0, reaches]
        return summarise(lambda mean: log_density_of_mean(mean, n, average, spread), cuts)
    cuts = np.r_[0, np.geomspace(0.01, SD_MAX, 40)]
    return summarise(lambda sd: log_density_of_sd(sd, n, average, spread), cuts)


def _log_normal(x: float, centre: float, sd: float) -> float:
    return -(((x - centre) / sd) ** 2) / 2 - np.log(sd * np.sqrt(2 * np.pi))


if __name__ == "__main__":
    cases = pd.read_csv(TABLE, usecols=["n", "sample_mean", "mle_sd", "parameter"])
    solved = pd.DataFrame([solve(*case) for case in cases.itertuples(index=False)])
    print(cases.join(solved.round(5)).to_csv(index=False), end="")
