"""Changes, odd batches, jumps and slips."""

from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lot_designs import Design
from support import CONFIG, analysis_of, answer_of, in_lots, product_of

from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.questions.level.history.record import SLIP
from chocobayes.questions.level.history.trace import trace_history


def history_of(product, find_changes=True):
    return trace_history(product, AnswerPrior.of_product(product, CONFIG.priors), find_changes)[0]


def series(*levels):
    """Skewed packs with an sd of 0.2 g."""
    rng = np.random.default_rng(0)
    return np.concatenate([mean + 0.2 * rng.lognormal(0, 0.7, n) for mean, n in levels]).round(2)


def firsts(history):
    return [change.first_pack for change in history.changes]


@pytest.mark.parametrize(
    ("levels", "changes", "batches"),
    [
        ([(19, 3), (15, 3)], [3], []),
        ([(19, 40), (15, 2)], [40], []),
        ([(19, 30), (17, 30), (15, 30)], [30, 60], []),
        ([(19, 200), (15, 20), (19, 200)], [200, 220], []),
        ([(19, 1234), (18, 777)], [1234], []),
        ([(19, 50), (17, 5), (19, 4)], [], [(50, 55)]),
    ],
)
def test_steps_and_batches_in_daily_packs(levels, changes, batches):
    history = history_of(product_of(series(*levels)))
    assert firsts(history) == changes
    assert all(change.probability > 0.9 and not change.by_row_order for change in history.changes)
    assert [batch[:2] for batch in history.batches if batch.mean < batch.level] == batches


@pytest.mark.parametrize(
    ("design", "least"),
    [
        (Design(20, 5, 0.3, step=2, lots_after=10), 0.9),
        (Design(12, 3, 0.3, step=6, lots_after=2), 0.95),
    ],
    ids=str,
)
def test_steps_between_lots_are_found(design, least):
    rng = np.random.default_rng(0)
    found = [bool(history_of(design.simulate(rng)[0]).changes) for _ in range(100)]
    assert np.mean(found) >= least


@pytest.mark.parametrize("decimals", [0, 2])
def test_a_shrunken_bar_is_reported_at_its_new_weight(decimals):
    answer = answer_of(product_of(series((18.7, 20), (14.7, 20)).round(decimals), label=15))
    assert answer.packs == 20 and 14.5 < answer.mean.lower < answer.mean.upper < 15.5


@pytest.mark.parametrize(("label", "old", "new"), [(15, 30, 5), (19.5, 5, 30)])
def test_a_label_that_suited_one_level_is_not_queried(label, old, new):
    assert not analysis_of(series((19, old), (15, new)), label).answer.queries.label


def test_a_new_level_with_enough_packs_has_its_own_spread():
    rng = np.random.default_rng(0)
    weights = np.r_[rng.normal(35, 1.0, (20, 5)), rng.normal(29, 0.1, (20, 5))]
    assert answer_of(in_lots(weights)).pack_sd.estimate == pytest.approx(0.1, rel=0.2)


def test_one_light_lot_at_the_end_is_too_early_to_tell_and_widens_the_answer():
    weights = np.random.default_rng(0).normal(29, 0.3, (12, 5))
    weights[-1] -= 1.5
    answer = answer_of(in_lots(weights))
    assert answer.history.verdict == "too early" and not answer.history.batches
    assert answer.mean.lower < 27.8 and answer.mean.upper > 28.9
    # The doubt is no scatter: at worst, lots vary as these did.
    assert answer.lots_needed < (1.7 * weights.mean(axis=1).std(ddof=1) / answer.precision) ** 2


def test_lone_heavy_packs_are_neither_a_change_nor_a_batch():
    weights = np.random.default_rng(1).normal(19, 0.2, (40, 30))
    weights[:, [15, 29]] += 2
    histories = [history_of(product_of(row)) for row in weights]
    assert np.mean([bool(history.changes or history.batches) for history in histories]) <= 0.1


@pytest.mark.parametrize(
    ("weights", "changes"),
    [
        (series((19, 3), (15, 3)), [3]),
        (series((19, 30), (17, 30), (15, 30)), [30, 60]),
        (np.r_[series((19, 10)), 58, series((19, 10), (15, 5))], [21]),
        (series((19, 30), (18.5, 30)), []),  # plain to a test, but a hand picks so too
        (np.sort(series((19, 30), (15, 30))), []),
        ([26.0, 26.1, 26.05, 27.4, 27.5, 27.45], []),  # packs of 15 and of 16 pieces
    ],
)
def test_undated_rows_change_only_by_an_unmistakable_jump(weights, changes):
    history = history_of(Product.of("bar", 15, weights))
    assert firsts(history) == changes and all(change.by_row_order for change in history.changes)


def test_rows_of_one_day_have_no_order_and_the_search_can_be_turned_off():
    weights = series((19, 10), (15, 10))
    assert history_of(in_lots([weights])).verdict == "unordered"
    assert history_of(product_of(weights), find_changes=False).verdict == "off"
    assert history_of(product_of([28.0, 29.4])).verdict == "too early"


@pytest.mark.parametrize("make", [product_of, lambda weights: Product.of("bar", 28, weights)])
@pytest.mark.parametrize(("n", "at", "slip"), [(8, 3, 39.2), (4, 0, 58.6), (300, 299, 14.6)])
def test_a_slip_is_named_set_apart_and_still_counted(make, n, at, slip):
    weights = np.random.default_rng(n).normal(29.3, 0.15, n).round(1)
    weights[at] = slip
    answer = answer_of(product := make(weights))
    assert [(s.weight, s.line) for s in answer.slips] == [(slip, at + 2)]
    assert answer.mean.estimate == pytest.approx(29.3, abs=0.2) and answer.packs == n - 1
    assert (answer.under_label.observed, answer.under_label.seen_in) == (slip < 28, n)
    assert answer.mean_with_slips == pytest.approx(weights.mean())
    assert SLIP not in history_of(replace(product, extremes_are_real=True)).level_of_pack


@pytest.mark.parametrize("n", [3, 5, 30])
def test_loose_items_that_vary_much_are_no_slips(n):
    weights = np.random.default_rng(n).lognormal(0.7, 0.22, (200, n)).round(2)
    slips = [SLIP in history_of(Product.of("nut", None, row)).level_of_pack for row in weights]
    assert np.mean(slips) <= 0.02


@settings(max_examples=25)
@given(
    st.lists(st.tuples(st.floats(15, 30), st.integers(1, 6), st.integers(1, 4)), min_size=1),
    st.booleans(),
)
def test_levels_tile_the_packs_and_batches_never_overlap(parts, dated):
    rng = np.random.default_rng(0)
    table = [rng.normal(mean, 0.2, size) for mean, lots, size in parts for _ in range(lots)]
    history = history_of(product := in_lots(table, dated))
    edges = [0, *firsts(history), len(product.weights)]
    assert [level[:2] for level in history.levels] == list(pairwise(edges))
    assert all(stop - start >= 2 for start, stop, *_ in history.batches)
    assert all(first.stop <= second.start for first, second in pairwise(history.batches))
    assert all(0 < change.probability <= 1 + 1e-9 for change in history.changes)
