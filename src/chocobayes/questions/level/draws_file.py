"""Build answer.nc: the posterior, the level's path, the packs, and replicates of them for ArviZ."""

import numpy as np
from scipy.special import ndtr

from chocobayes.arrays import Array, Floats, evenly_spaced
from chocobayes.ingest.product import Product
from chocobayes.models.level import Level
from chocobayes.models.predictive import Predictive
from chocobayes.present.netcdf import Group, netcdf_bytes

# These bound the file's size. Beyond MOST_PACKS, the packs that are saved are evenly spaced.
MOST_PACKS, REPLICATES = 2000, 100
GRID = np.linspace(-10, 10, 201)  # in sds: where a skewed shape's distribution is evaluated


def draws_file(product: Product, level: Level, predictive: Predictive, seed: int) -> bytes:
    """Return the file's bytes. The draws are independent, so they stand as one chain."""
    packs, paths = evenly_spaced(np.flatnonzero(level.usual), MOST_PACKS), level.path.draws
    posterior = {
        name: (("chain", "draw"), draws[None, : len(paths)]) for name, draws in level.draws.items()
    }
    numbers: Group = {"pack": (("pack",), packs + 1)}
    replicates = _replicates(product, level, predictive, packs, np.random.default_rng(seed))
    groups: dict[str, Group] = {
        "posterior": posterior
        | {"level": (("chain", "draw", "occasion"), paths[None].astype("f4"))},
        "observed_data": {**numbers, "weight": (("pack",), product.weights[packs])},
        "posterior_predictive": {
            **numbers,
            "weight": (("chain", "draw", "pack"), replicates[None].astype("f4")),
        },
        "constant_data": {
            "first_pack": (("occasion",), level.path.first_pack + 1),
            "date": (("occasion",), level.path.dates),
        },
    }
    return netcdf_bytes(
        groups, inference_library="chocobayes", model="level", packs=len(product.weights)
    )


def _replicates(
    product: Product, level: Level, predictive: Predictive, packs: Array, rng: np.random.Generator
) -> Floats:
    """Draw these packs again, on the same occasions but from new lots.

    They are not rounded to the scale's step: ArviZ cannot plot a replicate whose packs are equal.
    """
    path, occasions = level.path, level.occasion_of_pack[packs]
    draws = {name: values[:REPLICATES, None] for name, values in level.draws.items()}
    lots = np.unique(product.lots.codes[packs], return_inverse=True)[1]
    scatter = draws["lot_sd"] * rng.normal(size=(REPLICATES, lots.max() + 1))[:, lots]
    scatter += draws["pack_sd"] * rng.normal(size=scatter.shape)
    if predictive.model != "normal":
        # Each normal score becomes the same quantile of the shape, with the level held still.
        own = {k: v for k, v in predictive.draws.items() if k not in ("shift", "widening")}
        shape = Predictive(predictive.model, own)
        centre, sd = (np.median(shape.draws[name]) for name in ("mean", "sd"))
        shares = shape.thinned(REPLICATES).cdf(centre + sd * GRID)
        scatter = sd * np.interp(ndtr(scatter / draws["sd"]), shares, GRID)
    excursions = (path.with_excursions[0] - path.level[0])[occasions]
    return np.maximum(path.draws[:REPLICATES, occasions] + excursions + scatter, 0)
