"""Our models written anew for PyMC, and the data for the same models in stan/."""

import numpy as np
import pymc as pm
from pytensor.gradient import disconnected_grad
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

    The lot effects, the level and the lots' pattern are integrated out. That leaves the packs' sd,
    and the ratio of the lots' variance to theirs. Turned to the eigenvectors of a pattern's
    correlations, the lots' means are independent. The level and the pattern are drawn afterwards,
    off the clock.
    """

    def __init__(self, weights, prior):
        """`weights` has a row for each lot."""
        self.weights, self.prior = weights, prior
        self.lots, self.lot_size = weights.shape
        means = weights.mean(axis=1) - weights.mean()
        self.within, self.between = weights.var(axis=1).sum() * self.lot_size, means @ means
        self.rough_log_sd = np.log(self.within / (weights.size - self.lots)) / 2
        self.rough_log_ratio = np.log(means.var(ddof=1)) - 2 * self.rough_log_sd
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
            "rough_log_sd": self.rough_log_sd,
            "rough_log_ratio": self.rough_log_ratio,
            "log_priors": self.log_priors,
            "eigenvalues": self.eigenvalues[2:],
            "products": self.products[2:],
        }

    def for_pymc(self):
        with pm.Model() as model:
            log_pack_sd = self.rough_log_sd + pm.Flat("sd_score") / self.weights.size**0.5
            log_ratio = self.rough_log_ratio + pm.Flat("ratio_score") * 2 / self.lots**0.5
            pm.Deterministic("log_pack_sd", log_pack_sd)
            pm.Deterministic("log_ratio", log_ratio)
            log_chances = self._given(log_pack_sd, log_ratio, pm.math)[0]
            highest = disconnected_grad(log_chances.max())  # or the gradient overflows
            pm.Potential("packs", highest + pm.math.log(pm.math.exp(log_chances - highest).sum()))
            pm.Potential("uniform_share", pm.logp(pm.Logistic.dist(0, 1), log_ratio))
        return model

    def complete(self, draws):
        """The reported parameters, from draws of `log_pack_sd` and `log_ratio`."""
        rng = np.random.default_rng(0)
        log_pack_sd, log_ratio = (
            np.asarray(draws[k])[..., None] for k in ("log_pack_sd", "log_ratio")
        )
        log_chances, log_sds, centres, scales = self._given(log_pack_sd, log_ratio, np)
        chances = softmax(log_chances, axis=-1).cumsum(axis=-1)[..., :-1]
        pattern = (rng.random(log_ratio.shape) > chances).sum(axis=-1, keepdims=True)
        levels = self.weights.mean() + rng.normal(centres, scales)
        return {
            "mean": np.take_along_axis(levels, pattern, axis=-1)[..., 0],
            "sd": np.exp(np.take_along_axis(log_sds, pattern, axis=-1)[..., 0]),
            "pack_sd": np.exp(log_pack_sd[..., 0]),
        }

    def _given(self, log_pack_sd, log_ratio, math):
        """For each pattern: its log posterior, the log sd, and the level's centre and scale."""
        variance, ratio = math.exp(2 * log_pack_sd), math.exp(log_ratio) * self.lots_differ
        of_lots = 1 / (ratio[..., None] * self.eigenvalues + 1 / self.lot_size)
        precision, pull, squares = ((of_lots * self.products[:, i]).sum(axis=-1) for i in range(3))
        misfit = (self.within + squares - pull**2 / precision) / variance
        twice = math.log(of_lots).sum(axis=-1) - math.log(precision) - misfit
        log_likelihood = twice / 2 - (self.weights.size - 1) * log_pack_sd
        prior, log_sd = self.prior, log_pack_sd + math.log(1 + ratio) / 2
        score = (log_sd - np.log(prior.typical_sd)) / prior.log_scale
        log_prior = self.log_priors - (prior.freedom + 1) / 2 * math.log(
            1 + score**2 / prior.freedom
        )
        return log_prior + log_likelihood, log_sd, pull / precision, math.sqrt(variance / precision)
