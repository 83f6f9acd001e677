"""The sums through which packs in lots enter the likelihood.

    weight = level + shifts + lot effect + pack noise

Lot effects are normal and may follow each other, as in an AR(1) series. They are integrated out,
and so are the shifts (changes and odd batches). What is left is a few sums of squares, which
depend on the correlation and on one number: the ratio of the lots' variance to the packs'. They
are worked out once, at some ratios, and interpolated. No later step's cost depends on the data.
"""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from numpy.polynomial.chebyshev import chebpts1, chebvander
from scipy.linalg.lapack import dptsv
from scipy.special import log_expit

from chocobayes.arrays import Array, Floats


class Pattern(NamedTuple):
    """One way in which lots may vary."""

    lots_differ: bool
    correlation: float  # between neighbouring lots' effects
    prior: float


PATTERNS = (
    Pattern(False, 0.0, 0.5),
    Pattern(True, 0.0, 0.38),
    Pattern(True, 0.6, 0.09),
    Pattern(True, 0.9, 0.03),
)
NODES = 28  # Chebyshev points in the log ratio; the sums are smooth, so this gives four digits
UNSEEN_LOG_RATIO = -5.0  # a lot effect this far under the noise of a lot's mean does not show
LARGEST_LOG_RATIO = 12.0  # lots that differ by 400 pack sds


@dataclass(frozen=True)
class Ratios:
    """Where the sums are worked out. Tables over them are shaped (…, pattern, ratio)."""

    lots: int
    largest_lot: int

    @property
    def patterns(self) -> tuple[Pattern, ...]:
        """One lot cannot show how lots differ, so its answer speaks for that lot."""
        return PATTERNS if self.lots > 1 else PATTERNS[:1]

    @cached_property
    def nodes(self) -> Floats:
        return self._log_ratios(chebpts1(NODES))

    def ratios(self, log_ratios: Floats) -> Floats:
        return np.outer([pattern.lots_differ for pattern in self.patterns], np.exp(log_ratios))

    def log_prior(self, log_ratios: Floats) -> Floats:
        """Where lots differ, their share of the variance is uniform from 0 to 1."""
        of_patterns = np.log([pattern.prior for pattern in self.patterns])
        return of_patterns[:, None] + log_expit(log_ratios) + log_expit(-log_ratios)

    def grid(self, fineness: float = 1.0) -> tuple[Floats, Floats]:
        """Evenly spaced log ratios, and the matrix that takes a table from the nodes to them."""
        spacing = min(0.6, 2 / self.lots**0.5) / fineness  # about the posterior's sd, at least
        places = np.linspace(-1, 1, int(np.ptp(self.nodes) / spacing))
        at_nodes, at_places = (chebvander(x, NODES - 1) for x in (chebpts1(NODES), places))
        return self._log_ratios(places), np.linalg.solve(at_nodes.T, at_places.T).astype(float)

    def _log_ratios(self, places: Floats) -> Floats:
        least = UNSEEN_LOG_RATIO - np.log(self.largest_lot)
        return least + (places + 1) / 2 * (LARGEST_LOG_RATIO - least)


class Sums(NamedTuple):
    """With V the covariance of the lots' means, in units of the packs' variance."""

    products: Floats  # xᵀ V⁻¹ y for each pair of columns, shaped (…, pattern, node, x, y)
    log_determinant: Floats  # of V, up to a constant

    def without(self, column: Floats, variance: Floats | float = np.inf) -> "Sums":
        """Integrate out a normal shift along `column`, a combination of the columns.

        An infinite `variance` is a flat prior.
        """
        overlap = self.products @ column
        own = overlap @ column
        precision = own + 1 / variance
        explained = overlap[..., :, None] * (overlap / precision[..., None])[..., None, :]
        cost = np.where(np.isinf(variance), precision, 1 + own * variance)
        return Sums(self.products - explained, self.log_determinant + np.log(cost))


def lot_sums(counts: Array, columns: Floats, ratios: Ratios) -> Sums:
    """`counts` are the lots' sizes, in order, and `columns` has a row for each lot."""
    weighted = np.asfortranarray(columns * counts[:, None])

    # With T the lot effects' precision, which is tridiagonal, and N the counts on a diagonal,
    # V = N⁻¹ + ratio · T⁻¹. So V⁻¹ = T (T + ratio · N)⁻¹ N, at a cost in proportion to the lots.
    @cache
    def precision(correlation: float) -> tuple[Floats, Floats, Floats]:
        fresh = 1 - correlation**2
        diagonal = np.full(len(counts), (1 + correlation**2) / fresh)
        diagonal[[0, -1]] = 1 / fresh
        beside = -correlation / fresh
        applied = diagonal[:, None] * columns
        applied[1:] += beside * columns[:-1]
        applied[:-1] += beside * columns[1:]
        return diagonal, np.full(max(len(counts) - 1, 1), beside), applied.T

    @cache
    def at(correlation: float, ratio: float) -> tuple[Floats, float]:
        diagonal, beside, applied = precision(correlation)
        pivots, _, solved, _ = dptsv(diagonal + ratio * counts, beside, weighted)
        of_effects = (len(counts) - 1) * np.log(1 - correlation**2)
        return applied @ solved, np.log(pivots).sum() + of_effects

    table = [
        [at(pattern.correlation, ratio) for ratio in row]
        for pattern, row in zip(ratios.patterns, ratios.ratios(ratios.nodes), strict=True)
    ]
    return Sums(*(np.array([[cell[part] for cell in row] for row in table]) for part in (0, 1)))
