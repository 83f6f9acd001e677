"""Rank-normalised ESS and R-hat (Vehtari et al. 2021) for ensembles of walkers."""

from typing import NamedTuple

from arviz_stats.base import array_stats

from chocobayes.arrays import Floats


class Diagnostics(NamedTuple):
    ess: float  # of the bulk
    ess_tail: float
    r_hat: float

    def meet(self, ess: float, r_hat: float) -> bool:
        """NaN meets nothing."""
        return self.ess >= ess and self.ess_tail >= ess and self.r_hat <= r_hat


def diagnose(draws: Floats) -> Diagnostics:
    """Of draws shaped (ensemble, walker, step). A chain is an ensemble's walkers in a row."""
    chains = draws.reshape(len(draws), -1)
    return Diagnostics(
        float(array_stats.ess(chains, method="bulk")),
        float(array_stats.ess(chains, method="tail", prob=(0.05, 0.95))),
        float(array_stats.rhat(chains)),
    )
