"""Fit the level model to one product, be its readings weights or counts of pieces."""

from dataclasses import replace

import numpy as np

from chocobayes.arrays import Floats, Parameters
from chocobayes.config.keys import AnalysisConfig
from chocobayes.inference.interval import Interval, tails
from chocobayes.ingest.product import Product
from chocobayes.models.answer_prior import AnswerPrior
from chocobayes.models.level import changes
from chocobayes.models.level.occasions import first_packs
from chocobayes.models.level.posterior import Posterior
from chocobayes.models.level.result import Level, Path
from chocobayes.models.level.series import Series
from chocobayes.models.level.smoothing import Paths, draw_paths

JOINT_DRAWS = 2000
LOT_DRAWS = 200  # of the sds, for the mean of each lot
PRIOR_FACTOR = 3.0  # the other priors are this many times narrower and wider


def level_today(
    product: Product, prior: AnswerPrior, config: AnalysisConfig, rounded: bool = True
) -> Interval:
    """Return the `mean` that `fit_level` would give, at about half the cost."""
    means = Posterior.of(product, prior, config, rounded).latest.means(prior)
    return Interval.about_median(means, config.credible_mass)


def fit_level(
    product: Product, prior: AnswerPrior, config: AnalysisConfig, rounded: bool = True
) -> Level:
    """Fit the model. Readings that are exact, as counts of pieces are, are not `rounded`."""
    posterior, mass = Posterior.of(product, prior, config, rounded), config.credible_mass
    series, latest = posterior.series, posterior.latest
    means, occasions = latest.means(prior), series.occasions
    others = {"narrower": prior.widened(1 / PRIOR_FACTOR), "wider": prior.widened(PRIOR_FACTOR)}
    if prior.proper:
        others["flat"] = replace(prior, mean_sd=np.inf)

    paths, draws = _joint_draws(posterior, prior, np.random.default_rng([config.seed, 1]))
    drift = changes.find_drift(paths)
    # The clock and the calendar differ over long pauses, so compare them over the drift's time.
    start = drift.start if drift else 0
    clock, days = np.ptp(occasions.clock[start:]), np.ptp(occasions.days[start:])
    draws["slope"] = paths.slope[-1] * (clock / days if days else 1)

    mean, made = Interval.about_median(means, mass), np.maximum(paths.level + paths.excursion, 0)
    bands = [np.quantile(values, [0.5, *tails(mass)], axis=1) for values in (paths.level, made)]
    bands[0][:, -1] = mean
    first = first_packs(occasions.of_pack)
    lot_means, lot_errors = _lot_means(product, series, made, draws)
    return Level(
        order=occasions.order,
        mean=mean,
        p_under_label=_chance_below(product.label, means) if product.label else None,
        draws=draws,
        other_priors={k: Interval.about_median(latest.means(p), mass) for k, p in others.items()},
        tare_sd=latest.corrections.tare_sd,
        p_changed=changes.p_changed(paths) if len(first) > 1 else None,
        trend=changes.find_trend(paths) if len(first) > 1 else None,
        jumps=changes.find_jumps(paths),
        drift=drift,
        excursions=changes.find_excursions(paths),
        p_excursion=float(np.mean(draws["excursion"] != 0)),
        path=Path(first, product.dates[first], bands[0], bands[1], paths.level.T),
        occasion_of_pack=occasions.of_pack.astype(np.int16),
        outliers=np.flatnonzero(~series.usual),
        lot_means=lot_means,
        lot_errors=lot_errors,
    )


def _joint_draws(
    posterior: Posterior, prior: AnswerPrior, rng: np.random.Generator
) -> tuple[Paths, Parameters]:
    """Draw whole paths of what the packs hold, and the quantities that go with each."""
    today = latest = posterior.draw(prior, JOINT_DRAWS, rng)
    if posterior.recent:  # each path then ends at the recent packs' draw of the same rank
        latest = posterior.recent.draw(prior, JOINT_DRAWS, rng)
        today.level[today.level.argsort()] = np.sort(latest.level)
    paths = draw_paths(posterior.series, posterior.particles, today, rng)
    level = np.maximum(paths.level + posterior.latest.corrections.offset[:JOINT_DRAWS], 0)
    draws = posterior.latest.spreads(latest, rng) | {
        "mean": level[-1].copy(),
        "shift": level[-1] - level[0],
        "excursion": paths.excursion[-1].copy(),
    }
    draws["new_lot"] = np.maximum(rng.normal(level[-1], draws["lot_sd"]), 0)
    return paths._replace(level=level), draws


def _chance_below(weight: float, means: Floats) -> float:
    """Return the share of the draws under a weight, kept off 0 and 1, which draws cannot show."""
    return float(np.count_nonzero(means < weight) + 0.5) / (len(means) + 1)


def _lot_means(
    product: Product, series: Series, made: Floats, draws: Parameters
) -> tuple[Floats, Floats]:
    """Shrink each lot's average toward the level of its time. Return the means and their sds."""
    lots, occasions = product.lots.codes[series.usual], series.occasions.of_pack[series.usual]
    counts = np.bincount(lots, minlength=len(product.lots.names)).astype(float)
    counts[counts == 0] = np.nan

    def by_lot(values: Floats) -> Floats:
        return np.bincount(lots, values, len(counts)) / counts

    own, expected = by_lot(product.weights[series.usual]), by_lot(made.mean(axis=1)[occasions])
    # Whoever asks about one lot allows that lots differ, so use the draws in which they do.
    chosen = np.flatnonzero(draws["lot_sd"] if draws["lot_sd"].any() else draws["sd"])[:LOT_DRAWS]
    between, noise = (draws[name][chosen, None] ** 2 for name in ("lot_sd", "pack_sd"))
    sizes, size = np.unique(counts, return_inverse=True)
    pull = noise / (noise + sizes * between)
    variance = pull.var(axis=0)[size] * (expected - own) ** 2 + (pull * between).mean(axis=0)[size]
    variance += (pull**2).mean(axis=0)[size] * by_lot(made.var(axis=1)[occasions])
    return own + pull.mean(axis=0)[size] * (expected - own), np.sqrt(variance)
