"""The posterior of the groups' rates.

Hits are often rare, so their likelihood must stay binomial. Lots enter through each group's
effective number of packs, which the normal model works out. That is the design effect of Rao
and Scott (1992), "A simple method for the analysis of clustered binary data".
"""

import numpy as np
from scipy.special import betaln, expit, logit

from chocobayes.arrays import Floats
from chocobayes.config.keys import RatePrior
from chocobayes.questions.groups import pooling
from chocobayes.questions.groups.cells import Cells
from chocobayes.questions.groups.effects import fit_effects

CENTRES = 121  # nodes for the rate that the groups lie about
HALF_WIDTH = 9.0  # of those nodes, in log odds
WIDEST = 4.0  # sd of log odds. Beyond it, every rate would be 0 or 1
EDGE = 1e-12


def draw_rates(cells: Cells, prior: RatePrior, rng: np.random.Generator) -> Floats:
    """Draw the groups' rates, one draw in each row. `prior` is on the rate that they lie about."""
    packs, hits = cells.packs, cells.by_group(cells.counts * cells.means).round()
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
    """Return the beta distribution with this mean, and about this sd of its log odds."""
    variance = np.minimum(sd, WIDEST) ** 2
    return 1 / (variance * (1 - centre)), 1 / (variance * centre)


def _centres(hits: Floats, misses: Floats, prior: RatePrior) -> tuple[Floats, Floats]:
    """Return nodes that crowd about the middle group's rate, and each one's log prior mass."""
    own = np.log((hits + 0.5) / (misses + 0.5))
    middle = np.quantile(own, 0.5, weights=hits + misses, method="inverted_cdf")
    error = np.sqrt(1 / (hits.sum() + 0.5) + 1 / (misses.sum() + 0.5))
    log_odds = middle + error * np.sinh(
        np.linspace(-1, 1, CENTRES) * np.arcsinh(HALF_WIDTH / error)
    )
    rates = expit(log_odds)
    masses = np.gradient(log_odds)
    if prior.weights:
        table = np.array(sorted(prior.weights.items())).T
        masses *= np.interp(rates, table[0], table[1], left=0, right=0).clip(1e-100)
    return rates, np.log(masses) + prior.alpha * np.log(rates) + prior.beta * np.log1p(-rates)


def _what_lots_add(cells: Cells) -> tuple[Floats, float]:
    """Return each group's design effect, and the variance that all groups' rates share, in packs'.

    The design effect is the variance of a group's difference from the rest, over what it would be
    for independent packs. Lots that the groups share evenly add nothing to it.
    """
    fit, packs = fit_effects(cells, least_squares=0.25), cells.packs
    weights, sizes = fit.node_weights / fit.nodes.total, packs / packs.sum()
    noise, lot, cell = weights.sum(), weights @ fit.nodes.lot, weights @ fit.nodes.cell
    # A group's rate weighs each lot by `own`, and the overall rate by `overall`.
    own = cells.counts / packs[cells.group]
    overall = np.bincount(cells.lot, cells.counts) / packs.sum()
    clustered = cells.by_group(own**2)
    apart = clustered - 2 * cells.by_group(own * overall[cells.lot]) + overall @ overall
    apart /= 1 - sizes
    variances = noise / packs + cell * clustered + lot * apart
    # Lots that vary alike in log odds vary the more, the nearer a group's rate is to a half.
    # Even so, a lot counts as one pack at the least.
    design_effects = 1 + (variances * packs - 1).clip(0) * cells.scatter
    design_effects = np.minimum(design_effects, np.maximum(variances, clustered) * packs)
    return design_effects, max(float(lot * sizes @ (clustered - apart)), 0)
