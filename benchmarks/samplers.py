"""Effective draws a second, side by side on one core, with compile time left out.

    python benchmarks/samplers.py [normal] [skewed]

It needs the `benchmark` extra and CmdStan (on conda-forge, or from `install_cmdstan`).

Every sampler's ESS is ArviZ's bulk ESS, the lowest among the parameters. Times are CPU times, and
include setting up and warm-up; Stan's is its own clock's, without starting the program or reading
its files. The peers run no diagnostics, so ours is given both without and with ArviZ's. Each
sampler's 90% intervals are printed too, so the peers serve as an independent check.
"""

import logging
import os
import re
import sys
import time
import warnings
from functools import cache
from pathlib import Path
from statistics import median
from unittest import mock

import arviz as az
import cmdstanpy
import emcee
import numpy as np
import nutpie
import peer_models
import pymc as pm
from common import real_boxes
from threadpoolctl import threadpool_limits

import chocobayes
from chocobayes.inference import sampler
from chocobayes.inference.diagnostics import diagnose
from chocobayes.models.skewed import MOST_T

ROUNDS = 5
CHAINS, DRAWS, STAN_WARM_UP = 4, 4000, 400  # so many draws that tuning is a small part
SLOW_DRAWS = 1000  # where a round would otherwise take a minute
RIVALS = ("nutpie", "Stan")
RUN_ONCE = ("PyMC", "tutorial emcee")


def timed(function, *arguments, **options):
    start = time.process_time()
    return function(*arguments, **options), time.process_time() - start


def by_sample(weights, kind, with_diagnostics):
    """Time `chocobayes.sample`, with or without the time that ArviZ takes inside it."""

    def run(seed):
        in_arviz = []

        def timed_diagnose(draws):
            diagnostics, took = timed(diagnose, draws)
            in_arviz.append(took)
            return diagnostics

        with mock.patch.object(sampler, "diagnose", timed_diagnose):
            draws, took = timed(chocobayes.sample, weights, 28, kind, seed)
        chains = {name: values.reshape(len(values), -1) for name, values in draws.items()}
        return chains, took if with_diagnostics else took - sum(in_arviz)

    return run


def ours(weights, kind):
    return {
        "chocobayes": by_sample(weights, kind, with_diagnostics=False),
        "chocobayes with ArviZ": by_sample(weights, kind, with_diagnostics=True),
    }


def by_nutpie(model, draws=DRAWS):
    compiled = nutpie.compile_pymc_model(model)

    def run(seed):
        options = {"chains": CHAINS, "cores": 1, "seed": seed, "progress_bar": False}
        trace, took = timed(nutpie.sample, compiled, draws=draws, **options)
        return trace.posterior, took

    return run


@cache
def stan_model(name):
    path = Path(__file__).parent / f"stan/{name}.stan"
    return cmdstanpy.CmdStanModel(stan_file=path, stanc_options={"O1": True})


def by_stan(name, data, draws=DRAWS):
    def run(seed):
        options = {"chains": CHAINS, "parallel_chains": 1, "seed": seed, "show_progress": False}
        fit = stan_model(name).sample(
            data, iter_warmup=STAN_WARM_UP, iter_sampling=draws, **options
        )
        columns = dict(zip(fit.column_names, fit.draws().T, strict=True))
        files = "".join(Path(path).read_text() for path in fit.csv_files)
        return columns, sum(map(float, re.findall(r"(\S+) seconds \(Total\)", files)))

    return run


def by_pymc(model):
    def run(seed):
        options = {"chains": CHAINS, "cores": 1, "random_seed": seed, "progressbar": False}
        trace = pm.sample(SLOW_DRAWS, model=model, compute_convergence_checks=False, **options)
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
    """Print each sampler's median speed over the rounds, and its intervals from all of them."""
    parameters = ("mean", "sd")
    speeds, pooled = {name: [] for name in samplers}, {name: [] for name in samplers}
    for seed in range(ROUNDS):
        for name, run in samplers.items():
            if seed == 0 or name not in RUN_ONCE:
                draws, took = run(seed)
                chains = np.array([draws[parameter] for parameter in parameters])
                speeds[name].append(min(float(az.ess(chain)) for chain in chains) / took)
                pooled[name].append(chains.reshape(len(parameters), -1))
    best = max(median(speeds[name]) for name in RIVALS)
    print(f"\n{title}: ESS/s, and over the faster of {' and '.join(RIVALS)}")
    for name in samplers:
        speed, ends = (
            median(speeds[name]),
            np.quantile(np.hstack(pooled[name]), [0.05, 0.95], axis=1),
        )
        spans = [f"{p} {a:.3f} to {b:.3f}" for p, a, b in zip(parameters, *ends, strict=True)]
        print(f"  {name:24}{speed:10,.0f} {speed / best:7.3f}×  ", "   ".join(spans), flush=True)


def peanut_boxes(n):
    boxes = real_boxes()
    return boxes["net_weight"][boxes["taste"] == 0].to_numpy()[:n]


def normal():
    for weights in map(peanut_boxes, (3, 30)):
        summary = peer_models.summary(weights)
        samplers = {
            **ours(weights, "normal"),
            "nutpie": by_nutpie(peer_models.normal(**summary)),
            "Stan": by_stan("normal", summary),
            "PyMC": by_pymc(peer_models.plain_normal(weights)),
            "tutorial emcee": by_tutorial_emcee(weights),
        }
        compare(f"Normal model, {len(weights)} real boxes", samplers)


def skewed():
    for weights in map(peanut_boxes, (30, 425)):
        data = {"weights": weights, "most_t": MOST_T, **peer_models.summary(weights)}
        samplers = {
            **ours(weights, "skewed"),
            "nutpie": by_nutpie(peer_models.skewed(weights), SLOW_DRAWS),
            "Stan": by_stan("skewed", data, SLOW_DRAWS),
        }
        compare(f"Skewed model, {len(weights)} real boxes", samplers)


def main():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    threadpool_limits(1)
    warnings.simplefilter("ignore")
    logging.disable(logging.ERROR)
    parts = {part.__name__: part for part in (normal, skewed)}
    for name in sys.argv[1:] or parts:
        parts[name]()


if __name__ == "__main__":
    main()
