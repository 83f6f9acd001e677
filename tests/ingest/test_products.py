"""How packs are sorted into products, by their names and labels."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chocobayes.ingest.scale import scale_step
from chocobayes.text import fold, slug


def sizes(result):
    return {product.name: (product.label, len(product.weights)) for product in result.products}


def test_names_match_whatever_their_case_spacing_form_or_alias(read):
    cells = ["Crème Noir", "cre\u0300me  noir.", "ＣＲÈＭＥNOIR", "0.0", "ﾋﾟｰﾅﾂ", "", "NA", "no"]
    config = (
        "default_product: PEANUT / products: /   no: / "
        "  peanut: {label_weight: 28, aliases: [0, ピーナツ]}"
    )
    result = read("product,net_weight\n" + "".join(f"{cell},29.3\n" for cell in cells), config)
    assert sizes(result) == {
        "Crème Noir": (None, 3),
        "peanut": (28, 3),
        "NA": (None, 1),
        "no": (None, 1),
    }


def test_two_labels_make_two_products(read):
    content = "product,net_weight,label_weight / a,18.2,18 / a,20.3, / b,30.1,30 / b,30.2,"
    result = read(content, "products: {a: {label_weight: 20}, b: }")
    assert sizes(result) == {"a (18 g)": (18, 1), "a (20 g)": (20, 1), "b": (30, 2)}


def test_other_columns_are_carried_along(read):
    packs = read(
        {"a.csv": "net_weight,Shop,line / 29.3,007,A", "b.csv": "shop,net_weight / x,29.9"}
    ).packs
    assert packs[["Shop", "line", "line (yours)"]].values.tolist() == [
        ["007", 2, "A"],
        ["x", 2, ""],
    ]


@given(st.text(min_size=1), st.text(min_size=1))
def test_slugs_are_safe_and_distinct(first, second):
    assert set(slug(first)) <= set("abcdefghijklmnopqrstuvwxyz0123456789-_")
    assert len(slug(first)) <= 60
    assert slug(first) != slug(second) or fold(first) == fold(second)


@pytest.mark.parametrize(
    ("readings", "step"),
    [
        ([29] * 5, 1),
        ([30] * 5, 1),
        ([20, 30], 1),
        ([29, 29.3], 0.1),
        ([33.907 - 4.613, 29.71], 0.001),
        ([1e9 + 29.117, 1e9 + 29.71], 0.001),
        ([28.5, 29, 29.5, 30] * 3, 0.5),
        ([98, 100, 102] * 8, 2),
        ([*np.arange(28_700, 29_123) / 1000, 29.3552, 29.4104], 0.001),
        ([29] * 100 + [29.1], 0.1),
        ([28_000, 29_000, 29_000, 30_000], 1000),
    ],
)
def test_scale_step(readings, step):
    assert scale_step(np.array(readings, float)) == pytest.approx(step)


def test_each_file_may_have_its_own_scale(read):
    files = {
        "a.csv": "net_weight / 29.31 / 29.47",
        "b.csv": "net_weight / 29 / 30 / 29",
        "c.csv": "net_weight / 29.5",
    }
    assert read(files).products[0].steps.tolist() == [0.01, 0.01, 1, 1, 1, 0.01]
    assert set(read(files, "scale_step: 2").products[0].steps) == {2}


def test_a_typed_tare_does_not_make_a_coarse_scale_fine(read):
    assert set(read("weight,tare / 34,4.8 / 35,4.8").products[0].steps) == {1}
