"""The one verdict on a product's average: over its label, under it, or unsure.

The credible interval must clear the label, and must go on clearing it on the same side under every
other reasonable reading of the data. The tables, the ranking and the sentences all use it.
"""

from collections.abc import Iterable
from typing import Literal

import numpy as np
from scipy.special import ndtri

from chocobayes.inference.interval import Interval, tails
from chocobayes.models.prior import Prior

Verdict = Literal["over", "under", "unsure"]
# Why a verdict is `unsure`. Only `interval` and `prior` are cured by weighing more packs.
Doubt = Literal["label", "own prior", "outliers", "interval", "dates", "scale", "prior"]

SAMPLING_NOISE = 0.05  # in an estimate, as a share of its interval's width
CONFLICT = 2.58  # standard deviations, which chance exceeds one time in a hundred


def side(mean: Interval, label: float) -> Verdict:
    """Say on which side of the label an interval lies."""
    return "over" if mean.lower > label else "under" if mean.upper < label else "unsure"


def conflicts(prior: Prior, packs_alone: Interval, mass: float) -> bool:
    """Say whether the packs' average would surprise someone who believed this prior (Box 1980)."""
    error = packs_alone.width / 2 / ndtri(tails(mass)[1])
    gap = abs(packs_alone.estimate - prior.centre)
    return bool(gap > CONFLICT * np.hypot(error, prior.mean_sd))


def decide(
    mean: Interval,
    label: float,
    *,
    label_is_queried: bool = False,
    prior_conflicts: bool = False,
    scale_error: float = 0.0,
    with_outliers: Interval | None = None,
    with_dates_mended: Interval | None = None,
    under_other_priors: Iterable[Interval] = (),
) -> tuple[Verdict, Doubt | None]:
    """Return the verdict and, where it is `unsure`, the first reason for that.

    Each further interval is the average's under another reading of the same data.
    """
    verdict = side(mean, label)

    def overturned_by(*others: Interval | None) -> bool:
        return any(other and side(other, label) != verdict for other in others)

    margin = abs(mean.estimate - label) - SAMPLING_NOISE * mean.width
    doubts: dict[Doubt, bool] = {
        "label": label_is_queried,
        "own prior": prior_conflicts,
        "outliers": overturned_by(with_outliers),
        "interval": verdict == "unsure",
        "dates": overturned_by(with_dates_mended),
        "scale": scale_error > 0 and margin <= scale_error,
        "prior": overturned_by(*under_other_priors),
    }
    doubt = next((reason for reason, holds in doubts.items() if holds), None)
    return "unsure" if doubt else verdict, doubt
