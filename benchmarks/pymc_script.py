"""The peer: what a skilled PyMC user would write instead of the pipeline.

It compiles the normal model once with nutpie, fits every subset of every flavour (4 chains of
4,000 draws), writes ArviZ summaries and draws four figures a flavour. Run it in a project folder.
"""

from pathlib import Path

import arviz as az
import matplotlib.pyplot as plt
import numpy as np
import nutpie
import pandas as pd
import pymc as pm
import yaml
from scipy import stats

SIZES = [1, 3, 5, 10, 20, 30, 50, 100, 200]


def compile_model():
    """Compile the normal model once, with data that can be swapped."""
    with pm.Model() as model:
        weights, label = pm.Data("weights", np.ones(2)), pm.Data("label", 28.0)
        mean = pm.Normal("mean", label, 10 * label / 28)
        sd = pm.Uniform("sd", 0, 100 * label / 28)
        pm.Normal("packs", mean, sd, observed=weights)
    return nutpie.compile_pymc_model(model)


def draw(out, weights, label, traces):
    """Save one flavour's four figures."""
    last = traces[len(weights)]
    az.plot_trace(last, var_names=["mean", "sd"])
    plt.savefig(out / "trace.png")
    az.plot_posterior(last, var_names=["mean", "sd"], hdi_prob=0.9)
    plt.savefig(out / "posterior.png")
    _, axes = plt.subplots()
    axes.hist(weights, bins=20, density=True)
    x = np.linspace(weights.min() - 1, weights.max() + 1, 200)
    axes.plot(x, stats.norm.pdf(x, weights.mean(), weights.std()))
    axes.axvline(label)
    plt.savefig(out / "fit.png")
    _, grid = plt.subplots(len(traces), 2, squeeze=False, figsize=(8, 1.5 * len(traces)))
    for row, (n, trace) in zip(grid, traces.items(), strict=True):
        for axes, name in zip(row, ("mean", "sd"), strict=True):
            axes.hist(trace.posterior[name].values.ravel(), bins=50, histtype="step")
            axes.set_title(f"{name}, n = {n}")
    plt.savefig(out / "subsets.png")
    plt.close("all")


def main():
    """Fit, summarise and draw every flavour."""
    plt.switch_backend("agg")
    products = yaml.safe_load(Path("config.yaml").read_bytes())["products"]
    labels = {entry["aliases"][0]: float(entry["label_weight"]) for entry in products.values()}
    compiled = compile_model()
    for taste, boxes in pd.read_csv("data/raw/boxes.csv").groupby("taste"):
        weights, out = boxes["net_weight"].to_numpy(), Path(f"results/{taste}")
        out.mkdir(parents=True)
        traces = {
            n: nutpie.sample(
                compiled.with_data(weights=weights[:n].copy(), label=np.array(labels[taste])),
                chains=4,
                draws=4000,
                seed=1,
                progress_bar=False,
            )
            for n in [*(size for size in SIZES if size < len(weights)), len(weights)]
        }
        summaries = {n: az.summary(t, ["mean", "sd"], hdi_prob=0.9) for n, t in traces.items()}
        pd.concat(summaries).to_csv(out / "summary.csv")
        draw(out, weights, labels[taste], traces)


if __name__ == "__main__":
    main()
