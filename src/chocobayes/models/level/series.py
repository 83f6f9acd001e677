"""A product's packs, reduced to the sums that the filter needs."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.ingest.product import Product
from chocobayes.models.level.occasions import Occasions, first_packs, ranks
from chocobayes.models.level.outliers import Tail, find_outliers, local_medians, winsorise


class Observations(NamedTuple):
    """The series under each of some `shares`, which are on every array's last axis.

    Variances are in units of the total variance, and have a row for each occasion.
    """

    shares: Floats
    means: Floats
    noise: Floats  # the variance of an occasion's mean, less any lot effect that the state holds
    new_lot: Floats  # the variance of the lot effect that enters the state
    squares: Floats  # of the residuals within occasions, scaled to the total variance
    log_determinant: Floats  # of those residuals' covariance


@dataclass(frozen=True)
class Series:
    """The usual packs in cells, each of which holds one lot's packs on one occasion."""

    occasions: Occasions
    usual: Array  # a mask of the packs that are not outliers
    tail: Tail
    origin: float  # is taken off the means, to keep their digits
    occasion: Array  # this and the next three have a value for each cell
    lot: Array
    counts: Array
    means: Floats
    within: float  # the sum of squares of packs about their cell's mean

    @classmethod
    def of(cls, product: Product, typical_sd: float, find_changes: bool) -> Self:
        """Put the packs in order, set outliers apart, and add up the rest."""
        occasions, weights = Occasions.of(product, find_changes), product.weights
        step, tail = float(np.median(product.steps)), Tail()
        local = local_medians(weights, ranks(occasions.of_pack, occasions.lot_of_pack))
        usual = product.extremes_are_real | ~find_outliers(weights, local, typical_sd, step)
        weights, kept = np.where(usual, weights, local), weights[usual]
        if len(occasions.clock) > 1:
            kept, tail = winsorise(kept, local[usual], step)
            weights[usual] = kept
        occasions = occasions.pooled(weights, step)
        occasion, lot = occasions.of_pack[usual], occasions.lot_of_pack[usual]
        cells, origin = ranks(occasion, lot), float(kept[0])
        counts, first = np.bincount(cells), first_packs(cells)
        means = np.bincount(cells, kept - origin) / counts
        # One reading's worth of rounding keeps equal readings from proving that the sd is zero.
        within = float(np.square(kept - origin - means[cells]).sum()) + step**2 / 12
        return cls(
            occasions, usual, tail, origin, occasion[first], lot[first], counts, means, within
        )

    @property
    def packs(self) -> int:
        """The number of usual packs."""
        return int(self.counts.sum())

    @property
    def cells(self) -> Array:
        """The number of cells on each occasion, which is 0 where all its packs are outliers."""
        return np.bincount(self.occasion, minlength=len(self.occasions.clock))

    @property
    def lots_begun(self) -> Array:
        """The number of lots that begin on each occasion."""
        begins = np.r_[True, np.diff(self.lot) != 0]
        return np.bincount(self.occasion, begins, len(self.occasions.clock))

    def observations(self, shares: Floats) -> Observations:
        """Average each occasion's cells by generalised least squares, under each share."""
        cells = self.cells

        def totals(values: Floats) -> Floats:
            return np.stack([np.bincount(self.occasion, v, len(cells)) for v in values.T], axis=1)

        precisions = 1 / (shares + (1 - shares) / self.counts[:, None])
        precision = np.where(cells[:, None] > 0, totals(precisions), 1)
        means = totals(precisions * self.means[:, None]) / precision
        between = (precisions * (self.means[:, None] - means[self.occasion]) ** 2).sum(axis=0)
        log_determinant = (self.packs - len(self.counts)) * np.log1p(-shares)
        log_determinant += np.log(precision).sum(axis=0) - np.log(precisions).sum(axis=0)
        # A lone lot's effect is held in the state, so that it lasts until the next lot begins.
        held = np.outer(cells == 1, shares)
        noise, new_lot = 1 / precision - held, held * (self.lots_begun > 0)[:, None]
        squares = self.within / (1 - shares) + between
        return Observations(shares, means, noise, new_lot, squares, log_determinant)
