"""The posterior of the groups' effects: exact given the variances, which a grid integrates."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit, log_expit, softmax

from chocobayes.arrays import Floats
from chocobayes.questions.groups import pooling
from chocobayes.questions.groups.cells import Cells
from chocobayes.questions.groups.likelihood import Variances, integrate

# The grid's axes are the logits of two shares: that of a pack's variance which its lot and cell
# add, and the cell's part of that.
WIDEST = np.array([[-7.0, 13.0], [-7.0, 5.0]])
GRID = (10, 6)
MOST_ZOOMS = 5
WELL_FILLED = 0.6  # the share of an axis that the posterior should span
NEGLIGIBLE = 1e-3  # a node's weight, over the greatest


class Effects:
    """The posterior weight of each node, spread among groups and odd group, and draws from it.

    `least_squares` counts as one more pack's squared residual, so that equal readings leave doubt.
    """

    def __init__(self, cells: Cells, nodes: Variances, least_squares: float) -> None:
        self.nodes, self.least_squares, self.freedom = nodes, least_squares, cells.packs.sum()
        self.likelihood = known = integrate(cells, nodes)
        # Along the precision's eigenvectors, the prior shrinks each effect apart from the others.
        strengths, self.axes = np.linalg.eigh(known.precision)
        strengths, scores = strengths.clip(0)[:, None], known.score[:, None] @ self.axes
        spreads = (nodes.total[:, None] * pooling.SPREADS**2)[..., None]
        shrinkage = 1 / (1 + spreads * strengths)  # by node, spread and axis
        self.variances = spreads * shrinkage
        squares = known.squares[:, None] - (self.variances * scores**2).sum(axis=2)
        self.squares = squares.clip(0) + least_squares
        log_weights = (nodes.log_prior - known.log_determinant / 2)[:, None]
        log_weights = log_weights + pooling.LOG_SPREAD_PRIOR + np.log(shrinkage).sum(axis=2) / 2
        log_weights -= self.freedom * np.log(self.squares) / 2

        # An odd group's step is one more normal term. Its arrays are by node, spread and group.
        self.step_precision = (strengths * shrinkage) @ self.axes.mT**2
        self.step_score = (scores * shrinkage) @ self.axes.mT
        steps = (nodes.total[:, None] * pooling.ODD_STEPS**2)[:, None, :, None]
        gain = 1 + steps * self.step_precision[:, :, None]
        explained = steps * self.step_score[:, :, None] ** 2 / gain
        remaining = (1 - explained / self.squares[..., None, None]).clip(1e-12)
        log_factors = -(np.log(gain) + self.freedom * np.log(remaining)) / 2
        self.log_weights = pooling.with_odd_groups(log_weights, log_factors)

    @property
    def node_weights(self) -> Floats:
        """The posterior probability of each node of the variances."""
        return softmax(self.log_weights).sum(axis=(1, 2))

    def draw(
        self, log_sd_prior: Callable[[Floats], Floats], rng: np.random.Generator
    ) -> tuple[Floats, Floats]:
        """Draw the groups' effects, and the intercept with the coefficients. Each row is a draw.

        The algebra takes the log of a pack's sd to be flat. Resampling gives it `log_sd_prior`.
        """
        known, groups = self.likelihood, self.axes.shape[1]
        node, spread, odd = pooling.choose(self.log_weights, pooling.DRAWS)
        steps = pooling.odd_steps(odd, groups) ** 2 * self.nodes.total[node, None]
        step_variance = steps / (1 + steps * self.step_precision[node, spread])
        step_mean = step_variance * self.step_score[node, spread]
        squares = self.squares[node, spread] - (step_mean * self.step_score[node, spread]).sum(1)
        sd = np.sqrt(squares.clip(self.least_squares) / rng.chisquare(self.freedom, len(node)))

        def noise(columns: int) -> Floats:
            """Neighbouring draws get opposite noise, which steadies the medians."""
            pairs = rng.standard_normal((len(node) // 2, 1, columns)) * [[1], [-1]]
            return sd[:, None] * pairs.reshape(-1, columns)

        effects, shocks = step_mean + np.sqrt(step_variance) * noise(groups), noise(groups)
        coefficients = noise(known.fitted.shape[1])
        for at in np.unique(node):
            here, axes = node == at, self.axes[at]
            variances = self.variances[at, spread[here]]
            scores = (known.score[at] - effects[here] @ known.precision[at]) @ axes
            # Turning the shocks too keeps the draws the same however tied axes were chosen.
            along = variances * scores + np.sqrt(variances) * (shocks[here] @ axes)
            effects[here] += along @ axes.T
            coefficients[here] @= np.linalg.cholesky(known.covariance[at]).T
            coefficients[here] += known.fitted[at] - effects[here] @ known.slopes[at].T
        kept = pooling.choose(log_sd_prior(np.log(sd * np.sqrt(self.nodes.total[node]))), len(node))
        return effects[kept], coefficients[kept]


def fit_effects(cells: Cells, least_squares: float) -> Effects:
    """Fit on a grid of variances, which is narrowed until the posterior fills most of it.

    With one lot, nothing is known of how lots vary, and the effects are that lot's own.
    """
    if not cells.lot.any():
        return Effects(cells, Variances(*np.zeros((3, 1))), least_squares)
    bounds = WIDEST
    for _zoom in range(MOST_ZOOMS):
        ticks = [np.linspace(low, high, n) for (low, high), n in zip(bounds, GRID, strict=True)]
        fit = Effects(cells, _nodes(*ticks), least_squares)
        weights = fit.node_weights.reshape(GRID)
        held = np.nonzero(weights > NEGLIGIBLE * weights.max())
        narrower = np.array(
            [
                axis.take([at.min() - 1, at.max() + 1], mode="clip")
                for axis, at in zip(ticks, held, strict=True)
            ]
        )
        if (np.ptp(narrower, axis=1) > WELL_FILLED * np.ptp(bounds, axis=1)).all():
            break
        bounds = narrower
    return fit


def _nodes(lot_logits: Floats, cell_logits: Floats) -> Variances:
    """Lay out the grid. The first share's prior is Beta(1, ½), and the second's is uniform.

    The level's prior on the lots' share expects less of lots. Under it, a few lots that differ
    widely would too often pass for shops that differ.
    """
    lots, cells = (axis.ravel() for axis in np.meshgrid(lot_logits, cell_logits, indexing="ij"))
    log_prior = log_expit(lots) + log_expit(-lots) / 2 + log_expit(cells) + log_expit(-cells)
    return Variances(np.exp(lots) * expit(-cells), np.exp(lots) * expit(cells), log_prior)
