"""The posteriors of the groups' effects and rates, against dense algebra and plain Monte Carlo."""

import numpy as np
import pytest
from grouped_packs import Design, packs_of, rate_compared, simulate
from scipy import stats

from chocobayes.config.keys import RatePrior
from chocobayes.questions.groups import pooling
from chocobayes.questions.groups.cells import Cells
from chocobayes.questions.groups.effects import fit_effects
from chocobayes.questions.groups.likelihood import Variances, integrate
from chocobayes.questions.groups.rates import WIDEST


def simulated(design, seed):
    """The weights, groups and lots of some packs, a covariate of theirs, and their cells."""
    product, _ = simulate(design, np.random.default_rng(seed))
    y, groups, lots = product.weights - 29, product.groups["by"].codes, product.lots.codes
    covariate = np.sin(lots + groups / 3)
    return y, groups, lots, covariate, Cells.of(y, groups, lots, [covariate])


def dense_covariance(cells, groups, lots, covariate, lot, cell):
    """Of the packs themselves, in units of the noise's variance."""
    same_lot = lots[:, None] == lots
    same_cell = same_lot & (groups[:, None] == groups)
    lot, cell = (np.asarray(x)[..., None, None] for x in (lot, cell))
    scatter = cells.scatter[groups]
    own = (scatter - 1) * same_cell / same_cell.sum(axis=1) + scatter * cell * same_cell
    path = (1 + lot + cell) * np.outer(covariate, covariate)
    return np.eye(len(lots)) + own + lot * same_lot + path


def test_integrating_the_lots_out_matches_the_dense_normal_density():
    y, groups, lots, covariate, cells = simulated(Design("mixed", 3, 8, 5, gap=1, cell_sd=1), 1)
    nodes = Variances(*np.array([[0.3, 2.0, 0.0], [0.5, 0.1, 0.0], [0, 0, 0]]))
    found, effects = integrate(cells, nodes), np.array([0.1, -0.3, 0.4])
    left = y - effects[groups]
    for i, covariance in enumerate(dense_covariance(cells, groups, lots, covariate, *nodes[:2])):
        inverse = np.linalg.inv(covariance)
        intercept = (inverse @ left).sum() / inverse.sum()
        squares = found.squares[i] + effects @ (found.precision[i] @ effects - 2 * found.score[i])
        assert squares == pytest.approx((left - intercept) @ inverse @ (left - intercept))
        coefficient = nodes.total[i] * covariate @ inverse @ (left - intercept)
        assert found.fitted[i] - found.slopes[i] @ effects == pytest.approx(
            [intercept, coefficient]
        )
        assert found.covariance[i, 0, 0] == pytest.approx(1 / inverse.sum())
        dense = np.linalg.slogdet(covariance)[1] + np.log(inverse.sum())
        assert found.log_determinant[i] == pytest.approx(dense)


@pytest.mark.parametrize(("contrast", "intercept"), [([-0.5, -0.5, 1], 0), ([0, 0, 1], 1)])
def test_the_posterior_matches_importance_sampling_from_the_prior(contrast, intercept):
    y, groups, lots, covariate, cells = simulated(Design("mixed", 3, 6, 3, gap=2), 2)
    rng, size = np.random.default_rng(3), 20_000
    share, cell_share = rng.beta(1, 0.5, size).clip(max=0.9999), rng.random(size)
    extra = share / (1 - share)
    spread = np.abs(rng.standard_cauchy(size)).clip(max=250) * pooling.TYPICAL_SPREAD
    odd = (rng.random(size) < pooling.ODD_CHANCE) * rng.choice(pooling.ODD_STEPS, size)
    effects = spread[:, None] ** 2 + odd[:, None] ** 2 * np.eye(3)[rng.integers(3, size=size)]
    means = 1e5 + (effects * (1 + extra[:, None]))[:, None] * np.eye(3)  # with a flat intercept
    covariance = dense_covariance(
        cells, groups, lots, covariate, extra * (1 - cell_share), extra * cell_share
    )
    covariance += means[:, groups][:, :, groups]
    solved = np.linalg.solve(covariance, np.c_[y, np.eye(3)[groups]][None])
    squares = solved[..., 0] @ y
    log_weights = -(np.linalg.slogdet(covariance)[1] + len(y) * np.log(squares)) / 2
    weights = np.exp(log_weights - log_weights.max())
    with_each = means @ contrast  # the covariance of the contrast with each group's mean
    centres = (with_each[:, groups] * solved[..., 0]).sum(axis=1)
    known = np.einsum("si,sig,sg->s", with_each[:, groups], solved[..., 1:], with_each)
    scales = np.sqrt((with_each @ contrast - known).clip(1e-12) * squares / len(y))

    effects, coefficients = fit_effects(cells, 1e-9).draw(np.zeros_like, rng)
    draws = effects @ contrast + intercept * coefficients[:, 0]
    for probability in (0.05, 0.5, 0.95):
        below = stats.t.cdf(np.quantile(draws, probability), len(y), centres, scales)
        error = 4 * (probability * (1 - probability) / pooling.DRAWS) ** 0.5
        assert np.average(below, weights=weights) == pytest.approx(probability, abs=error)


def test_rates_of_one_lot_match_plain_simulation_from_the_prior():
    packs, hits, rng, size = np.array([12, 9]), np.array([1, 6]), np.random.default_rng(1), 300_000
    centre = rng.beta(2, 3, (size, 1))
    spread = np.abs(rng.standard_cauchy((size, 1)) * pooling.TYPICAL_SPREAD).clip(1e-3, WIDEST)
    odd = (rng.random((size, 1)) < pooling.ODD_CHANCE) * np.eye(2)[rng.integers(2, size=size)]
    variance = np.where(odd, rng.choice(pooling.ODD_STEPS, (size, 1)), spread) ** 2
    rates = rng.beta(1 / (variance * (1 - centre)), 1 / (variance * centre))
    weights = stats.binom.pmf(hits, packs, rates).prod(axis=1)
    outcomes = np.concatenate([np.arange(n) < k for n, k in zip(packs, hits, strict=True)])
    product = packs_of(outcomes, np.repeat([0, 1], packs), np.zeros(21, int))
    prior = RatePrior(alpha=2, beta=3)
    [found] = rate_compared(outcomes, product, prior)
    expected = np.quantile(rates, 0.5, axis=0, weights=weights, method="inverted_cdf")
    assert [group.mean.estimate for group in found.groups] == pytest.approx(expected, abs=0.01)
    above = np.average(rates[:, 1] > rates[:, 0], weights=weights)
    assert found.groups[1].p_above_rest == pytest.approx(above, abs=0.015)
