"""A product's packs, reduced to the sums that the filter needs."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from chocobayes.arrays import Array, Floats
from chocobayes.ingest.product import Product
from chocobayes.models.level.occasions import Occasions, first_packs, ranks
from chocobayes.models.level.outliers import Tail, find_outliers, local_medians, winsorise

CLEAR_ERRORS = 4.0  # standard errors


class Observations(NamedTuple):
    """The series under each of some `shares`, which are on every array's last axis.

    Variances are in units of the total variance, and have a row for each occasion.
    """

    shares: Floats
    means: Floats
    noise: Floats  # the variance of an occasion's mean about what the state shows
    squares: Floats  # of the residuals within occasions, scaled to the total variance
    log_determinant: Floats  # of those residuals' covariance


class Sums(NamedTuple):
    """Sufficient statistics. A cell is one lot's packs on one occasion.

    Each array has a value for each group of cells that share their occasion and their size.
    """

    occasion: Array
    size: Array
    cells: Array
    mean: Floats
    between: Floats  # the sum of squares of the cells' means about the group's
    within: float  # the sum of squares of all the packs about their cells' means

    @classmethod
    def of(cls, weights: Floats, occasions: Array, lots: Array) -> Self:
        """Add up packs, given the occasion and the lot of each."""
        cells = ranks(occasions, lots)
        sizes, means, squares = _moments(weights, cells)
        occasion = occasions[first_packs(cells)]
        first = first_packs(groups := ranks(occasion, sizes))
        return cls(occasion[first], sizes[first], *_moments(means, groups), float(squares.sum()))


@dataclass(frozen=True)
class Series:
    """The packs that are not outliers, on their occasions."""

    occasions: Occasions
    usual: Array  # a mask of those packs
    distances: Floats  # of each of them from its local median
    tail: Tail
    origin: float  # is taken off the weights, to keep their digits
    sums: Sums
    lots_begun: Array  # the number of lots that begin on each occasion

    @classmethod
    def of(cls, product: Product, typical_sd: float, find_changes: bool) -> Self:
        """Put the packs in order, set outliers apart, and add up the rest."""
        occasions, weights = Occasions.of(product, find_changes), product.weights
        step, tail = float(np.median(product.steps)), Tail()
        local = local_medians(weights, ranks(occasions.of_pack, occasions.lot_of_pack))
        usual = product.extremes_are_real | ~find_outliers(weights, local, typical_sd, step)
        kept, calm = weights[usual], local.copy()
        distances = np.abs(kept - local[usual]) + step / 4
        if len(occasions.clock) > 1:
            kept, tail = winsorise(kept, local[usual], step)
        calm[usual] = kept
        occasions = occasions.pooled(calm, step)

        occasion, lot = occasions.of_pack[usual], occasions.lot_of_pack[usual]
        sums = Sums.of(kept - kept[0], occasion, lot)
        # One reading's worth of rounding keeps equal readings from proving that the sd is zero.
        sums = sums._replace(within=sums.within + step**2 / 12)
        begun = np.bincount(occasion[first_packs(ranks(lot))], minlength=len(occasions.clock))
        return cls(occasions, usual, distances, tail, float(kept[0]), sums, begun)

    @property
    def packs(self) -> int:
        """The number of usual packs."""
        return len(self.distances)

    @property
    def cells(self) -> Array:
        """The number of cells on each occasion, which is 0 where all its packs are outliers."""
        return np.bincount(self.sums.occasion, self.sums.cells, len(self.lots_begun))

    def spread_changed(self, since: int) -> bool:
        """Say whether the packs from this occasion on clearly scatter more or less than before."""
        later = self.occasions.of_pack[self.usual] >= since
        sizes = np.bincount(later, minlength=2)
        if not sizes.all():
            return False
        before, after = np.bincount(later, self.distances) / sizes
        return bool(abs(np.log(after / before)) > CLEAR_ERRORS * np.sqrt(np.sum(1 / sizes)))

    def observations(self, shares: Floats, own: Floats) -> Observations:
        """Average each occasion's cells by generalised least squares, under each share.

        `own` is the part of the lots' variance that differs between the cells of each occasion.
        """
        sums, cells = self.sums, self.cells
        of_cell = 1 / (shares * own[sums.occasion] + (1 - shares) / sums.size[:, None])
        of_group = of_cell * sums.cells[:, None]  # both are precisions of a mean
        precision, totals = np.zeros((2, len(cells), len(shares)))
        np.add.at(precision, sums.occasion, of_group)
        np.add.at(totals, sums.occasion, of_group * sums.mean[:, None])
        precision[cells == 0] = 1
        means = totals / precision

        squares = sums.within / (1 - shares) + sums.between @ of_cell
        squares += (of_group * (sums.mean[:, None] - means[sums.occasion]) ** 2).sum(axis=0)
        log_determinant = (self.packs - cells.sum()) * np.log1p(-shares)
        log_determinant += np.log(precision).sum(axis=0) - sums.cells @ np.log(of_cell)
        return Observations(shares, means, 1 / precision, squares, log_determinant)


def _moments(values: Floats, groups: Array) -> tuple[Array, Floats, Array]:
    """Return each group's count, mean and sum of squares about that mean."""
    counts = np.bincount(groups)
    means = np.bincount(groups, values) / counts
    return counts, means, np.bincount(groups, (values - means[groups]) ** 2)
