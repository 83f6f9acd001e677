"""Draws as a netCDF file that ArviZ opens."""

import io

import h5netcdf
import numpy as np

from chocobayes.inference.fits import Posterior


def netcdf(posterior: Posterior) -> bytes:
    """A chain is an ensemble, and holds its walkers' series one after another."""
    buffer = io.BytesIO()
    ensembles, walkers, steps = posterior.chains.draws["mean"].shape
    with h5netcdf.File(buffer, "w") as file:
        group = file.create_group("posterior")
        group.dimensions = sizes = {"chain": ensembles, "draw": walkers * steps}
        for name, size in sizes.items():
            group.create_variable(name, (name,), data=np.arange(size, dtype="i4"))
        for name, draws in posterior.chains.draws.items():
            group.create_variable(name, tuple(sizes), data=draws.reshape(ensembles, -1))
        group.attrs.update(
            inference_library="emcee",
            model=posterior.fit.model,
            packs=posterior.fit.n,
            walkers=walkers,
            converged=int(posterior.fit.converged),
        )
    return buffer.getvalue()
