"""What the jobs hand each other comes back as it was, and can hold nothing but data."""

import io
import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays
from support import analysis_of

from chocobayes.config.keys import Config
from chocobayes.inference.interval import Interval
from chocobayes.pipeline import store

DTYPES = st.sampled_from(["f8", "f4", "i8", "i1", "?", "M8[us]", "M8[D]", "U3"])
SHAPES = arrays.array_shapes(min_dims=0, min_side=0, max_side=3)
LEAVES = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(),
    st.text(max_size=4),
    arrays.arrays(DTYPES, SHAPES),
    DTYPES.flatmap(lambda dtype: arrays.arrays(dtype, 1)).map(lambda array: array[0]),
)
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.one_of(
        st.lists(inner, max_size=3),
        st.tuples(inner, inner),
        st.dictionaries(st.sampled_from(["record", "array", 1, ""]), inner),
        st.builds(Interval, inner, inner, inner),
    ),
    max_leaves=8,
)


@settings(max_examples=60)
@given(VALUES)
def test_a_value_comes_back_as_it_was_stored(value):
    content = store.encode(value)
    with np.printoptions(floatmode="unique"):
        assert repr(store.decode(content)) == repr(value)


def test_records_frames_and_configs_come_back():
    frame = pd.DataFrame(
        {
            "product": pd.Categorical.from_codes([1, 0], pd.Index(["b", "a"], dtype=object)),
            "note": pd.Series(["=1", None], dtype=object),
            "shop": ["x", None],
            "count": pd.array([1, None], "Int64"),
            "date": np.array(["2026-01-01", "NaT"], "M8[us]"),
        }
    )
    config = Config(products={"cola": {"label_weight": "330 ml"}}, precision="0.1")
    content = store.encode([frame, pd.DataFrame(), config, analysis_of([29.1, 29.4, 29.2])])
    found = store.decode(content)
    pd.testing.assert_frame_equal(found[0], frame)
    assert found[1].empty and found[2] == config and store.encode(found) == content


@pytest.mark.parametrize(
    "name",
    [
        ("subprocess", "Popen"),
        ("chocobayes.ingest.listing", "Path"),
        ("chocobayes.ingest.listing", "checksum"),
        ("chocobayes.pipeline.project", "Drawing"),
    ],
)
def test_a_file_can_name_only_our_own_records(name):
    outline = json.dumps({"record": [*name, {"dict": []}]}).encode()
    np.savez(file := io.BytesIO(), outline=np.frombuffer(outline, np.uint8))
    with pytest.raises(TypeError, match="not one of the records"):
        store.decode(file.getvalue())


@pytest.mark.parametrize("value", [np.array([{}]), Path("a"), len, Interval])
def test_nothing_but_data_is_stored(value):
    with pytest.raises((TypeError, ValueError)):
        store.encode(value)
