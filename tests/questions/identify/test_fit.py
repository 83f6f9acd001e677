"""The probability that an unknown pack is each known product."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from support import analysis_of, reference, with_moments

from chocobayes.questions.identify.fit import identify


def guess(analyses, weights, pieces=np.nan):
    weights = np.array(weights, float)
    return identify(
        analyses, weights, np.full(len(weights), 0.001), np.resize(pieces, len(weights)) * 1.0
    )


def predictive_density(weight, n, mean, sd):
    """By quadrature over the log of the sd, with the answer's prior on that."""
    sds = np.geomspace(0.01, 30, 2000)
    mass = stats.t.pdf(np.log(sds), 10, np.log(0.025 * mean), 1.1)
    mass *= sds ** (1.0 - n) * np.exp(-n * sd**2 / (2 * sds**2))
    return np.average(stats.norm.pdf(weight, mean, sds * np.sqrt(1 + 1 / n)), weights=mass)


def test_prior_times_the_predictive_density():
    cases = [(9, 29.0, 0.3), (6, 29.6, 0.4)]
    result = guess(
        [analysis_of(with_moments(*case), find_changes=False) for case in cases],
        [29.3],
    )
    joint = np.array([case[0] * predictive_density(29.3, *case) for case in cases])
    assert result.update.prior == pytest.approx([0.6, 0.4])
    assert result.update.posterior[0] == pytest.approx(joint / joint.sum(), abs=0.015)


def test_two_close_packs_do_not_make_a_product_sure_and_strangers_are_flagged():
    known = np.random.default_rng(0).normal(29.4, 0.3, 30)
    analyses = [analysis_of(known, pieces=[16] * 30), analysis_of([29.51, 29.53], pieces=[16, 16])]
    result = guess(analyses, [29.52, 29.52, 60, 9, 29.4], [np.nan, 17, np.nan, np.nan, 60])
    assert (result.update.posterior[:2, 1] < 0.6).all()
    assert result.like_none.tolist() == [False, False, True, True, True]


def test_piece_counts_tell_products_of_one_weight_apart():
    weights = np.random.default_rng(0).normal(29.4, 0.3, 20)
    analyses = [analysis_of(weights, pieces=[count] * 20) for count in (16, 22)]
    assert guess(analyses, [29.4] * 3, [16, 22, np.nan]).update.posterior[:, 0] == pytest.approx(
        [1, 0, 0.5], abs=0.01
    )


def test_real_boxes_held_out(boxes):
    labels = pd.read_csv(reference("chocoball/choco_tastes.csv"))["spec"]
    folds, right, claimed = np.arange(len(boxes)) % 5, [], []
    for fold in range(5):
        analyses = [
            analysis_of(own["net_weight"], labels[taste], taste, own["ball_number"])
            for taste, own in boxes[folds != fold].groupby("taste")
        ]
        unseen = boxes[folds == fold]
        result = guess(analyses, unseen["net_weight"], unseen["ball_number"])
        right += list(
            np.array(result.products)[result.update.posterior.argmax(1)] == unseen["taste"]
        )
        claimed += list(result.update.posterior.max(1))
    print(f"right {np.mean(right):.1%}, claimed {np.mean(claimed):.1%}")
    assert np.mean(right) >= 0.87
    assert np.mean(claimed) == pytest.approx(np.mean(right), abs=0.05)
