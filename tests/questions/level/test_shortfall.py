"""The share of short packs, where a few simulated packs lie apart from the rest."""

import numpy as np
import pytest
from support import answer_of, in_lots

from chocobayes.questions.level.shortfall import unless_contradicted


@pytest.mark.parametrize("weight", [95, 90, 87, 84, 70])
def test_five_packs_in_a_hundred_under_the_limit_are_about_five_per_cent_however_far(weight):
    weights = np.random.default_rng(1).normal(101, 0.5, 100).round(1)
    weights[7::20] = weight
    share = answer_of(in_lots(weights.reshape(20, 5), label=100)).under_limit.share
    assert share.estimate == pytest.approx(0.05, abs=0.01) and share.lower < 0.05 < share.upper


def test_a_right_model_is_seldom_overruled():
    rng, shares = np.random.default_rng(0), np.full(10, 0.03)
    counts = rng.binomial(100, 0.03, 2000)
    assert (
        np.mean([unless_contradicted(shares, k / 100, 100, rng) is not shares for k in counts])
        < 0.025
    )
