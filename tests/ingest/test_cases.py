"""Small projects with invented values, each of a kind that is easily misread."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import yaml
from scipy import stats

from chocobayes.errors import InputError
from chocobayes.ingest.listing import list_inputs
from chocobayes.ingest.loading import load_project
from chocobayes.report import files

CASES = Path(__file__).with_name("cases")


def load(case, cure=""):
    return load_project(list_inputs(yaml.safe_load(cure), CASES / case), CASES / case)


def products(case, cure=""):
    """Each one's label, packs and mean."""
    found = load(case, cure)[0].products
    return {p.name: (p.label, len(p.weights), round(p.weights.mean(), 2)) for p in found}


def cures(case):
    """The one message, and the lines that it offers for the config."""
    with pytest.raises(InputError) as caught:
        load(case)
    [problem] = caught.value.problems
    assert "plausible:" not in problem.cause
    return problem.cause, re.findall(r"'(\w+: [^']+)'", problem.cause)


READ = {
    "brand-column": {"Alto": (30, 3, 30.3), "Brio": (100, 3, 101.3), "Cava": (45, 3, 45.7)},
    "subtotals": {"bar": (100, 6, 101.95)},
    "named-total": {"Creamy Total": (None, 3, 171.2), "Creamy Light": (None, 2, 151.15)},
    "named-once": {"milk": (45, 3, 46.1), "dark": (40, 3, 40.9)},
    "litres": {"unnamed": (None, 4, 1002)},
    "half-pieces": {"bar": (20, 4, 20.6)},
    "japanese-headers": {"ピーナツ": (28, 3, 29.33)},
    "tabs-in-txt": {"bar": (28, 3, 28.9)},
    "named-max-and-min": {"bar": (28, 5, 28.42)},
    "sheet-a-product": {"salted": (50, 8, 51.4), "plain": (50, 8, 48.39)},
    "balance-signed": {"bag": (25, 10, 25.3)},
    "space-separated": {"bag": (100, 12, 101.04)},
}


@pytest.mark.parametrize("case", READ)
def test_read_with_no_more_config(case):
    assert products(case) == READ[case]


def test_what_else_those_hold():
    assert [skip.line for skip in load("subtotals")[0].skipped] == [5, 9, 10]
    assert load("litres")[0].products[0].unit.base == "ml"
    assert load("half-pieces")[0].products[0].pieces.tolist() == [23, 23.5, 24, 22]
    [peanut] = load("japanese-headers")[0].products
    assert (peanut.lots.codes.tolist(), peanut.pieces.tolist()) == ([0, 0, 1], [17, 18, 16])


@pytest.mark.parametrize(
    ("case", "label", "mean"),
    [("dual-label", "12 oz", 12.165), ("pounds-and-ounces", "28 oz", 28.383)],
)
def test_read_in_ounces(case, label, mean):
    [product] = load(case)[0].products
    assert (product.label_text, product.unit.symbol) == (label, "oz")
    assert product.weights.mean() / 28.349523125 == pytest.approx(mean, abs=1e-3)


def t_interval(product):
    """For the mean, at 90%, on the lots' means."""
    means = pd.Series(product.weights).groupby(product.lots.codes).mean()
    return stats.t.interval(0.9, len(means) - 1, means.mean(), means.sem())


def test_subgroups_that_restart_each_day_are_new_lots():
    measurements, overview = load("subgroup-restarts-daily")
    [bag] = measurements.products
    assert (len(bag.lots.names), bag.lots_in_order) == (32, True)
    assert bag.lots.names[3:5] == ["2026-03-02 #4", "2026-03-03 #1"]
    assert "start again from 1" in files.remarks(overview)[0]


def test_a_lot_in_each_column():
    assert "use wide.lots" in files.notices(load("column-a-lot")[1])[0]
    columns = ", ".join(f"t{i}" for i in range(1, 9))
    measurements, overview = load("column-a-lot", f"wide: {{packs: [], lots: [{columns}]}}")
    assert t_interval(measurements.products[0]) == pytest.approx((199.8, 202.6), abs=0.06)
    assert files.notices(overview) == []


@pytest.mark.parametrize(
    ("case", "cause"),
    [
        ("tally", "looks like a tally"),
        ("other-sheet-same-headers", "'Length' about 17.05 g and 'Weight' about 20.4 g"),
        (
            "half-swapped-dates",
            "some dates are text, such as '14/03/2026', and the rest look swapped",
        ),
        ("lot-scientific", "a spreadsheet has rounded the lot codes to 2.60301E+11"),
        (
            "misspelt-column",
            "no file has a column 'Knd'; they have weight, Kind. Did you mean 'Kind'",
        ),
        ("txt-other-header", "no weight column among the headers found: 'no', 'fill'"),
        ("weighed-liquid", "give its density"),
        ("suggests-wrong-column", "If 'Biscuit mass (g)' holds the weights"),
        ("side-by-side", "Put one table under the other"),
        ("colour-counts", "they may be counts. What is needed is each pack's weight"),
        ("deviations-from-label", "differences from the label"),
        ("stacked-blocks", "'plain' looks like a product's name among the dates"),
        ("balance-headerless", "no header row. Add one"),
        ("utf16-bom", "'encoding: utf-16'"),
    ],
)
def test_refused_with_the_cause(case, cause):
    assert cause in cures(case)[0]


def test_time_column():
    [bar] = load("time-column")[0].products
    assert bar.weights[:12].mean() == pytest.approx(103.5, abs=0.05)
    assert bar.weights[12:].mean() == pytest.approx(97.7, abs=0.05)


def test_form_timestamps():
    [bar] = load("form-timestamps")[0].products
    assert bar.weights.tolist() == [29.1, 29.3, 29.5]
    assert bar.dates.astype("M8[m]").astype(str).tolist() == [
        "2026-04-03T09:01",
        "2026-04-03T14:15",
        "2026-04-04T00:10",
    ]


def test_serial_number():
    measurements, overview = load("serial-number")
    assert all(np.isnan(product.pieces).all() for product in measurements.products)
    assert "ball_number" not in overview.unknown
    assert [reading.unused for reading in overview.readings] == [["Number"], ["Number"]]


def test_numbered_columns():
    message, (packs, _, weighed_thrice) = cures("numbered-columns")
    assert "3 packs a row, or one pack weighed 3 times?" in message
    assert products("numbered-columns", packs) == {"bar": (100, 12, 99.87)}
    assert load("numbered-columns", packs)[0].products[0].lots.names == list("ABCD")
    assert products("numbered-columns", weighed_thrice) == {"bar": (100, 4, 101.85)}


def test_column_a_product():
    _, (wide, *_) = cures("column-a-product")
    assert products("column-a-product", wide) == {
        "milk": (None, 4, 46.05),
        "dark": (None, 3, 40.93),
    }
    assert load("column-a-product", wide)[0].skipped == []


def test_unknown_product_column():
    message, (if_it_does, if_not) = cures("unknown-product-column")
    assert "'kind' seems to tell products apart" in message
    assert products("unknown-product-column", if_it_does).keys() == {"milk", "dark"}
    assert products("unknown-product-column", if_not).keys() == {"unnamed"}


def test_one_tare():
    _, [tare] = cures("one-tare")
    assert products("one-tare", tare) == {"bar": (28, 4, 29.45)}


def test_ounces_with_no_unit():
    message, [unit] = cures("ounces-no-unit")
    assert "look like ounces" in message
    assert products("ounces-no-unit", unit) == {"bar": (340.2, 4, 340.9)}


def test_label_in_ounces():
    assert "label looks like ounces" in cures("label-in-ounces")[0]
    [plain] = load("label-in-ounces", "unit: oz")[0].products
    assert (round(plain.label, 1), plain.label_text) == (47.9, "1.69 oz")
