"""What the packs say of the groups' effects, once everything else is integrated out.

    value = intercept + covariates · coefficients + group's effect + lot's + cell's + noise

A lot's effect is common to all groups in the lot, and so cancels between filling heads. A cell's is
one group's own, such as a shop's carton on a day when several shops were visited. The intercept is
flat, and each coefficient is normal with the total variance of a pack. This is a linear mixed model
(Searle, Casella and McCulloch 1992, "Variance Components"). Variances are in units of the noise's.
"""

from typing import NamedTuple

import numpy as np

from chocobayes.arrays import Floats
from chocobayes.questions.groups.cells import Cells


class Variances(NamedTuple):
    """The nodes of a grid over the variances of the lots' and the cells' effects."""

    lot: Floats
    cell: Floats
    log_prior: Floats

    @property
    def total(self) -> Floats:
        """The variance of one pack about its group's mean."""
        return 1 + self.lot + self.cell


class Likelihood(NamedTuple):
    """At each node, the likelihood of the groups' effects e and of the noise's sd is

        exp(-(log_determinant + (squares - 2 score·e + e·precision·e) / sd²) / 2) / sd^(n - 1).

    Given e, the intercept and the coefficients are normal about `fitted - slopes·e`, with sd² times
    `covariance`. Each array's first axis runs over the nodes.
    """

    precision: Floats
    score: Floats
    squares: Floats
    log_determinant: Floats
    fitted: Floats
    slopes: Floats
    covariance: Floats


def integrate(cells: Cells, nodes: Variances) -> Likelihood:
    """Integrate out the effects of lots and cells, then the intercept and the coefficients."""
    groups, ones = len(cells.packs), np.ones(len(cells.counts))
    design = np.c_[np.eye(groups)[cells.group], cells.means, ones, cells.covariates]
    firsts = np.flatnonzero(np.diff(cells.lot, prepend=-1))

    def cross_products(lot: float, cell: float) -> tuple[Floats, float]:
        """Return X'V⁻¹X and log |V|, for the covariance V of the cells' means."""
        variances = cells.scatter[cells.group] * (1 + cell * cells.counts)
        weighted = design * (cells.counts / variances)[:, None]
        by_lot = np.add.reduceat(weighted, firsts)
        gains = 1 + lot * by_lot[:, groups + 1]
        # V is diagonal but for one term a lot, so the Sherman-Morrison formula inverts it.
        products = design.T @ weighted - (by_lot.T * lot / gains) @ by_lot
        return products, np.log(variances).sum() + np.log(gains).sum()

    results = map(cross_products, nodes.lot, nodes.cell)
    products, log_determinant = map(np.array, zip(*results, strict=True))
    kept, others, covariates = slice(groups + 1), slice(groups + 1, None), cells.covariates.shape[1]
    prior_precision = np.diag([0] + [1] * covariates) / nodes.total[:, None, None]
    covariance = np.linalg.inv(products[:, others, others] + prior_precision)
    regression = covariance @ products[:, others, kept]
    left = products[:, kept, kept] - products[:, kept, others] @ regression
    log_determinant += covariates * np.log(nodes.total) - np.linalg.slogdet(covariance)[1]
    return Likelihood(
        precision=left[:, :-1, :-1],
        score=left[:, :-1, -1],
        squares=left[:, -1, -1] + cells.squares.sum(),
        log_determinant=log_determinant,
        fitted=regression[:, :, -1],
        slopes=regression[:, :, :-1],
        covariance=covariance,
    )
