"""Piece counts: their mean, their changes, and the clusters of weights that they make."""

from dataclasses import replace

import numpy as np
import pytest
from counted_packs import STEADY, Design, measure, pieces_of
from hypothesis import given, settings
from hypothesis import strategies as st
from products import bare_product
from support import product_of

from chocobayes.arrays import Categorical
from chocobayes.questions.pieces.clusters import find_clusters


def counted(counts, weights=None):
    """One pack a day."""
    weights = np.full(len(counts), 27.0) if weights is None else weights
    return pieces_of(product_of(weights, pieces=counts))


def real(boxes, taste):
    rows = boxes[boxes["taste"] == taste].sort_values("measure_date", kind="stable")
    days, lots = np.unique(rows["measure_date"].to_numpy(str), return_inverse=True)
    dates, counts = days.astype("M8[us]")[lots], rows["ball_number"].to_numpy(float)
    lots = Categorical(lots, days.tolist())
    return pieces_of(
        bare_product("box", 25, rows["net_weight"], dates=dates, lots=lots, pieces=counts)
    )


def test_steady_counts_are_covered_and_seldom_said_to_change():
    found = [measure(design, 10) for design in STEADY]
    assert 0.85 <= np.mean([shares["covers"] for shares in found]) <= 0.99
    assert np.mean([shares["changed"] for shares in found]) <= 0.05
    assert not any(shares["clusters"] for shares in found)  # the weights ignore the counts


def test_a_pack_that_is_a_piece_short_now_and_then_counts_in_the_average_and_is_no_change():
    counts = np.where(np.isin(np.arange(30), [4, 17, 29]), 11, 12)
    found = counted(counts)
    assert found.mean.estimate == pytest.approx(11.9, abs=0.01) and not found.movement.latest


def test_a_fall_from_18_to_15_is_found_and_placed_among_packs_that_were_not_all_counted():
    counts = np.repeat([18.0, 15.0], 12)
    counts[::3] = np.nan
    found = counted(counts)
    [change] = found.movement.changes
    assert (change.first_pack, change.before, change.after) == pytest.approx((13, 18, 15), abs=0.02)
    assert (found.counted, found.packs, found.mean.estimate) == (16, 8, 15)
    assert (found.former_piece_weight, found.piece_weight) == pytest.approx((27 / 18, 27 / 15))
    assert measure(Design(30, 1, 1.0, fall=3, lots_since=10), 20)["changed"] >= 0.9


def test_in_undated_rows_one_piece_fewer_for_good_is_a_change():
    product = bare_product("bar", 28, np.full(20, 29.0), pieces=np.repeat([12.0, 11.0], 10))
    movement = pieces_of(product).movement
    assert ([change.first_pack for change in movement.changes], movement.order) == ([10], "rows")


def test_a_fall_in_the_latest_lot_alone_is_told_as_a_change_or_a_suspicion():
    lots = np.arange(6).repeat(4)
    product = product_of(np.full(24, 27.0), pieces=np.where(lots < 5, 18, 15))
    found = pieces_of(
        replace(product, lots=Categorical(lots, list("abcdef")), dates=product.dates[lots])
    )
    change = found.movement.latest
    assert (change.first_pack, change.before, change.after) == pytest.approx((20, 18, 15), abs=0.02)


@pytest.mark.parametrize("days", [[0, 150], None])
def test_a_fall_that_two_lots_or_undated_rows_cannot_prove_is_still_told(days):
    counts, lots = np.array([18.0, 17, 18, 19, 18, 18, 15, 15, 16, 14, 15, 15]), np.arange(12) // 6
    product = bare_product("bar", 28, np.full(12, 29.0), pieces=counts)
    if days:
        dates = np.datetime64("2026-01-01", "us") + np.array(days, "m8[D]")[lots]
        product = replace(product, dates=dates, lots=Categorical(lots, ["a", "b"]))
    found = pieces_of(product)
    change = found.movement.latest
    assert (change.first_pack, change.before, change.after) == pytest.approx((6, 18, 15), abs=0.2)
    assert not pieces_of(replace(product, pieces=np.tile([18.0, 17, 16], 4))).movement.latest


def test_equal_counts_are_exact_but_leave_room_for_a_stray():
    few, many = counted([16] * 3).mean, counted([16] * 50).mean
    assert few.estimate == many.estimate == 16
    assert 0.6 < few.width < 3 and 0.03 < many.width < 0.1


def test_halves_count_and_a_typo_is_set_apart_but_one_piece_short_is_not():
    found = counted([16, 16.5, 16, 61, 15, 16, 16, 16.5])
    assert found.miscounts == [(61, "bar", 5)]
    assert (found.fewest, found.most, found.packs) == (15, 16.5, 7)
    assert not counted([4] * 20 + [3] + [4] * 5).miscounts


def test_an_outlier_of_the_weight_stays_out_of_the_weight_of_a_piece():
    product = product_of([30, 30, 3, 30, 30, 30], pieces=[15] * 6)
    assert pieces_of(product).piece_weight == 2


def test_packs_that_nobody_counted_have_no_answer_and_empty_ones_no_piece():
    assert counted([np.nan] * 3) is None
    assert counted([0, 0, 0]).piece_weight is None


def test_clusters_need_a_gap_that_shows_and_enough_packs():
    counts, scatter = np.repeat([15.0, 16.0], 20), np.tile([-0.3, 0.3], 20)
    clusters = find_clusters(counts, counts + scatter)
    assert clusters == [(15, 20, pytest.approx(15)), (16, 20, pytest.approx(16))]
    assert not find_clusters(counts, counts + 2 * scatter)
    assert not find_clusters(counts, -counts + scatter)
    assert not find_clusters(counts[16:24], counts[16:24])


def test_whole_balls_split_the_real_strawberry_boxes_but_not_the_peanut_ones(boxes):
    strawberry, peanut = real(boxes, 1), real(boxes, 0)
    assert [cluster[:2] for cluster in strawberry.clusters] == [(15, 22), (16, 15)]
    assert (
        not peanut.movement.latest
    )  # its monthly averages go from 17.6 to 15.5 and back, several times
    assert strawberry.mean.estimate == pytest.approx(15 + 15 / 37, abs=0.03)
    assert not (
        peanut.clusters or peanut.movement.changes or strawberry.movement.latest or peanut.miscounts
    )


@settings(max_examples=25)
@given(st.lists(st.sampled_from([0, 1, 15, 15.5, 16, 16, 160, np.nan]), min_size=1, max_size=25))
def test_any_counts_give_a_sound_answer(counts):
    if found := counted(counts):
        assert 0 <= found.mean.lower <= found.mean.estimate <= found.mean.upper < np.inf
        assert found.packs + len(found.miscounts) <= found.counted == np.isfinite(counts).sum()


def test_a_striking_fall_in_the_last_two_lots_is_mostly_told_though_it_is_unproven():
    shares = measure(Design(12, 3, 0.8, 0.6, fall=3, lots_since=2), 20)
    assert shares["changed"] + shares["suspected"] >= 0.75


@pytest.mark.parametrize("sd", [0.3, 0.6, 1.0])
def test_ordinary_counts_are_no_miscounts(sd):
    assert not counted(np.random.default_rng(1).normal(8, sd, 120).round()).miscounts
