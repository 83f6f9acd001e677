"""The comparison of groups, against dense algebra, plain Monte Carlo and known truth."""

from dataclasses import replace

import numpy as np
import pytest
from calibrate_groups import Design, measure, simulate
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from support import CONFIG

from chocobayes.arrays import Coded
from chocobayes.config.keys import RatePrior
from chocobayes.ingest.overview import CountedPacks
from chocobayes.ingest.product import Product
from chocobayes.models.groups import pooling
from chocobayes.models.groups.cells import Cells
from chocobayes.models.groups.lots import Nodes, integrate_lots
from chocobayes.models.groups.means import CORRELATIONS, fit_means
from chocobayes.models.groups.rates import WIDEST
from chocobayes.questions.groups.fit import compare_amounts, compare_rate


def packs_of(weights, groups, lots, dated=True, **known):
    groups, lots = np.asarray(groups), np.asarray(lots)
    if dated:
        known["dates"] = np.datetime64("2026-01-01", "us") + lots.astype("m8[D]")
    return Product.of(
        "bar",
        28,
        weights,
        lots=Coded(lots, [f"L{lot}" for lot in range(lots.max() + 1)]),
        groups={"shop": Coded(groups, list("ABCDEFGHIJKLMNOPQRST"))},
        **known,
    )


def compared(product, eras=None, **options):
    eras = np.zeros(len(product.weights), int) if eras is None else np.asarray(eras)
    return compare_amounts("weight", product, eras, CONFIG, **options)[0]


def counted(product):
    return CountedPacks(product.lots, product.groups, product.dates)


def noise(n, sd=0.2, seed=1):
    return np.random.default_rng(seed).normal(29, sd, n).round(2)


def standing(comparison):
    return [group.name for group in comparison.groups if group.stands_out]


def dense_covariance(cells, groups, lots, lot, cell, correlation):
    """Of the packs themselves, in units of the noise's variance."""
    same_cell = (lots[:, None] == lots) & (groups[:, None] == groups)
    same_size = same_cell / same_cell.sum(axis=1)
    lot, cell, correlation = (np.asarray(x)[..., None, None] for x in (lot, cell, correlation))
    own = (cells.scatter[groups] - 1) * same_size + cells.scatter[groups] * cell * same_cell
    return np.eye(len(lots)) + own + lot * correlation ** np.abs(lots[:, None] - lots)


def cells_of(product, eras):
    [groups] = product.groups.values()
    return Cells.of(product.weights, groups.codes, product.lots.codes, eras, product.dates)


def test_integrating_the_lots_out_matches_the_dense_normal_density():
    product, _ = simulate(Design("mixed", 3, 8, 5, gap=1, cell_sd=1), np.random.default_rng(1))
    groups, lots = product.groups["by"].codes, product.lots.codes
    eras = (lots > 4).astype(int)
    cells = cells_of(product, eras)
    nodes = Nodes(*np.array([[0.3, 2.0, 0.0], [0.5, 0.1, 0.0], [0.0, 0.9, 0.6], [0, 0, 0]]))
    found = integrate_lots(cells, nodes, 0)
    effects, design = np.array([0.1, -0.3, 0.4]), np.eye(2)[eras]
    left, constants = product.weights - effects[groups], []
    for i, covariance in enumerate(dense_covariance(cells, groups, lots, *nodes[:3])):
        inverse = np.linalg.inv(covariance)
        level_covariance = np.linalg.inv(design.T @ inverse @ design)
        levels = level_covariance @ design.T @ inverse @ left
        residuals = left - design @ levels
        squares = found.squares[i] + effects @ (found.precision[i] @ effects - 2 * found.score[i])
        assert squares == pytest.approx(residuals @ inverse @ residuals)
        assert found.level[i] - found.level_slopes[i] @ effects == pytest.approx(levels[1])
        assert found.level_variance[i] == pytest.approx(level_covariance[1, 1])
        dense = np.linalg.slogdet(covariance)[1] - np.linalg.slogdet(level_covariance)[1]
        constants.append(dense - found.log_determinant[i])
    assert constants == pytest.approx([0, 0, 0], abs=1e-8)


def test_the_posterior_matches_importance_sampling_from_the_prior():
    product, _ = simulate(Design("mixed", 3, 6, 3, gap=2), np.random.default_rng(2))
    groups, lots, y = product.groups["by"].codes, product.lots.codes, product.weights
    cells, rng, size = cells_of(product, 0 * lots), np.random.default_rng(3), 40_000
    share, cell_share = rng.beta(1, 0.5, size).clip(max=0.9999), rng.random(size)
    extra = share / (1 - share)
    rho = rng.choice(list(CORRELATIONS), size, p=list(CORRELATIONS.values()))
    spread = np.abs(rng.standard_cauchy(size)).clip(max=250) * pooling.TYPICAL_SPREAD
    odd = (rng.random(size) < pooling.ODD_CHANCE) * rng.choice(pooling.ODD_STEPS, size)
    effects = spread[:, None] ** 2 + odd[:, None] ** 2 * np.eye(3)[rng.integers(3, size=size)]
    means = 1e5 + (effects * (1 + extra[:, None]))[:, None] * np.eye(3)  # with a flat level
    covariance = dense_covariance(
        cells, groups, lots, extra * (1 - cell_share), extra * cell_share, rho
    )
    covariance += means[:, groups][:, :, groups]
    solved = np.linalg.solve(covariance, np.c_[y - 29, np.eye(3)[groups]][None])
    squares = solved[..., 0] @ (y - 29)
    log_weights = -(np.linalg.slogdet(covariance)[1] + (len(y) - 1) * np.log(squares)) / 2
    weights = np.exp(log_weights - log_weights.max())
    contrast = means @ [-0.5, -0.5, 1]  # the covariance of the last group's difference with each
    centres = (contrast[:, groups] * solved[..., 0]).sum(axis=1)
    known = np.einsum("si,sig,sg->s", contrast[:, groups], solved[..., 1:], contrast)
    scales = np.sqrt((contrast @ [-0.5, -0.5, 1] - known) * squares / (len(y) - 1))

    draws = fit_means(cells, 1e-9).draw(np.zeros_like, rng) @ [-0.5, -0.5, 1]
    for probability in (0.05, 0.5, 0.95):
        below = stats.t.cdf(np.quantile(draws, probability), len(y) - 1, centres, scales)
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
    [found] = compare_rate(outcomes, counted(product), prior, CONFIG)
    expected = np.quantile(rates, 0.5, axis=0, weights=weights, method="inverted_cdf")
    assert [group.mean.estimate for group in found.groups] == pytest.approx(expected, abs=0.01)
    above = np.average(rates[:, 1] > rates[:, 0], weights=weights)
    assert found.groups[1].p_above_rest == pytest.approx(above, abs=0.015)


def test_equal_groups_with_lot_effects_seldom_stand_out():
    designs = [Design("shops", n, 3 * n, 5) for n in (2, 5, 20)]
    designs += [Design("heads", n, 10, 2 * n) for n in (2, 10)]
    designs += [Design("mixed", 6, 20, 6, cell_sd=0.5, shape="skewed")]
    designs += [Design("shops", 10, 30, 20, rate=0.03, lot_sd=1.5)]
    found = [measure(design, 20) for design in designs]
    assert np.mean([shares["false"] for shares in found]) <= 0.1
    assert np.mean([shares["mean"] for shares in found]) >= 0.85


def test_two_heads_one_pack_sd_apart_are_told_apart_however_the_lots_vary():
    shares = measure(Design("heads", 2, 20, 10, gap=1, lot_sd=3), 60)
    assert shares["found"] >= 0.95 and shares["difference"] >= 0.8 and shares["kept"] > 0.85


def test_one_light_shop_among_twenty_is_found_alone_and_keeps_its_gap():
    shares = measure(Design("shops", 20, 100, 5, gap=-4), 8)
    assert shares["found"] == 1 and shares["false"] <= 0.25 and shares["kept"] > 0.85


def test_a_rate_that_differs_between_heads_is_found_through_the_lots_that_they_share():
    assert measure(Design("heads", 2, 20, 100, gap=1, rate=0.05), 15)["found"] >= 0.9


def test_one_light_shop_of_three_does_not_crown_the_other_two():
    lots = np.arange(18).repeat(4)
    found = compared(packs_of(noise(72) - 2 * (lots % 3 == 2), lots % 3, lots))
    assert standing(found) == ["C"]
    assert found.groups[2].difference.estimate == pytest.approx(-2, abs=0.15)


def test_a_shop_with_one_lot_never_stands_out_but_its_gap_is_not_hidden():
    lots = np.arange(13).repeat(5)
    shops = np.where(lots == 6, 3, lots % 3)
    found = compared(packs_of(noise(65) - 2 * (shops == 3), shops, lots))
    assert [(g.differs, g.doubt) for g in found.groups] == [(False, None)] * 3 + [(True, "one lot")]
    each_its_own = compared(packs_of(noise(65) - 2 * (lots == 6), lots, lots))
    assert {group.doubt for group in each_its_own.groups} == {"one lot"}


def test_within_one_lot_heads_are_compared_but_two_packs_are_too_few():
    heads = np.repeat([0, 1, 2, 3, 4], [10, 10, 10, 10, 2])
    found = compared(packs_of(noise(42) - 1.0 * (heads >= 3), heads, 0 * heads))
    assert found.one_lot and standing(found) == ["D"] and found.groups[4].doubt == "few packs"


def test_a_shop_visited_only_after_a_shrink_is_not_light():
    lots = np.arange(24).repeat(4)
    shops, eras = np.where(lots >= 18, 2, lots % 2), (lots >= 12).astype(int)
    product = packs_of(noise(96) - 3 * eras, shops, lots)
    found = compared(product, eras)
    assert found.across_changes and not any(group.differs for group in found.groups)
    assert [group.mean.estimate for group in found.groups] == pytest.approx([26] * 3, abs=0.1)
    apart = compared(packs_of(product.weights, eras, lots), eras)
    assert [(g.differs, g.doubt) for g in apart.groups] == [(False, "other time")] * 2


def test_undated_rows_listed_by_shop_are_not_taken_for_a_change():
    shops = np.repeat([0, 1], 10)
    found = compared(packs_of(noise(20) - 4 * shops, shops, 0 * shops, dated=False), eras=shops)
    assert found.groups[1].difference.estimate == pytest.approx(-4, abs=0.2)


def test_a_level_that_fell_for_one_shop_and_came_back_is_that_shops():
    lots = np.arange(30).repeat(4)
    shops = lots // 6
    found = compared(packs_of(noise(120) - 2 * (shops == 2), shops, lots), np.sign(shops - 2) + 1)
    assert standing(found) == ["C"]
    assert found.groups[2].mean.estimate == pytest.approx(27, abs=0.1)


def test_slips_and_blanks_are_left_out():
    lots, shops, weights = np.arange(10).repeat(4), np.arange(40) % 2, noise(40)
    whole = compared(packs_of(weights[2:], shops[2:], lots[2:]))
    weights[:2], shops[1] = 92.1, -1
    found = compared(packs_of(weights, shops, lots), eras=[-1] + [0] * 39)
    assert found.blanks == 1
    assert [g.mean for g in found.groups] == [pytest.approx(g.mean, abs=1e-3) for g in whole.groups]


def test_equal_readings_on_a_coarse_scale_do_not_pin_the_difference():
    lots = np.arange(10).repeat(6)
    first, _ = compared(packs_of(np.full(60, 29.0), np.arange(60) % 2, lots)).groups
    assert 0.4 < first.difference.upper < 1 and not first.differs


def test_a_shared_tare_widens_each_mean_and_no_difference():
    product = packs_of(noise(60), np.arange(60) % 2, np.arange(10).repeat(6))
    plain, tared = (compared(product, tare_sd=sd).groups[0] for sd in (0, 1))
    assert tared.mean.width == pytest.approx(3.3, abs=0.2)
    assert tared.difference == pytest.approx(plain.difference)


def test_many_lots_are_thinned_only_to_find_the_variances():
    product, truth = simulate(Design("heads", 2, 4000, 10, gap=0.1), np.random.default_rng(1))
    _, last = compared(product).groups
    error = 2 * 0.4 / 40_000**0.5
    assert last.difference.estimate == pytest.approx(truth[1] - truth[0], abs=3 * error)
    assert last.difference.width == pytest.approx(3.29 * error, rel=0.15)


@settings(max_examples=40)
@given(
    st.lists(
        st.tuples(st.integers(280, 284), st.integers(-1, 3), st.integers(0, 3)),
        min_size=1,
        max_size=14,
    ),
    st.randoms(use_true_random=False),
)
def test_any_small_sheet_gives_sound_answers_in_any_order_of_rows(rows, random):
    def answers(rows):
        tenths, shops, lots = np.array(rows).T
        product = replace(packs_of(tenths / 10, shops, lots), steps=np.full(len(rows), 0.1))
        found = compare_amounts("weight", product, 0 * lots, CONFIG)
        found += compare_rate(tenths > 282, counted(product), RatePrior(), CONFIG)
        return np.array([group.mean for comparison in found for group in comparison.groups])

    first = answers(rows)
    assert np.isfinite(first).all() and all(lower < upper for _, lower, upper in first)
    assert answers(random.sample(rows, len(rows))) == pytest.approx(first, abs=1e-3)
