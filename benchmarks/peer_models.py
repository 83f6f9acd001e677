"""The independent-packs models written anew for PyMC. The folder stan/ has them for Stan."""

import pymc as pm

from chocobayes.models.skewed import MOST_T


def summary(weights):
    """Return the normal model's sufficient statistics."""
    return {"n": len(weights), "average": weights.mean(), "spread": weights.std()}


def plain_normal(weights):
    """Return the normal model as a notebook would write it."""
    with pm.Model() as model:
        pm.Normal("packs", pm.Normal("mean", 28, 10), pm.Uniform("sd", 0, 100), observed=weights)
    return model


def normal(n, average, spread):
    """Return the normal model by sufficient statistics, with the mean standardised given the sd."""
    with pm.Model() as model:
        z, sd = pm.Normal("z"), pm.Uniform("sd", 0, 100)
        precision = 1 / 100 + n / sd**2
        pm.Deterministic("mean", average + (28 - average) / (100 * precision) + z / precision**0.5)
        pm.Normal("average", 28, pm.math.sqrt(100 + sd**2 / n), observed=average)
        pm.Potential("spread", -(n - 1) * pm.math.log(sd) - n * (spread / sd) ** 2 / 2)
    return model


def skewed(weights):
    """Return the skewed model, with the likelihood in Johnson's own parameters."""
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
