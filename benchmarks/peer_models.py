"""Our models written anew for PyMC, and the data for the same models in stan/."""

import numpy as np
import pymc as pm
from scipy.special import softmax

from chocobayes.models.lot_sums import PATTERNS
from chocobayes.models.skewed import MOST_T


def summary(weights):
    return {"n": len(weights), "average": weights.mean(), "spread": weights.std()}


def plain_normal(weights):
    """As a notebook would have it."""
    with pm.Model() as model:
        pm.Normal("packs", pm.Normal("mean", 28, 10), pm.Uniform("sd", 0, 100), observed=weights)
    return model


def normal(n, average, spread):
    """By sufficient statistics, with the mean standardised given the sd."""
    with pm.Model() as model:
        z, sd = pm.Normal("z"), pm.Uniform("sd", 0, 100)
        precision = 1 / 100 + n / sd**2
        pm.Deterministic("mean", average + (28 - average) / (100 * precision) + z / precision**0.5)
        pm.Normal("average", 28, pm.math.sqrt(100 + sd**2 / n), observed=average)
        pm.Potential("spread", -(n - 1) * pm.math.log(sd) - n * (spread / sd) ** 2 / 2)
    return model


def skewed(weights):
    """The same priors, with the likelihood in Johnson's own parameters."""
    with pm.Model() as model:
        mean, sd = pm.Normal("mean", 28, 10), pm.Uniform("sd", 0, 100)
        skew = MOST_T * (2 * pm.Beta("skew", 4, 4) - 1)
        t = pm.math.sqrt(skew**2 + (MOST_T**2 - skew**2) * pm.Beta("tail", 1, 3))
        shift, omega = pm.math.arctanh(skew / t), pm.math.exp(t**2)
        scale = sd / pm.math.sqrt((omega - 1) * (omega * pm.math.cosh(2 * shift) + 1) / 2)
        y = (weights - mean) / scale + pm.math.sqrt(omega) * pm.math.sinh(shift)
        z = (pm.math.arcsinh(y) - shift) / t
        density = -pm.math.log(scale * t) - pm.math.log(1 + y**2) / 2 - z**2 / 2
        pm.Potential("packs", density.sum())
    return model


class LotData:
    """Lots of equal size, made as easy for NUTS as we know how.

    The lot effects, the level and the lots' pattern are integrated out, which leaves the log sd and
    the lots' share of the variance. Turned to the eigenvectors of a pattern's correlations, the
    lots' means are independent. The level and the pattern are drawn afterwards, off the clock.
    """

    def __init__(self, weights, prior):
        """`weights` has a row for each lot."""
        self.weights, self.prior = weights, prior
        self.lots, self.lot_size = weights.shape
        means = weights.mean(axis=1) - weights.mean()
        self.within, self.between = weights.var(axis=1).sum() * self.lot_size, means @ means
        self.log_priors = np.log([pattern.prior for pattern in PATTERNS])
        self.lots_differ = np.array([pattern.lots_differ for pattern in PATTERNS])
        apart = np.abs(np.subtract.outer(range(self.lots), range(self.lots)))
        self.eigenvalues, vectors = np.linalg.eigh([p.correlation**apart for p in PATTERNS])
        ones, turned = vectors.sum(axis=1), means @ vectors
        self.products = np.stack([ones * ones, ones * turned, turned * turned], axis=1)

    def for_stan(self):
        """The first two patterns have no correlation, and need no sums over lots."""
        return {
            "lots": self.lots,
            "correlated": len(PATTERNS) - 2,
            "lot_size": self.lot_size,
            "within": self.within,
            "between": self.between,
            "log_typical_sd": np.log(self.prior.typical_sd),
            "log_scale": self.prior.log_scale,
            "freedom": self.prior.freedom,
            "rough_log_sd": np.log(self.weights.std()),
            "log_priors": self.log_priors,
            "eigenvalues": self.eigenvalues[2:],
            "products": self.products[2:],
        }

    def for_pymc(self):
        prior = self.prior
        with pm.Model() as model:
            log_sd = pm.StudentT(
                "log_sd", nu=prior.freedom, mu=np.log(prior.typical_sd), sigma=prior.log_scale
            )
            log_chances, _, _ = self._given(log_sd, pm.Uniform("share"), pm.math)
            pm.Potential("packs", pm.math.logsumexp(log_chances))
        return model

    def complete(self, draws):
        """The reported parameters, from draws of `log_sd` and `share`."""
        rng = np.random.default_rng(0)
        log_sd, share = (np.asarray(draws[name]) for name in ("log_sd", "share"))
        log_chances, centres, precisions = self._given(log_sd[..., None], share[..., None], np)
        chances = softmax(log_chances, axis=-1).cumsum(axis=-1)[..., :-1]
        pattern = (rng.random((*share.shape, 1)) > chances).sum(axis=-1, keepdims=True)
        levels = self.weights.mean() + rng.normal(
            centres, np.exp(log_sd)[..., None] / precisions**0.5
        )
        return {
            "mean": np.take_along_axis(levels, pattern, axis=-1)[..., 0],
            "sd": np.exp(log_sd),
            "pack_sd": np.exp(log_sd) * np.sqrt(1 - share * self.lots_differ[pattern[..., 0]]),
        }

    def _given(self, log_sd, share, math):
        """For each pattern: the log of prior times likelihood; the level's centre and precision."""
        packs, share = self.weights.size, share * self.lots_differ
        of_lots = 1 / (share[..., None] * self.eigenvalues + (1 - share[..., None]) / self.lot_size)
        precision, pull, squares = ((of_lots * self.products[:, i]).sum(axis=-1) for i in range(3))
        misfit = self.within / (1 - share) + squares - pull**2 / precision
        twice = (
            math.log(of_lots).sum(axis=-1)
            - math.log(precision)
            - (packs - self.lots) * math.log(1 - share)
            - misfit * math.exp(-2 * log_sd)
        )
        return self.log_priors + twice / 2 - (packs - 1) * log_sd, pull / precision, precision
