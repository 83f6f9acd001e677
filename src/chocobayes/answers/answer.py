"""The answers about one product, from the packs at its present level."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from chocobayes.answers.choice import Check, Choice, check, choose
from chocobayes.answers.fits import Posterior
from chocobayes.answers.predictive import Predictive
from chocobayes.answers.tolerance import tolerance_limit
from chocobayes.arrays import Floats
from chocobayes.config import AnalysisConfig
from chocobayes.inference.interval import Interval, tails
from chocobayes.inference.sampler import run

PRIOR_FACTOR = 3.0
NOTABLE_SHIFT = 0.2  # of the interval's width
FEWEST_TO_OUTWEIGH_PRIOR = 4


@dataclass(frozen=True)
class Shortfall:
    """Packs under a weight: the share of all packs, and the count among those weighed."""

    weight: float
    share: Interval
    observed: int


@dataclass(frozen=True)
class Answer:
    packs: int
    choice: Choice
    converged: bool
    mean: Interval
    mean_model: str
    mean_quantiles: Floats  # evenly spaced in probability, for comparing products
    under_other_priors: dict[str, Interval]
    chance_mean_below_label: float | None
    next_pack: Interval
    seen_outside_range: tuple[int, int]
    under_label: Shortfall | None
    under_limit: Shortfall | None
    precision: float
    packs_needed: int | None
    step: float
    scale_hides_spread: bool
    predictive: Predictive
    check: Check

    @property
    def leans_on_prior(self) -> bool:
        """Apart from the priors on shape, which move a skewed model's mean for much longer."""
        moves = self.moves_with_prior and self.mean_model == "normal"
        return self.packs < FEWEST_TO_OUTWEIGH_PRIOR or moves

    @property
    def moves_with_prior(self) -> bool:
        shifts = np.array(list(self.under_other_priors.values())) - self.mean
        return bool(np.abs(shifts).max() > NOTABLE_SHIFT * self.mean.width)


def answer(posteriors: list[Posterior], label: float | None, config: AnalysisConfig) -> Answer:
    """`posteriors` are the normal model's and, where there is one, the skewed model's."""
    mass, normal = config.credible_mass, posteriors[0]
    readings = normal.model.readings
    choice = choose(*posteriors)
    predictives = {p.model.name: Predictive.of(p) for p in posteriors}
    chosen = next(p for p in posteriors if p.model.name == choice.model)
    predictive = predictives[choice.model]
    # A shape that fits the bulk can still miss the average, say of a line with a few half-empty
    # packs. The normal model's mean follows the packs' average whatever their shape.
    lowest, highest = np.quantile(chosen.chains.draws["mean"], [0.05, 0.95])
    for_mean = chosen if lowest <= readings.mean <= highest else normal

    def shortfall(weight: float | None) -> Shortfall | None:
        if weight is None:
            return None
        observed = np.count_nonzero(readings.weights < weight * (1 - 1e-12))
        return Shortfall(weight, predictive.share_under(weight, mass), int(observed))

    next_pack = predictive.range(mass)
    precision = config.precision_in_grams(label or normal.model.prior.centre)
    return Answer(
        packs=readings.n,
        choice=choice,
        converged=chosen.fit.converged and for_mean.fit.converged,
        mean=for_mean.fit.best["mean"],
        mean_model=for_mean.model.name,
        mean_quantiles=np.quantile(for_mean.chains.draws["mean"], (np.arange(200) + 0.5) / 200),
        under_other_priors={
            "narrower": _mean_under(for_mean, 1 / PRIOR_FACTOR, config),
            "wider": _mean_under(for_mean, PRIOR_FACTOR, config),
        },
        chance_mean_below_label=for_mean.chance_mean_below(label) if label else None,
        next_pack=next_pack,
        seen_outside_range=(
            int(np.count_nonzero(readings.weights < next_pack.lower)),
            int(np.count_nonzero(readings.weights > next_pack.upper)),
        ),
        under_label=shortfall(label),
        under_limit=shortfall(tolerance_limit(label, config.tolerance) if label else None),
        precision=precision,
        packs_needed=_packs_needed(for_mean, precision, mass),
        step=float(np.median(readings.steps)),
        scale_hides_spread=readings.hides_spread,
        predictive=predictive,
        check=check(readings, list(predictives.values())),
    )


def _mean_under(posterior: Posterior, factor: float, config: AnalysisConfig) -> Interval:
    model = type(posterior.model)(posterior.model.readings, posterior.model.prior.widened(factor))
    if exact := model.exact():
        return exact.interval("mean", config.credible_mass)
    return Interval.of(run(model, config.sampler, config.seed).draws["mean"], config.credible_mass)


def _packs_needed(posterior: Posterior, precision: float, mass: float) -> int | None:
    """More packs for an interval of ± `precision`, if they scatter as those so far do.

    None where the packs do not yet show their scatter, or the scale hides it.
    """
    readings, reach = posterior.model.readings, posterior.fit.best["mean"].width / 2
    if reach <= precision:
        return 0
    if readings.n < 3 or readings.hides_spread:
        return None
    # The scatter that today's interval implies: the posterior is near Student's t with n - 2.
    sd = reach * readings.n**0.5 / stdtrit(readings.n - 2, tails(mass)[1])
    fewest = max(readings.n + 1, int((stdtrit(1e9, tails(mass)[1]) * sd / precision) ** 2))
    totals = fewest + np.arange(50.0)
    enough = stdtrit(totals - 2, tails(mass)[1]) * sd / np.sqrt(totals) <= precision
    return int(totals[enough.argmax()]) - readings.n
