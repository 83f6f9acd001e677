"""A DataFrame, a file or a folder, from any working folder."""

import unicodedata

import numpy as np
import pandas as pd
import pytest
from support import write

from chocobayes.config.keys import Config
from chocobayes.errors import InputError
from chocobayes.ingest.loading import load_data

FRAME = pd.DataFrame(
    {
        "Date": pd.to_datetime(["2026-01-06", "2026-01-05", None, "2026-01-07"]),
        "Item": pd.Categorical(["milk", "milk", "dark", "dark"]),
        "Weight": np.array([29.3, 29.125, 31, np.nan], "float32"),
        "pieces": pd.array([17, None, 16, 16]),
        "prize": [True, False, False, True],
    }
)
CONFIG = Config(rates={"r": {"column": "prize"}})


def test_every_source_gives_the_same(tmp_path):
    (raw := tmp_path / "data/raw").mkdir(parents=True)
    FRAME.to_csv(raw / "a.csv", index=False)
    expected = load_data(FRAME, CONFIG)[0].packs.drop(columns="file")
    assert expected["net_weight"].tolist() == [29.125, 29.3, 31]
    for source in (FRAME.set_index("Item"), raw / "a.csv", str(raw), tmp_path):
        measurements, overview = load_data(source, CONFIG)
        pd.testing.assert_frame_equal(measurements.packs.drop(columns="file"), expected)
        assert [skip.line for skip in measurements.skipped] == [5]
        assert overview.outcomes["r"].tolist() == [False, True, False]


def test_a_frame_meets_the_same_checks(tmp_path):
    for data, message in [
        (pd.DataFrame({"weight": [29.3, 292, 29.1]}), "DataFrame, line 3: 292 g is not plausible"),
        (pd.DataFrame({"weight": [29.3, [1]]}), r"line 3: weight: '\[1\]' is not a finite"),
        (pd.DataFrame({"a": [29.3, 29.1], "b": [31.0, 31.2]}), "wide"),
        (pd.DataFrame(), "holds no weights"),
        (tmp_path / "gone.csv", "no such file"),
        (write(tmp_path, "a.pdf", "x"), "not a .csv"),
        (FRAME.drop(columns="prize"), "config: rates.r: no file has a column 'prize'"),
    ]:
        with pytest.raises(InputError, match=message):
            load_data(data, CONFIG)


@pytest.mark.parametrize(("on_disk", "typed"), [("NFC", "NFD"), ("NFD", "NFC")])
def test_file_names_match_in_any_unicode_form(read, on_disk, typed):
    name = "crème ピーナツ.csv"
    files = dict.fromkeys(["a.csv", unicodedata.normalize(on_disk, name)], "weight / 29.3")
    config = f"distinct_files: [{unicodedata.normalize(typed, name)}]"
    assert read(files, config).packs["file"].tolist() == ["a.csv", name]
