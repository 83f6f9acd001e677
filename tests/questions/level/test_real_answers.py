"""The answers on other people's weighings."""

import numpy as np
import pandas as pd
import pytest
from lot_designs import CONFIG, daily_lots
from products import bare_product
from support import answer_of, reference

from chocobayes.questions.analysis import analyse


def flavour(boxes, taste, label=28):
    own = boxes[boxes["taste"] == taste]
    weights, lots = own["net_weight"].round(3).to_numpy(), pd.factorize(own["measure_date"])[0]
    return daily_lots(weights, lots, label)


def test_no_real_box_is_an_outlier_and_no_flavour_shrank(boxes):
    for taste, own in boxes.groupby("taste"):
        answer = answer_of(flavour(boxes, taste))
        assert answer.shape.converged and answer.packs == len(own)
        assert not any(event.is_fall or event.is_sure for event in answer.movement.changes)
        assert answer.mean.lower < own["net_weight"][answer.today].mean() < answer.mean.upper


def test_four_pumpkin_boxes_give_no_verdict_that_another_prior_would_not(boxes):
    tastes = pd.read_csv(reference("chocoball/choco_tastes.csv"))
    answers = [
        answer_of(flavour(boxes, t, 22))
        for t in tastes.index[tastes["spec"] == 22]
        if (boxes["taste"] == t).sum() == 4
    ]
    [pumpkin] = answers
    assert pumpkin.mean.lower > 22 and (pumpkin.verdict, pumpkin.doubt) == ("unsure", "prior")


def test_the_peanut_boxes_keep_their_light_batch(boxes):
    answer = answer_of(flavour(boxes, 0))
    spell = answer.movement.excursions[-1]
    assert not answer.movement.latest and (spell.first_pack, spell.packs) == (416, 5)
    assert 29.3 < answer.mean.lower < answer.mean.upper < 29.6
    share = answer.shape.predictive.shares_under(29).mean()
    print(f"under 29 g: {share:.1%}")
    assert 0.02 <= share <= 0.065


def test_the_light_peanut_boxes_were_told_as_a_dip_that_may_not_last(boxes):
    movement = answer_of(flavour(boxes, 0).take(np.arange(421))).movement
    assert movement.departure.packs == 5 and not movement.departure.is_sure


def test_peanut_boxes_held_out(boxes):
    product, folds, gain, below, above = flavour(boxes, 0), np.arange(425) % 10, 0, 0, 0
    for fold in range(10):
        analysis = analyse(product.take(folds != fold), CONFIG)
        answer, unseen = analysis.answer, product.weights[folds == fold]
        gain += answer.shape.predictive.log_density(unseen).sum()
        gain -= analysis.subsets.predictive.log_density(unseen).sum()
        below += (unseen < answer.next_pack.lower).sum()
        above += (unseen > answer.next_pack.upper).sum()
    print(f"gain {gain / 425:.3f}, outside {below / 425:.1%}, {above / 425:.1%}")
    assert gain / 425 >= 0.28
    assert 0.03 <= below / 425 <= 0.075 and 0.03 <= above / 425 <= 0.075


def test_loose_peanuts_in_the_order_of_picking_are_all_used():
    for brand, own in pd.read_csv(reference("peanuts/chocolate_peanuts.csv")).groupby("brand"):
        answer = answer_of(bare_product(brand, None, own["weight_in_g"]))
        assert answer.packs == len(own)
        assert answer.mean.estimate == pytest.approx(own["weight_in_g"].mean(), abs=0.005)
