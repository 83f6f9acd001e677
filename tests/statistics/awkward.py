"""Simulated packs of the kinds that make a sampler's life hard."""

import numpy as np

from chocobayes.config import OwnPrior, PriorConfig
from chocobayes.models.prior import Prior
from chocobayes.models.readings import Readings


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


def awkward(kind, n, step, seed=0):
    """Readings and their prior, for a 28 g label."""
    rng = np.random.default_rng([seed, n, list(KINDS).index(kind), STEPS.index(step)])
    weights = (KINDS[kind](rng, n) / step).round() * step
    own = OwnPrior(mean=30, mean_sd=0.1, sd_max=0.5) if kind == "tight own prior" else None
    return Readings(weights, step), Prior.of(weights, 28, PriorConfig(), own)
