"""Write posterior draws, and the data that go with them, as a netCDF file that ArviZ opens."""

import io
from collections.abc import Mapping

import h5netcdf
import numpy as np

from chocobayes.arrays import Array

# Each variable of a group has the names of its dimensions and its values, as in xarray.
Group = Mapping[str, tuple[tuple[str, ...], Array]]


def netcdf_bytes(groups: Mapping[str, Group], **attributes: str | float) -> bytes:
    """Return a file with these groups, such as `posterior` and `observed_data`.

    Each dimension is numbered from 0, unless the group has a variable of the same name. The
    attributes are attached to every group.
    """
    buffer = io.BytesIO()
    with h5netcdf.File(buffer, "w") as file:
        for name, variables in groups.items():
            group = file.create_group(name)
            _write_variables(group, variables)
            group.attrs.update(attributes)
    return buffer.getvalue()


def _write_variables(group: h5netcdf.Group, variables: Group) -> None:
    sizes: dict[str, int] = {}
    for dimensions, values in variables.values():
        sizes.update(zip(dimensions, values.shape, strict=True))
    group.dimensions = sizes
    numbering = {name: ((name,), np.arange(size, dtype="i4")) for name, size in sizes.items()}
    for name, (dimensions, values) in {**numbering, **variables}.items():
        if values.dtype.kind == "M":  # netCDF has no type for dates; this is the CF convention
            seconds = (values - np.datetime64("1970-01-01")) / np.timedelta64(1, "s")
            variable = group.create_variable(name, dimensions, data=seconds)
            variable.attrs["units"] = "seconds since 1970-01-01"
        else:
            group.create_variable(name, dimensions, data=values)
