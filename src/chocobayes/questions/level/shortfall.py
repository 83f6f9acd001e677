"""The share of packs under a weight, with the packs that were set apart counted in."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import betainc

from chocobayes.arrays import Array, Floats
from chocobayes.config.tolerance import is_under
from chocobayes.inference.interval import Interval

CONTRADICTS = 0.025  # a count whose binomial tail probability is less overrules the model


@dataclass(frozen=True)
class Shortfall:
    """Packs under a weight: their share of all packs, and the count among those weighed."""

    weight: float
    share: Interval
    observed: int
    on_the_line: int  # readings equal to the weight, which may stand for packs on either side
    seen_in: int

    @classmethod
    def of(cls, weight: float, shares: Floats, seen: Floats, mass: float) -> Self:
        """Summarise draws of the share, and count the packs `seen` that are under the weight."""
        under, over = int(is_under(seen, weight).sum()), int(is_under(weight, seen).sum())
        return cls(weight, Interval.of(shares, mass), under, len(seen) - under - over, len(seen))


def unless_contradicted(shares: Floats, seen: float, n: int, rng: np.random.Generator) -> Floats:
    """Return the model's draws of a share, unless the share `seen` among `n` packs is far higher.

    No smooth curve fits a few light packs that lie apart from the rest, yet too near to be set
    apart. The count then speaks for itself, with Jeffreys' prior. `n` is the effective n.
    """
    count = seen * n
    if count and betainc(count, n - count + 1, np.median(shares).clip(0, 1)) < CONTRADICTS:
        return rng.beta(count + 0.5, n - count + 0.5, len(shares))
    return shares


def counting_outliers(shares: Floats, usual: int, short: Array, rng: np.random.Generator) -> Floats:
    """Turn draws of the share among usual packs into draws of the share among all packs.

    `short` says of each outlier whether it is under the weight. The proportions of usual packs and
    of the two kinds of outlier come from the Bayesian bootstrap (Rubin 1981), so that each outlier
    adds its own part of the count.
    """
    counts = np.array([usual, short.sum(), (~short).sum()])
    of_usual, of_short, _ = rng.dirichlet(counts, len(shares)).T
    return of_usual * shares + of_short
