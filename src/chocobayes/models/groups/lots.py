"""Integrate out what lots add to packs, which leaves what the packs say of the groups.

    pack = its era's level + its group's effect + its lot's effect + its cell's effect + noise

A lot's effect is common to all groups in the lot, and cancels between filling heads. A cell's is
one group's own, such as a shop's carton on a day when several shops were visited. All are normal.
Variances are in units of the noise's, which is thereby integrated out too.
"""

from typing import NamedTuple

import numpy as np
from scipy.linalg.lapack import dptsv

from chocobayes.arrays import Array, Floats
from chocobayes.models.groups.cells import Cells

MOST_AT_ONCE = 1_000_000  # cells times nodes, to bound the memory


class Nodes(NamedTuple):
    """Points at which the unknown variances are tried."""

    lot: Floats
    cell: Floats
    correlation: Floats  # between the effects of neighbouring lots
    log_prior: Floats

    def take(self, which: Array) -> "Nodes":
        return Nodes(*(values[which] for values in self))

    @property
    def total(self) -> Floats:
        """The variance of one pack about its group's mean."""
        return 1 + self.lot + self.cell


class Likelihood(NamedTuple):
    """At each node, the likelihood of the groups' effects e and of the noise's sd is

    exp(-(log_determinant + (squares - 2 score·e + e·precision·e) / sd²) / 2) / sd^freedom.
    """

    precision: Floats  # (node, group, group)
    score: Floats  # (node, group)
    squares: Floats
    log_determinant: Floats
    freedom: float
    # Given e, the last era's level is normal about level - level_slopes·e.
    level: Floats
    level_slopes: Floats
    level_variance: Floats


def integrate_lots(cells: Cells, nodes: Nodes, least_squares: float) -> Likelihood:
    """`least_squares` counts as one more pack's, so that equal readings leave some doubt."""
    count, groups = len(nodes.lot), cells.counts.shape[1]
    batches = np.array_split(
        np.arange(count), min(count, count * cells.counts.size // MOST_AT_ONCE + 1)
    )
    parts = [_products(cells, nodes.take(batch)) for batch in batches]
    products, log_determinant = map(np.concatenate, zip(*parts, strict=True))
    # The eras' levels have flat priors, so integrating them out takes a Schur complement.
    kept, eras = slice(groups + 1), slice(groups + 1, None)
    era_covariance = np.linalg.inv(products[:, eras, eras])
    levels = era_covariance @ products[:, eras, kept]
    rest = products[:, kept, kept] - products[:, kept, eras] @ levels
    return Likelihood(
        precision=rest[:, :-1, :-1],
        score=rest[:, :-1, -1],
        squares=rest[:, -1, -1] + cells.squares.sum() + least_squares,
        log_determinant=log_determinant - np.linalg.slogdet(era_covariance)[1],
        freedom=cells.counts.sum() - cells.eras.max(),
        level=cells.origin + levels[:, -1, -1],
        level_slopes=levels[:, -1, :-1],
        level_variance=era_covariance[:, -1, -1],
    )


def _products(cells: Cells, nodes: Nodes) -> tuple[Floats, Floats]:
    """Z'V⁻¹Z and log |V|, for the covariance V of the cells' means.

    Z has a column for each group, one for the means, and one for each era. The product has a part
    from the contrasts within lots, which no lot's effect touches, and one from the lots' averages.
    """
    groups = cells.counts.shape[1]
    variances = cells.scatter * (1 + nodes.cell[:, None, None] * cells.counts)
    weights = cells.counts / variances  # (node, lot, group)
    lot_weights = weights.sum(axis=2)
    shares = weights / lot_weights[..., None]
    lot_means = np.einsum("nlg,lg->nl", shares, cells.means)[..., None]
    eras = np.tile(np.eye(cells.eras.max() + 1)[cells.eras], (len(weights), 1, 1))
    products, log_determinant = _between_lots(
        np.concatenate([shares, lot_means, eras], axis=2), lot_weights, nodes
    )
    gaps = cells.means - lot_means
    pulls = weights * gaps
    products[:, :groups, :groups] += weights.sum(axis=1)[..., None] * np.eye(groups)
    products[:, :groups, :groups] -= weights.mT @ shares
    products[:, :groups, groups] += pulls.sum(axis=1)
    products[:, groups, :groups] = products[:, :groups, groups]
    products[:, groups, groups] += np.einsum("nlg,nlg->n", pulls, gaps)
    return products, log_determinant + np.log(variances[:, cells.counts > 0]).sum(axis=1)


def _between_lots(averages: Floats, weights: Floats, nodes: Nodes) -> tuple[Floats, Floats]:
    """The lots' effects are an AR(1) series, whose inverse correlation matrix P is tridiagonal.

    So the averages' precision, W (P + lot·W)⁻¹ P for the weights W, costs one pass over the lots.
    """
    count, lots, columns = averages.shape
    rho = nodes.correlation[:, None]
    beside = np.where(np.arange(lots) < lots - 1, -rho / (1 - rho**2), 0)  # the last has no next
    diagonal = 1 - rho * (beside + np.roll(beside, 1, axis=1))
    right = diagonal[..., None] * averages
    right[:, :-1] += beside[:, :-1, None] * averages[:, 1:]
    right[:, 1:] += beside[:, :-1, None] * averages[:, :-1]
    # The nodes' systems are solved as one, since the zeros in `beside` keep them apart.
    pivots, _, solved, _ = dptsv(
        (diagonal + nodes.lot[:, None] * weights).ravel(),
        beside.ravel()[: max(count * lots - 1, 1)],
        right.reshape(-1, columns),
    )
    log_determinant = np.log(pivots).reshape(count, lots).sum(axis=1)
    log_determinant += (lots - 1) * np.log(1 - nodes.correlation**2)
    return (averages * weights[..., None]).mT @ solved.reshape(averages.shape), log_determinant
