"""The posterior of today's level and spread, with the corrections for how packs were weighed."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.special import expit, logit

from chocobayes.arrays import Floats, Parameters
from chocobayes.config.keys import AnalysisConfig
from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.level.corrections import Corrections, draw_corrections
from chocobayes.models.level.dynamics import EXCURSION_STAYS, JUMPS, MOTIONS, is_among
from chocobayes.models.level.filtering import Particles, run_filter
from chocobayes.models.level.series import Series
from chocobayes.models.level.today import Today, draw_today
from chocobayes.models.readings import Readings

FEWEST_DRAWS, DRAWS_OUTSIDE = 10_000, 100  # of the mean, in all and outside its interval
LEAST_VARIANCE_LEFT = 0.25  # of a draw's, once the rounding's has been taken off


@dataclass(frozen=True)
class Posterior:
    """The filter's result on one series.

    A jump may bring a new spread. Where it clearly did, `recent` is the posterior of the packs
    since the jump, and today's level and spread are taken from that.
    """

    series: Series
    particles: Particles
    corrections: Corrections
    recent: "Posterior | None"

    @classmethod
    def of(
        cls, product: Product, prior: AnswerPrior, config: AnalysisConfig, rounded: bool
    ) -> Self:
        """Run the filter on a product's packs."""
        rng = np.random.default_rng(config.seed)
        series = Series.of(product, prior.typical_sd, config.find_changes)
        particles, occasions = run_filter(series, rng), series.occasions
        likeliest = particles.events(particles.weights.argmax(0, keepdims=True))[:, 0]
        since = np.flatnonzero(is_among(likeliest, JUMPS) & (series.cells > 0)).max(initial=0)
        now = series.usual & (occasions.of_pack >= since)
        readings = Readings(product.weights[now], product.steps[now]) if rounded else None
        count = max(FEWEST_DRAWS, round(DRAWS_OUTSIDE / (1 - config.credible_mass)))
        corrections = draw_corrections(product, series, readings, prior, count, rng)
        settled = occasions.adjusted[since] or len(likeliest) - since > len(EXCURSION_STAYS)
        if not (settled and series.spread_changed(since)):
            return cls(series, particles, corrections, None)
        recent = cls.of(product.take(now), prior, config, rounded)
        return cls(series, particles, corrections, recent.latest)

    @property
    def latest(self) -> "Posterior":
        """The posterior that speaks for today."""
        return self.recent or self

    def draw(self, prior: AnswerPrior, count: int, rng: np.random.Generator) -> Today:
        """Draw today's level, as the filter sees it, in a random order."""
        order = rng.permutation(count)
        draws = draw_today(self.series, self.particles, prior, count)
        return Today(*(values[order] for values in draws))

    def means(self, prior: AnswerPrior) -> Floats:
        """Draw what packs hold on average today, which is never negative."""
        offset = self.corrections.offset
        today = draw_today(self.series, self.particles, prior, len(offset))
        return np.maximum(today.level + offset, 0)

    def spreads(self, today: Today, rng: np.random.Generator) -> Parameters:
        """Split each draw's sd between the lots and the packs, and give the lots' correlation."""
        particles, corrections = self.particles, self.corrections
        nodes = logit(particles.share[today.particle])
        share = expit(nodes + particles.spacing * rng.uniform(-0.5, 0.5, len(nodes)))
        sd = today.sd if corrections.sd is None else corrections.sd[: len(share)]
        lots, packs = share * sd**2, (1 - share) * sd**2
        if corrections.sd is None:
            # The tail widens every draw alike, and rounding takes the same amount off each.
            more = corrections.more_variance
            added = more * packs / np.median(packs) if more > 0 else more
            packs = np.maximum(packs + added, LEAST_VARIANCE_LEFT * packs)
        correlations = np.array([motion.correlation for motion in MOTIONS])
        return {
            "lot_sd": np.sqrt(lots),
            "pack_sd": np.sqrt(packs),
            "sd": np.sqrt(lots + packs),
            "correlation": correlations[particles.motion[today.particle]],
        }
