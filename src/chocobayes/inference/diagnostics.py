"""Whether chains have converged, by ArviZ's effective sample size (ESS) and R-hat.

They are the rank-normalised versions of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021),
"Rank-normalization, folding, and localization", Bayesian Analysis 16(2).
"""

from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Floats

TAILS = (0.05, 0.95)  # the tail ESS is the lower of these two quantiles' ESS


class Diagnostics(NamedTuple):
    """The bulk ESS, the tail ESS and R-hat of one parameter."""

    ess: float
    ess_tail: float
    r_hat: float

    def meet(self, ess: float, r_hat: float) -> bool:
        """Say whether all three are good enough. NaN never is."""
        return self.ess >= ess and self.ess_tail >= ess and self.r_hat <= r_hat


def diagnose(draws: Floats) -> Diagnostics:
    """Diagnose draws shaped (ensemble, walker, step).

    A chain is an ensemble, with its walkers' series end to end, as in the saved files. The walkers
    of one ensemble share a proposal, so they are no independent check on each other.
    """
    from arviz_stats.base import array_stats  # slow to import, and only fitting needs it

    chains = draws.reshape(len(draws), -1)
    if not (np.isfinite(chains).all() and np.ptp(chains) > 0):
        return Diagnostics(np.nan, np.nan, np.nan)
    return Diagnostics(
        ess=float(array_stats.ess(chains, method="bulk")),
        ess_tail=float(array_stats.ess(chains, method="tail", prob=TAILS)),
        r_hat=float(array_stats.rhat(chains)),
    )
