"""Simulated packs for checking the independent-packs models, here and in benchmarks/."""

import numpy as np
from scipy import stats

from chocobayes.config.keys import AnalysisConfig, OwnPrior, PriorConfig, SamplerConfig
from chocobayes.inference.sampler import run
from chocobayes.models.normal import Normal
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings
from chocobayes.models.skewed import MOST_T
from chocobayes.questions.subsets.fits import fit_models


def _with_strays(rng, n, *factors):
    weights = rng.normal(29.3, 0.3, n)
    weights[: len(factors)] *= factors[:n]
    return weights


KINDS = {
    "normal": lambda rng, n: rng.normal(29.3, 0.4, n),
    "one tenfold": lambda rng, n: _with_strays(rng, n, 10),
    "one thousandfold": lambda rng, n: _with_strays(rng, n, 1000),
    "one half empty": lambda rng, n: _with_strays(rng, n, 0.5),
    "a stray each way": lambda rng, n: _with_strays(rng, n, 0.1, 2),
    "two sizes": lambda rng, n: rng.normal(rng.choice([29, 58], n), 0.3),
    "two lines": lambda rng, n: rng.normal(rng.choice([28, 31], n, p=[0.8, 0.2]), 0.2),
    "flat": lambda rng, n: rng.uniform(27, 32, n),
    "hard edge": lambda rng, n: 28 + rng.exponential(1, n),
    "cauchy": lambda rng, n: np.abs(29 + 0.2 * rng.standard_cauchy(n)) + 1,
    "lognormal": lambda rng, n: 1 + rng.lognormal(3, 1.2, n),
    "mostly alike": lambda rng, n: np.where(rng.random(n) < 0.7, 29, rng.normal(29, 2, n)),
    "far from the label": lambda rng, n: rng.normal(rng.choice([3, 84, 300, 2800]), 0.3, n),
    "wider than the prior": lambda rng, n: rng.uniform(1, 900, n),
    "tight own prior": lambda rng, n: rng.normal(29.3, 0.8, n),
}
SIZES = (1, 2, 3, 5, 10, 12, 20, 30, 100, 1000)
STEPS = (0.001, 0.01, 0.1, 1.0)


def fit_awkward(kind, n, step):
    """The fit of each model that suits such packs."""
    rng = np.random.default_rng([0, n, list(KINDS).index(kind), STEPS.index(step)])
    weights = (KINDS[kind](rng, n) / step).round() * step
    own = OwnPrior(mean=30, mean_sd=0.1, sd_max=0.5) if kind == "tight own prior" else None
    prior = Prior.of(weights, 28, PriorConfig(), own)
    return [
        posterior.fit for posterior in fit_models(Readings(weights, step), prior, AnalysisConfig())
    ]


def johnson(mean, sd, skew, tail):
    """The skewed model's distribution, as scipy has it."""
    t = np.hypot(skew, tail)
    shape = -np.arctanh(skew / t) / t, 1 / t
    scale = sd / stats.johnsonsu.std(*shape)
    return stats.johnsonsu(*shape, mean - scale * stats.johnsonsu.mean(*shape), scale)


def shapes_from_the_prior(rng, size=None):
    """Draw the skew and the tail of the skewed model from their prior."""
    skew = MOST_T * (2 * rng.beta(4, 4, size) - 1)
    return skew, np.sqrt((MOST_T**2 - skew**2) * rng.beta(1, 3, size))


def coverage(kind, n, step, trials, quickly=False):
    """How often the 90% intervals hold a mean and an sd that were drawn from the prior."""
    rng, covered = np.random.default_rng(n), np.zeros(2)
    for _ in range(trials):
        truth = {"mean": rng.normal(28, 10), "sd": rng.uniform(0, 100)}
        if kind is Normal:
            weights = rng.normal(*truth.values(), n)
        else:
            weights = johnson(*truth.values(), *shapes_from_the_prior(rng)).rvs(n, rng)
        model = kind(Readings((weights / step).round() * step, step), Prior(28, 10, 100))
        config = SamplerConfig()
        if quickly:
            model.walkers = 32
            config = SamplerConfig(ess=400, ess_skewed=400, r_hat=1.1)
        draws = run(model, config, seed=1).draws
        covered += [0.05 < (draws[name] < truth[name]).mean() < 0.95 for name in truth]
    return covered / trials
