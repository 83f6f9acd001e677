"""Fit the level model to one product, be its readings weights or counts of pieces."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import expit, logit

from chocobayes.arrays import Floats, Parameters
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.interval import Interval, tails
from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.level import changes
from chocobayes.models.level.corrections import Corrections, draw_corrections
from chocobayes.models.level.dynamics import JUMPS, is_among
from chocobayes.models.level.filtering import Particles, run_filter
from chocobayes.models.level.occasions import first_packs
from chocobayes.models.level.result import Level, Path
from chocobayes.models.level.series import Series
from chocobayes.models.level.smoothing import draw_paths
from chocobayes.models.level.today import Today, draw_today
from chocobayes.models.readings import Readings

MEAN_DRAWS, JOINT_DRAWS = 20_000, 2000
LOT_DRAWS = 200  # of the sds, for the mean of each lot
PRIOR_FACTOR = 3.0  # the other priors are this many times narrower and wider
LEAST_VARIANCE_LEFT = 0.25  # of a draw's, once the rounding's has been taken off


@dataclass(frozen=True)
class _Posterior:
    series: Series
    particles: Particles
    corrections: Corrections

    @classmethod
    def of(
        cls, product: Product, prior: AnswerPrior, config: AnalysisConfig, rounded: bool
    ) -> Self:
        rng = np.random.default_rng(config.seed)
        series = Series.of(product, prior.typical_sd, config.find_changes)
        particles = run_filter(series, rng)
        likeliest = particles.events(particles.weights.argmax(keepdims=True))[:, 0]
        since = np.flatnonzero(is_among(likeliest, JUMPS) & (series.cells > 0)).max(initial=0)
        now = series.usual & (series.occasions.of_pack >= since)
        readings = Readings(product.weights[now], product.steps[now]) if rounded else None
        corrections = draw_corrections(product, series, readings, prior, MEAN_DRAWS, rng)
        return cls(series, particles, corrections)

    def means(self, prior: AnswerPrior) -> Floats:
        level = draw_today(self.series, self.particles, prior, MEAN_DRAWS).level
        return np.maximum(level + self.corrections.offset, 0)

    def spreads(self, today: Today, rng: np.random.Generator) -> Parameters:
        particles, corrections = self.particles, self.corrections
        nodes = logit(particles.observations.shares[particles.share[today.particle]])
        share = expit(nodes + particles.spacing * rng.uniform(-0.5, 0.5, len(nodes)))
        sd = today.sd if corrections.sd is None else corrections.sd[: len(share)]
        lots, packs = share * sd**2, (1 - share) * sd**2
        if corrections.sd is None:
            # The tail stretches every draw alike, and rounding takes the same amount off each.
            more = corrections.more_variance
            more = more * packs / np.median(packs) if more > 0 else more
            packs = np.maximum(packs + more, LEAST_VARIANCE_LEFT * packs)
        return {"lot_sd": np.sqrt(lots), "pack_sd": np.sqrt(packs), "sd": np.sqrt(lots + packs)}


def level_today(
    product: Product, prior: AnswerPrior, config: AnalysisConfig, rounded: bool = True
) -> Interval:
    """Return the `mean` that `fit_level` would give, at about half the cost."""
    means = _Posterior.of(product, prior, config, rounded).means(prior)
    return Interval.about_median(means, config.credible_mass)


def fit_level(
    product: Product, prior: AnswerPrior, config: AnalysisConfig, rounded: bool = True
) -> Level:
    """Fit the model. Readings that are exact, as counts of pieces are, are not `rounded`."""
    posterior, mass = _Posterior.of(product, prior, config, rounded), config.credible_mass
    series, particles, occasions = posterior.series, posterior.particles, posterior.series.occasions
    means, rng = posterior.means(prior), np.random.default_rng([config.seed, 1])
    others = {"narrower": prior.widened(1 / PRIOR_FACTOR), "wider": prior.widened(PRIOR_FACTOR)}
    if prior.proper:
        others["flat"] = replace(prior, mean_sd=np.inf)

    shuffled = rng.permutation(JOINT_DRAWS)
    today = Today(*(part[shuffled] for part in draw_today(series, particles, prior, JOINT_DRAWS)))
    paths = draw_paths(series, particles, today, rng)
    level = np.maximum(paths.level + posterior.corrections.offset[:JOINT_DRAWS], 0)
    paths = paths._replace(level=level)
    drift = changes.find_drift(paths, today.sd)
    # The clock and the calendar differ over long pauses, so compare them over the drift's time.
    clock, days = (
        np.ptp(t[drift.start if drift else 0 :]) for t in (occasions.clock, occasions.days)
    )
    draws = posterior.spreads(today, rng) | {
        "mean": level[-1].copy(),
        "shift": level[-1] - level[0],
        "slope": paths.slope[-1] * (clock / days if days else 1),
        "excursion": paths.excursion[-1].copy(),
    }
    draws["new_lot"] = np.maximum(rng.normal(level[-1], draws["lot_sd"]), 0)

    mean, made = Interval.about_median(means, mass), np.maximum(level + paths.excursion, 0)
    bands = [np.quantile(values, [0.5, *tails(mass)], axis=1) for values in (level, made)]
    bands[0][:, -1] = mean
    first, in_order = first_packs(occasions.of_pack), len(level) > 1
    return Level(
        order=occasions.order,
        mean=mean,
        p_under_label=_chance_below(product.label, means) if product.label else None,
        draws=draws,
        other_priors={
            name: Interval.about_median(posterior.means(other), mass)
            for name, other in others.items()
        },
        tare_sd=posterior.corrections.tare_sd,
        p_changed=changes.p_changed(paths, today.sd) if in_order else None,
        trend=changes.find_trend(paths, today.sd) if in_order else None,
        jumps=changes.find_jumps(paths, today.sd),
        drift=drift,
        excursions=changes.find_excursions(paths),
        p_excursion=float(np.mean(draws["excursion"] != 0)),
        path=Path(first, product.dates[first], *bands, level.T),
        occasion_of_pack=occasions.of_pack.astype(np.int16),
        outliers=np.flatnonzero(~series.usual),
        **_lot_means(product, series, made, draws),
    )


def _chance_below(weight: float, means: Floats) -> float:
    """The share of the draws under a weight, kept off 0 and 1, which draws cannot show."""
    return (np.count_nonzero(means < weight) + 0.5) / (len(means) + 1)


def _lot_means(product: Product, series: Series, made: Floats, draws: Parameters) -> Parameters:
    """Draw each lot's average toward the level of its time, by the usual normal shrinkage."""
    lots, occasions = product.lots.codes[series.usual], series.occasions.of_pack[series.usual]
    counts = np.bincount(lots, minlength=len(product.lots.names)).astype(float)
    counts[counts == 0] = np.nan
    own, expected, doubt = (
        np.bincount(lots, values, len(counts)) / counts
        for values in (
            product.weights[series.usual],
            made.mean(axis=1)[occasions],
            made.var(axis=1)[occasions],
        )
    )
    between, noise = draws["lot_sd"][:LOT_DRAWS, None] ** 2, draws["pack_sd"][:LOT_DRAWS, None] ** 2
    pull = noise / (noise + counts * between)
    centres = own + pull * (expected - own)
    variance = centres.var(axis=0) + np.mean(pull * between + pull**2 * doubt, axis=0)
    return {"lot_means": centres.mean(axis=0), "lot_errors": np.sqrt(variance)}
