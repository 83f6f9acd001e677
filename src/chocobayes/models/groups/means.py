"""The posterior of the groups' means: exact given the variances, which a grid integrates over."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit, log_expit

from chocobayes.arrays import Array, Floats
from chocobayes.models.groups import pooling
from chocobayes.models.groups.cells import Cells
from chocobayes.models.groups.lots import Nodes, integrate_lots

# The grid's axes are the log odds of two shares. One is the share of a pack's variance that its lot
# and cell add; its prior, Beta(1, ½), lets lots differ far more than packs. The other is the cell's
# part of that, with a uniform prior.
WIDEST = np.array([[-7.0, 13.0], [-7.0, 5.0]])
GRID = (10, 6)
FINEST = np.array([0.1, 0.3])  # spacings, beyond which the answers no longer move
WELL_FILLED = 0.6
CORRELATIONS = {0.0: 0.6, 0.6: 0.2, 0.9: 0.2}  # with their prior chances
NEGLIGIBLE = 7.0  # in log weight, below the best
MOST_LOTS = 200  # that it takes to find the variances
NODES_FOR_MANY_LOTS = 8


class GroupMeans:
    def __init__(self, cells: Cells, nodes: Nodes, least_squares: float) -> None:
        self.nodes, self._least_squares = nodes, least_squares
        self.likelihood = known = integrate_lots(cells, nodes, least_squares)
        # Along the precision's own axes, the prior shrinks each effect apart from the others.
        strengths, self.axes = np.linalg.eigh(known.precision)
        strengths = strengths.clip(0)[:, None]
        scores = known.score[:, None] @ self.axes
        spreads = (nodes.total[:, None] * pooling.SPREADS**2)[..., None]
        left = 1 / (1 + spreads * strengths)  # (node, spread, axis)
        self.variances = spreads * left
        squares = known.squares[:, None] - (self.variances * scores**2).sum(axis=2)
        # An odd group's step is one more normal term. These are shaped (node, spread, group).
        self.step_precision = (strengths * left) @ self.axes.mT**2
        self.step_score = (scores * left) @ self.axes.mT
        steps = (nodes.total[:, None] * pooling.ODD_STEPS**2)[:, None, :, None]
        gain = 1 + steps * self.step_precision[:, :, None]
        explained = steps * self.step_score[:, :, None] ** 2 / gain
        self.squares = squares = squares.clip(least_squares)
        remaining = (1 - explained / squares[..., None, None]).clip(1e-12)
        self.log_weights = pooling.with_odd_groups(
            (nodes.log_prior - known.log_determinant / 2)[:, None]
            + pooling.LOG_SPREAD_PRIOR
            + (np.log(left).sum(axis=2) - known.freedom * np.log(squares)) / 2,
            -(np.log(gain) + known.freedom * np.log(remaining)) / 2,
        )

    @property
    def node_weights(self) -> Floats:
        weights = np.exp(self.log_weights - self.log_weights.max()).sum(axis=(1, 2))
        return weights / weights.sum()

    def draw(self, log_sd_prior: Callable[[Floats], Floats], rng: np.random.Generator) -> Floats:
        """Each group's mean in the last era, shaped (draw, group).

        The algebra takes the log of a pack's sd to be flat. `log_sd_prior` is the log density
        that it should have, which is put right by drawing more and choosing among them.
        """
        known, groups = self.likelihood, self.axes.shape[1]
        node, spread, odd = pooling.choose(self.log_weights, pooling.DRAWS)
        steps = pooling.odd_steps(odd, groups) ** 2 * self.nodes.total[node, None]
        step_variance = steps / (1 + steps * self.step_precision[node, spread])
        step_mean = step_variance * self.step_score[node, spread]
        squares = self.squares[node, spread] - (step_mean * self.step_score[node, spread]).sum(1)
        sd = np.sqrt(squares.clip(self._least_squares) / rng.chisquare(known.freedom, len(node)))

        def noise() -> Floats:
            return sd[:, None] * rng.standard_normal((len(node), groups))

        effects, shocks = step_mean + np.sqrt(step_variance) * noise(), noise()
        for at in np.unique(node):
            here, axes = node == at, self.axes[at]
            variances = self.variances[at, spread[here]]
            scores = (known.score[at] - effects[here] @ known.precision[at]) @ axes
            # Turning the shocks too keeps the draws the same however tied axes were chosen.
            along = variances * scores + np.sqrt(variances) * (shocks[here] @ axes)
            effects[here] += along @ axes.T
        level = known.level[node] - (known.level_slopes[node] * effects).sum(axis=1)
        level += sd * np.sqrt(known.level_variance[node]) * rng.standard_normal(len(node))
        kept = pooling.choose(log_sd_prior(np.log(sd * np.sqrt(self.nodes.total[node]))), len(node))
        return (level[:, None] + effects)[kept]


def fit_means(cells: Cells, least_squares: float) -> GroupMeans:
    """With one lot, nothing is known of how lots vary, and the means are that lot's own."""
    if len(cells.counts) == 1:
        return GroupMeans(cells, Nodes(*np.zeros((4, 1))), least_squares)
    some = cells.thinned(MOST_LOTS)
    fit = _zoom(some, least_squares)
    if some is cells:
        return fit
    best = np.argsort(-fit.node_weights)[:NODES_FOR_MANY_LOTS]
    return GroupMeans(cells, fit.nodes.take(best), least_squares)


def _zoom(cells: Cells, least_squares: float) -> GroupMeans:
    """Narrow the grid until the posterior fills most of it each way."""
    bounds, correlations = WIDEST, np.array(list(CORRELATIONS) if cells.in_time else [0.0])
    while True:
        lot_odds = np.linspace(bounds[0, 0], bounds[0, 1], GRID[0])
        cell_odds = np.linspace(bounds[1, 0], bounds[1, 1], GRID[1])
        fit = GroupMeans(cells, _nodes(lot_odds, cell_odds, correlations), least_squares)
        weights = fit.node_weights.reshape(*GRID, -1)
        held = weights > weights.max() * np.exp(-NEGLIGIBLE)
        narrower = np.array(
            [_around(lot_odds, held.any((1, 2))), _around(cell_odds, held.any((0, 2)))]
        )
        widths = np.ptp(bounds, axis=1)
        if ((np.ptp(narrower, axis=1) > WELL_FILLED * widths) | (widths < FINEST * GRID)).all():
            return fit
        bounds = narrower


def _around(ticks: Floats, held: Array) -> Floats:
    first, last = np.flatnonzero(held)[[0, -1]]
    return ticks[[max(first - 1, 0), min(last + 1, len(ticks) - 1)]]


def _nodes(lot_odds: Floats, cell_odds: Floats, correlations: Floats) -> Nodes:
    lots, cells, rho = (
        a.ravel() for a in np.meshgrid(lot_odds, cell_odds, correlations, indexing="ij")
    )
    log_prior = log_expit(lots) + log_expit(-lots) / 2 + log_expit(cells) + log_expit(-cells)
    log_prior += np.log([CORRELATIONS[value] for value in rho])
    return Nodes(np.exp(lots) * expit(-cells), np.exp(lots) * expit(cells), rho, log_prior)
