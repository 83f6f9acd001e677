"""Draws as a netCDF file that ArviZ opens."""

import io

import h5netcdf
import numpy as np

from chocobayes.inference.sampler import Chains


def netcdf(chains: Chains) -> bytes:
    """A chain is an ensemble, and holds its walkers' series one after another."""
    buffer = io.BytesIO()
    ensembles, walkers, steps = next(iter(chains.draws.values())).shape
    with h5netcdf.File(buffer, "w") as file:
        group = file.create_group("posterior")
        group.dimensions = sizes = {"chain": ensembles, "draw": walkers * steps}
        for name, size in sizes.items():
            group.create_variable(name, (name,), data=np.arange(size, dtype="i4"))
        for name, draws in chains.draws.items():
            group.create_variable(name, tuple(sizes), data=draws.reshape(ensembles, -1))
        group.attrs.update(
            inference_library="emcee",
            model=chains.model,
            packs=chains.packs,
            walkers=walkers,
            converged=int(chains.converged),
        )
    return buffer.getvalue()
