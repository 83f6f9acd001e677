"""Everyday headers are understood, and never at the cost of a file that needed none of them."""

import numpy as np
import pytest

from chocobayes.ingest.cells.header_words import EVERYDAY
from chocobayes.ingest.cells.headings import heading

ROWS = " / 13.04.2026;milk;34,1;4,8;28;17;A / 14.04.2026;milk;33,9;4,7;28;16;B"


@pytest.mark.parametrize(
    "header",
    [
        "Date;Item;Mass (g);Tare mass;Label;Number;Batch",
        "測定日;商品名;総重量g;風袋;内容量;粒数;ロット",
        "Datum;Sorte;Brutto;Tara;Nenngewicht;Stückzahl;Charge",
        "Date;Produit;Poids brut en g;Tare;Poids nominal;Pièces;N° de lot",
        "Fecha;Artículo;Peso;Tara;Etiqueta;Piezas;Lote",
        "FECHA;ARTICULO;PESO BRUTO;TARA;PESO NOMINAL;PIEZAS;CADUCIDAD",
    ],
)
def test_five_languages(read, header):
    [milk] = read(header + ROWS).products
    assert (milk.name, milk.label, milk.weights.tolist()) == ("milk", 28, [29.3, 29.2])
    assert (milk.pieces.tolist(), milk.lots.names) == ([17, 16], ["A", "B"])
    assert str(milk.dates[0]).startswith("2026-04-13")


def test_every_word_is_known_as_a_header():
    for meaning, languages in EVERYDAY.items():
        assert languages.count("|") == 4
        assert [
            w for w in languages.replace("|", "").split() if not heading(w).means(meaning)
        ] == []


BESIDE_A_WEIGHT = {
    "item": ["1 2 3 4", "box1 box2 box3 box4", "A B C D"],
    "label": ["1 2 3 4", "a b a b", "0 1 1 0", "4711 4711 4712 4712", "31 17 25 40", "1a 1b 2a 2b"],
    "number": ["1 2 3 4", "3 1 4 2", "1 2 1 2", "x-1 x-2 x-3 x-4"],
    "volume": ["22 23 22 21"],
    "mass": ["3 4 3 3"],
    "netto": ["28 28 28 28"],
    "day": ["1 1 2 2", "Mon Tue Mon Tue"],
    "time": ["25000 26000 27000 21000", "12.5 9.1 8.8 7.2"],
    "unit": ["S M L L", "pcs pcs pcs pcs"],
    "weight L": ["1 2 3 5"],
    "weight after a week": ["29.2 29.1 29.5 29.0"],
    "weight 2": ["29.3 29.2 29.6 29.1"],
}


@pytest.mark.parametrize("weight", ["weight", "net_weight"])
@pytest.mark.parametrize(
    ("header", "cells"), [(h, c) for h, columns in BESIDE_A_WEIGHT.items() for c in columns]
)
def test_a_column_that_only_sounds_like_ours_is_not_used(intake, weight, header, cells):
    weights = [29.3, 29.2, 29.6, 29.1]
    rows = "".join(f" / {cell},{w}" for cell, w in zip(cells.split(), weights, strict=True))
    measurements, overview = intake(f"{header},{weight}{rows}")
    [product] = measurements.products
    assert (product.name, product.label, product.weights.tolist()) == ("unnamed", None, weights)
    assert np.isnan(product.pieces).all() and np.isnat(product.dates).all()
    assert overview.readings[0].unused == [header]
    assert measurements.packs[header].tolist() == cells.split()


def test_a_brand_gives_way_to_a_product_column_and_to_the_config(read):
    def names(content, config=""):
        return [product.name for product in read(content, config).products]

    brands = "brand,weight / Alto,29.3 / Brio,29.2"
    assert names(brands) == ["Alto", "Brio"]
    assert names(brands, "default_product: bar") == ["bar"]
    assert names(brands, "compare_by: brand") == ["unnamed"]
    assert names(brands, "default_product: bar / products: {alto: }") == ["alto", "Brio"]
    assert names("brand,flavour,weight / Alto,milk,29.3") == ["milk"]
    assert names("item,brand,weight / 1,Alto,29.3 / 2,Brio,29.2") == ["Alto", "Brio"]


def test_a_title_in_an_everyday_word_is_no_header(read):
    packs = read("Volume,Year / 3,2026 /  / id,net_weight / 1,29.3").packs
    assert packs["net_weight"].tolist() == [29.3]


def test_the_net_weight_printed_on_the_pack_is_its_label(read):
    [product] = read("Poids net;Poids mesuré / 100;101,2 / 100;100,4 / 100;102").products
    assert (product.label, product.weights.tolist()) == (100, [101.2, 100.4, 102])


def test_pieces_that_happen_to_count_up_are_pieces_unless_the_last_file_counted_rows(read):
    later = "number,weight / 16,29.3 / 17,29.5 / 18,29.8"
    assert read(later).products[0].pieces.tolist() == [16, 17, 18]
    files = {"a.csv": "number,weight / 1,29.0 / 2,29.1", "b.csv": later}
    assert np.isnan(read(files).products[0].pieces).all()


def pooled(header, light=30, heavy=100):
    return f"{header},weight" + "".join(
        f" / a,{light + i / 10} / b,{heavy + i / 10}" for i in range(4)
    )


@pytest.mark.parametrize("header", ["kind", "SKU", "Product line"])
@pytest.mark.parametrize("heavy", [35, 100, 300])
def test_an_unused_column_that_splits_the_weights(refusal, header, heavy):
    [message] = refusal(pooled(header, heavy=heavy)).splitlines()
    assert f"line 1: the column '{header}' seems to tell products apart" in message


@pytest.mark.parametrize("header", ["lot", "Shop", "Filler head no.", "year", "price", "店舗"])
def test_lots_shops_and_heads_are_not_products(read, header):
    assert len(read(pooled(header, heavy=40)).products) == 1


def test_small_gaps_remarks_and_columns_made_from_the_weight_split_nothing(read):
    assert len(read(pooled("kind", heavy=31)).products) == 1
    remarks = "note,weight" + " / ok,29.3 / ok,29.5" * 12 + " / double,58.1 / double,58.6"
    assert len(read(remarks).products) == 1
    loose = np.random.default_rng(0).integers(14, 26, 200)
    assert len(read("off,weight" + "".join(f" / {w - 20},{w}" for w in loose)).products) == 1


def test_a_second_column_may_finish_the_name(read, refusal):
    content = pooled("product,size").replace("/ ", "/ milk,")
    assert "'columns: {product: [product, size]}'" in refusal(content)
    products = read(content, "columns: {product: [product, size]}").products
    assert [product.name for product in products] == ["milk a", "milk b"]


def test_the_record_of_how_a_file_was_read(intake):
    content = "Boxes / Brand,Weight (oz),Shop,Prize,Note / Alto,1.03,north,no,x / ,1.05,east,yes,y"
    [reading] = intake(content, "compare_by: shop / rates: {r: {column: prize}}")[1].readings
    assert reading == (
        *("a.csv", ("a.csv", "", "data/raw"), 2, 2),
        [
            ("Brand", "product", [], ["a blank cell takes the value above it"]),
            ("Weight (oz)", "net_weight", ["oz"], []),
            ("Shop", "compare_by", [], []),
            ("Prize", "rate", [], []),
        ],
        ["Note"],
    )


@pytest.mark.parametrize("header", ["name", "store brand"])
def test_a_few_packs_of_quite_another_size_are_another_product(refusal, header):
    rows = [f"a,{30 + i % 5 / 10}" for i in range(40)] + ["b,100.2", "b,101", "b,100.5"]
    assert "seems to tell products apart" in refusal("\n".join([f"{header},weight", *rows]))
