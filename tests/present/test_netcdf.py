"""Files of draws, read back by the library that ArviZ reads them with."""

import io

import h5netcdf
import numpy as np

from chocobayes.present.netcdf import netcdf_bytes


def test_groups_keep_their_values_dimensions_and_dates():
    level = np.arange(12.0).reshape(1, 4, 3)
    dates = np.array(["1970-01-02", "NaT", "1970-01-01T00:01"], "M8[us]")
    groups = {
        "posterior": {"level": (("chain", "draw", "lot"), level), "lot": (("lot",), level[0, 1])},
        "observed_data": {"date": (("pack",), dates)},
    }
    with h5netcdf.File(io.BytesIO(netcdf_bytes(groups, packs=3))) as file:
        posterior, date = file["posterior"], file["observed_data"]["date"]
        assert posterior["level"].dimensions == ("chain", "draw", "lot")
        np.testing.assert_array_equal(posterior["level"], level)
        assert list(posterior["draw"]) == [0, 1, 2, 3] and list(posterior["lot"]) == [3, 4, 5]
        np.testing.assert_array_equal(date, [86_400, np.nan, 60])
        assert date.attrs["units"] == "seconds since 1970-01-01" and posterior.attrs["packs"] == 3
