"""The posterior of the groups' rates.

Hits are often rare, so their likelihood must stay binomial. Lots enter by how many independent
packs each group's are worth (Rao and Scott's design effect), which the normal model works out.
"""

import numpy as np
from scipy.special import betaln, expit, logit

from chocobayes.arrays import Array, Floats
from chocobayes.config.keys import RatePrior
from chocobayes.models.groups import pooling
from chocobayes.models.groups.cells import Cells
from chocobayes.models.groups.means import fit_means

CENTRES = 121  # nodes for the rate that the groups lie about
REACH = 9.0  # of those nodes, in log odds
WIDEST = 4.0  # sd of log odds. Beyond it, every rate would be 0 or 1
EDGE = 1e-12


def draw_rates(cells: Cells, hits: Array, prior: RatePrior, rng: np.random.Generator) -> Floats:
    """Shaped (draw, group). `prior` is on the rate that the groups lie about."""
    packs = cells.counts.sum(axis=0)
    design_effects, shared = _what_lots_add(cells)
    hits, misses = hits / design_effects, (packs - hits) / design_effects
    centres, log_prior = _centres(hits, misses, prior)

    def log_likelihood(sds: Floats) -> Floats:
        alpha, beta = _beta(centres[:, None, None], sds[:, None])
        return betaln(alpha + hits, beta + misses) - betaln(alpha, beta)

    usual = log_likelihood(pooling.SPREADS)  # (centre, spread, group)
    odd = log_likelihood(pooling.ODD_STEPS)  # (centre, step, group)
    log_weights = pooling.with_odd_groups(
        log_prior[:, None] + pooling.LOG_SPREAD_PRIOR + usual.sum(axis=2),
        odd[:, None] - usual[:, :, None],
    )
    centre, spread, hypothesis = pooling.choose(log_weights, pooling.DRAWS)
    steps = pooling.odd_steps(hypothesis, len(packs))
    sds = np.where(steps > 0, steps, pooling.SPREADS[spread, None])
    alpha, beta = _beta(centres[centre, None], sds)
    log_odds = logit(rng.beta(alpha + hits, beta + misses).clip(EDGE, 1 - EDGE))
    # Lots that all groups share move every rate alike. A rate's variance is p(1 - p) a pack.
    rate = (hits.sum() + 1) / (hits.sum() + misses.sum() + 2)
    drift = min(np.sqrt(shared / (rate * (1 - rate))), 1.0)
    return expit(log_odds + drift * rng.standard_normal((len(log_odds), 1)))


def _beta(centre: Floats, sd: Floats) -> tuple[Floats, Floats]:
    """The beta distribution with this mean, and about this sd of its log odds."""
    variance = np.minimum(sd, WIDEST) ** 2
    return 1 / (variance * (1 - centre)), 1 / (variance * centre)


def _centres(hits: Floats, misses: Floats, prior: RatePrior) -> tuple[Floats, Floats]:
    """Nodes that crowd about the middle group's rate, and the log of each one's prior mass."""
    own = np.log((hits + 0.5) / (misses + 0.5))
    middle = np.quantile(own, 0.5, weights=hits + misses, method="inverted_cdf")
    error = np.sqrt(1 / (hits.sum() + 0.5) + 1 / (misses.sum() + 0.5))
    log_odds = middle + error * np.sinh(np.linspace(-1, 1, CENTRES) * np.arcsinh(REACH / error))
    rates = expit(log_odds)
    masses = np.gradient(log_odds)
    if prior.weights:
        table = np.array(sorted(prior.weights.items())).T
        masses *= np.interp(rates, table[0], table[1], left=0, right=0).clip(1e-100)
    return rates, np.log(masses) + prior.alpha * np.log(rates) + prior.beta * np.log1p(-rates)


def _what_lots_add(cells: Cells) -> tuple[Floats, float]:
    """Each group's design effect, and the variance that all groups' rates share, in packs'.

    The design effect is the variance of a group's difference from the rest, over what it would be
    for independent packs. Lots that the groups share evenly add nothing to it.
    """
    fit = fit_means(cells, least_squares=0.25)
    nodes, weights = fit.nodes, fit.node_weights / fit.nodes.total
    packs = cells.counts.sum(axis=0)
    sizes, own = packs / packs.sum(), cells.counts / packs
    apart = (own - own @ sizes[:, None]) / np.sqrt(1 - sizes)
    from_lots, with_shared = np.zeros((2, len(packs)))
    for rho in np.unique(nodes.correlation):
        share = (weights * nodes.lot)[nodes.correlation == rho].sum()
        from_lots += share * _variance_of_sums(apart, rho)
        with_shared += share * _variance_of_sums(own, rho)
    variances = weights.sum() / packs + weights @ nodes.cell * (own**2).sum(axis=0) + from_lots
    # Lots that vary alike in log odds vary the more, the nearer a group's rate is to a half.
    # Even so, a lot is worth one pack at the least.
    design_effects = 1 + (variances * packs - 1).clip(0) * cells.scatter
    design_effects = np.minimum(design_effects, np.maximum(variances, (own**2).sum(axis=0)) * packs)
    return design_effects, max(float(sizes @ (with_shared - from_lots)), 0)


def _variance_of_sums(weights: Floats, rho: float) -> Floats:
    """Of an AR(1) series with unit variance, summed with each column's weights."""
    # Each pass doubles how far back the discounted sums of earlier weights reach.
    earlier, lag = weights.copy(), 1
    while lag < len(weights) and rho**lag > EDGE:
        earlier[lag:] += rho**lag * earlier[:-lag]
        lag *= 2
    return (weights * (2 * earlier - weights)).sum(axis=0)
