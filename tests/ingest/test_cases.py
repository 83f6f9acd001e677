"""Small projects with invented values, each of a kind that is easily misread."""

import re
from pathlib import Path

import numpy as np
import pytest
import yaml

from chocobayes.errors import InputError
from chocobayes.ingest.listing import list_inputs
from chocobayes.ingest.loading import load_project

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
    message, (packs, weighed_thrice) = cures("numbered-columns")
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
