"""The cells of the tables, and their CSV files."""

import csv
import io

import numpy as np
import pandas as pd
from hypothesis import given
from hypothesis import strategies as st
from support import analysis_of, table_of

from chocobayes.present.csv_files import csv_bytes


def test_tables_claim_no_certainty_either():
    weights = np.random.default_rng(0).normal(0, 0.01, 500)
    summary = table_of("summary", analysis_of(weights + 35), analysis_of(weights + 20))
    assert summary[["p_mean_below_label", "short_share"]].map(lambda p: 0 < p < 1).all(axis=None)


@given(st.lists(st.text(st.characters(exclude_categories=["Cs"])), min_size=1, max_size=5))
def test_csv_keeps_text_and_defuses_formulas(texts):
    content = b"".join(
        csv_bytes(pd.DataFrame({"=name": pd.Series(texts, dtype=object), "x": -1.5}))
    )
    assert content.startswith(b"\xef\xbb\xbf'=name,x")
    _, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""))
    for text, (cell, number) in zip(texts, rows, strict=True):
        assert cell in (text, f"'{text}") and number == "-1.5"
        assert not cell.startswith(("=", "@"))


def test_csv_spells_truth_values_as_documented():
    table = pd.DataFrame({"unusual": [True, False], "converged": [True, False]}, dtype=object)
    assert b"".join(csv_bytes(table)).split()[1:] == [b"true,True", b"false,False"]
