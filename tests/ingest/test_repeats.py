"""Copies are never counted twice, and equal readings are no copies."""

import numpy as np
import pytest

from chocobayes.errors import InputError


def rows(count, decimals, dated, seed=0):
    weights = np.random.default_rng(seed).normal(29.3, 0.5, count).round(decimals)
    days = np.datetime64("2026-01-01") + (np.arange(count) // 3).astype("m8[D]")
    return [f"{day if dated else ''},{weight}" for day, weight in zip(days, weights, strict=True)]


def files(*parts):
    return {f"f{i}.csv": "\n".join(["date,net_weight", *part]) for i, part in enumerate(parts)}


EXPORTS = {
    "copy": lambda all_rows: all_rows[:40],
    "longer": lambda all_rows: all_rows,
    "overlapping": lambda all_rows: all_rows[20:],
    "newest first": lambda all_rows: all_rows[40:] + all_rows[:40],
}


@pytest.mark.parametrize("export", EXPORTS.values(), ids=EXPORTS)
@pytest.mark.parametrize("decimals", [0, 1, 3])
@pytest.mark.parametrize("dated", [False, True])
def test_repeated_rows_are_refused(refusal, export, decimals, dated):
    packs = rows(60, decimals, dated)
    assert "repeat f0.csv" in refusal(files(packs[:40], export(packs)))


@pytest.mark.parametrize(("decimals", "dated"), [(1, True), (3, False), (3, True)])
def test_a_corrected_and_sorted_export(refusal, decimals, dated):
    packs = rows(60, decimals, dated)
    export = sorted([",28.1", *packs[1:]], key=lambda row: row.split(",")[1])
    assert "counted twice" in refusal(files(packs[:40], export))


def test_short_files(refusal, read):
    old = "net_weight / 29.3 / 29.2 / 29.5"
    assert "b.csv, line 2" in refusal({"a.csv": old, "b.csv": old + " / 29.1 / 29.4"})
    copies = {"a.csv": "net_weight / 29 / 29", "b.csv": "Net weight;note / 29;x / 29;y"}
    assert "counted twice" in refusal(copies)
    assert len(read(copies, "distinct_files: [b.csv]").packs) == 4


@pytest.mark.parametrize(
    "pair",
    [
        ("net_weight / 29 / 29", "net_weight / 29 / 29 / 30"),
        ("net_weight / 29 / 30 / 29", "net_weight / 30 / 29 / 29"),
        ("id,net_weight / 1,29 / 2,29", "id,net_weight / 3,29 / 4,29"),
        ("date,net_weight / 2026-01-01,29", "date,net_weight / 2026-01-02,29"),
        ("date,net_weight / 2026-01-01,29 / 2026-01-01,29", "date,net_weight / 2026-01-01,29"),
        ("product,net_weight / a,29.3", "product,net_weight / b,29.3"),
    ],
)
def test_equal_readings_are_ordinary(read, pair):
    assert len(read({"a.csv": pair[0], "b.csv": pair[1]}).packs) == sum(
        f.count(" / ") for f in pair
    )


@pytest.mark.parametrize("decimals", [0, 1, 3])
@pytest.mark.parametrize("dated", [False, True])
def test_independent_files_are_rarely_suspected(read, decimals, dated):
    suspected = 0
    for trial in range(40):
        try:
            read(files(*(rows(n, decimals, dated, [trial, n]) for n in (8, 15, 30, 200))))
        except InputError:
            suspected += 1
    assert suspected <= 2
