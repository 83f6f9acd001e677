"""Effective draws a second, side by side on one core, with compile time left out.

Every sampler's ESS is ArviZ's bulk ESS, the lower of the mean's and the sd's. Our time includes
warm-up and our own diagnostics; the peers' includes tuning. It also prints each sampler's 90%
intervals, so nutpie serves as an independent check of the skewed model.
"""

import logging
import os
import time
import warnings
from statistics import median

import arviz as az
import emcee
import numpy as np
import nutpie
import pymc as pm
from common import real_boxes
from threadpoolctl import threadpool_limits

import chocobayes
from chocobayes.models.skewed import MOST_T

ROUNDS = 5


def normal_model(weights):
    with pm.Model() as model:
        pm.Normal("packs", pm.Normal("mean", 28, 10), pm.Uniform("sd", 0, 100), observed=weights)
    return model


def skewed_model(weights):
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


def timed(function, *arguments, **options):
    start = time.perf_counter()
    return function(*arguments, **options), time.perf_counter() - start


def ours(weights, kind):
    def run(seed):
        draws, took = timed(chocobayes.sample, weights, 28, kind, seed)
        return {name: v.reshape(-1, v.shape[-1]) for name, v in draws.items()}, took

    return run


def by_nutpie(model):
    compiled = nutpie.compile_pymc_model(model)

    def run(seed):
        options = {"chains": 4, "cores": 1, "draws": 4000, "seed": seed, "progress_bar": False}
        trace, took = timed(nutpie.sample, compiled, **options)
        return trace.posterior, took

    return run


def by_pymc(model):
    def run(seed):
        options = {"chains": 4, "cores": 1, "random_seed": seed, "progressbar": False}
        trace = pm.sample(2000, model=model, compute_convergence_checks=False, **options)
        return trace.posterior, trace.posterior.attrs["sampling_time"]

    return run


def by_tutorial_emcee(weights):
    def log_posterior(point):
        mean, sd = point
        if not 0 < sd < 100:
            return -np.inf
        squares = np.sum(((weights - mean) / sd) ** 2) + ((mean - 28) / 10) ** 2
        return -squares / 2 - len(weights) * np.log(sd)

    def run(seed):
        np.random.seed(seed)
        start = [weights.mean(), weights.std()] + 1e-4 * np.random.randn(32, 2)
        sampler = emcee.EnsembleSampler(32, 2, log_posterior)
        _, took = timed(sampler.run_mcmc, start, 3000)
        return dict(zip(("mean", "sd"), sampler.get_chain(discard=300).T, strict=True)), took

    return run


def compare(title, samplers):
    speeds, intervals = {name: [] for name in samplers}, {}
    for seed in range(ROUNDS + 1):
        for name, run in samplers.items():
            draws, took = run(seed)
            chains = [np.asarray(draws[parameter]) for parameter in ("mean", "sd")]
            speeds[name].append(min(float(az.ess(chain)) for chain in chains) / took)
            intervals[name] = [np.quantile(chain, [0.05, 0.95]).round(3) for chain in chains]
    for name in samplers:
        speed, peer = median(speeds[name][1:]), median(speeds["nutpie"][1:])  # the first warms up
        mean, sd = intervals[name]
        print(
            f"{title:16}{name:16}{speed:10,.0f} ESS/s {speed / peer:7.2f}× nutpie",
            f"mean {mean} sd {sd}",
        )


def main():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    threadpool_limits(1)
    warnings.simplefilter("ignore")
    logging.getLogger("pymc").setLevel(logging.CRITICAL)
    boxes = real_boxes()
    peanuts = boxes["net_weight"][boxes["taste"] == 0].to_numpy()
    for n in (3, 30):
        weights, model = peanuts[:n], normal_model(peanuts[:n])
        peers = {"nutpie": by_nutpie(model), "PyMC": by_pymc(model)}
        peers["tutorial emcee"] = by_tutorial_emcee(weights)
        compare(f"normal, n = {n}", {"chocobayes": ours(weights, "normal"), **peers})
    for n in (30, 425):
        weights = peanuts[:n]
        samplers = {
            "chocobayes": ours(weights, "skewed"),
            "nutpie": by_nutpie(skewed_model(weights)),
        }
        compare(f"skewed, n = {n}", samplers)


if __name__ == "__main__":
    main()
