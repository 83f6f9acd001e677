"""Volumes, ounces, labels with a unit, and one tare."""

import pytest


@pytest.mark.parametrize(
    ("content", "symbol", "millilitres"),
    [
        ("volume / 331", "ml", 331),
        ("Volume (cl) / 33.1", "cl", 331),
        ("volume_l / 0.331", "l", 331),
        ("Netto in ml / 331", "ml", 331),
        ("net_weight / 331 mL", "ml", 331),
        ("net_weight,unit / 0.331,L", "l", 331),
        ("net_weight / (ml) / 331", "ml", 331),
        ("Net (fl. oz.) / 12", "fl oz", 354.882),
        ("net_weight / 12 fl oz", "fl oz", 354.882),
        ("net_weight / 12 imp fl oz", "imp fl oz", 340.957),
    ],
)
def test_volumes(read, content, symbol, millilitres):
    result = read(content)
    [product] = result.products
    assert (product.unit.symbol, product.unit.base) == (symbol, "ml")
    assert product.weights == pytest.approx([millilitres], abs=1e-3)
    assert result.packs["unit"].tolist() == ["ml"]


@pytest.mark.parametrize(
    ("content", "label", "expected"),
    [
        ("weight / 48.5", "1.69 oz", (47.9107, "1.69 oz", "oz")),
        ("weight (oz) / 12.04", "340.2", (340.2, "12 oz", "oz")),
        ("weight (kg) / 1.01", "1000", (1000, "1 kg", "kg")),
        ("volume (l) / 0.331", "330ml", (330, "330 ml", "ml")),
        ("volume / 331", "330", (330, "330 ml", "ml")),
        ("weight,label / 48.5,1.69 oz", "", (47.9107, "1.69 oz", "oz")),
        ('weight,label / "1,012.5","1,000"', "", (1000, "1000 g", "g")),
        ("weight,label_weight / 28.5,28 / 28.6,1 oz", "", (28, "28 g", "g")),
    ],
)
def test_a_label_and_the_unit_of_the_answers(read, content, label, expected):
    [product] = read(content, f"products: {{unnamed: {{label_weight: {label} }}}}").products
    assert (round(product.label, 4), product.label_text, product.unit.symbol) == expected


def test_two_labels_are_named_as_typed_and_are_of_one_family(read):
    products = read(
        "product,weight,label / a,1.72,1.69 / a,1.52,1.5 / b,1.1,1", "unit: oz"
    ).products
    assert [(p.name, p.family) for p in products] == [
        ("a (1.5 oz)", "a"),
        ("a (1.69 oz)", "a"),
        ("b", ""),
    ]


def test_the_configs_unit_gives_way_to_the_files(read):
    files = {"a.csv": "weight / 1 / 28.1 g", "b.csv": "weight (g) / 28.2"}
    assert read(files, "unit: ounces").products[0].weights.round(2).tolist() == [28.35, 28.1, 28.2]


LABELLED = "products: {unnamed: {label_weight: %s}}"


@pytest.mark.parametrize(
    ("files", "config", "cure"),
    [
        ("weight" + " / 12.04 / 11.98" * 15, LABELLED % 340, "'unit: oz'"),
        ("weight / 1.01 / 0.99", LABELLED % "1 kg", "'unit: kg'"),
        ("weight / 29300 / 29200", LABELLED % 28, "'unit: mg'"),
        ("volume / 1.01 / 0.99", LABELLED % "1 l", "'unit: l'"),
        ("weight / 48.5 / 48.1", LABELLED % 1.69, "The label looks like ounces"),
        ("weight / 341 / 12.04 / 340 / 339", "", "write oz after the number"),
        ({"a.csv": "weight / 341 / 340 / 339", "b.csv": "weight / 12.1 / 12"}, "", "like ounces"),
        ({f"{i}.csv": f"weight / 12.{i}" for i in range(4)}, LABELLED % 340, "/3.csv."),
        ("product,weight,label_weight" + "".join(f" / {p},1.8,51" for p in "abcd"), "", "3 to 5"),
        ("weight / 293 / 292", LABELLED % 28, "Check the label"),
        ("weight / 345 / 346", LABELLED % "330 ml", "this is a weight, but 'unnamed' is labelled"),
        ("weight / 331 ml / 345 g / 332 ml", "", "all as weights, or all as volumes"),
        ("weight,unit / 1.01,gal / 1.02,gal", "", "the unit 'gal' is not"),
        ('id,weight,label_weight / 1,"1,012","1,000"', "", "decimal_mark"),
    ],
)
def test_a_wrong_unit_gets_its_cure_and_never_a_wider_range(refusal, files, config, cure):
    message = refusal(files, config)
    assert cure in message
    assert "plausible:" not in message
    assert len(message.splitlines()) <= 1 + ("gal" in cure)


def test_many_rows_with_one_fault_get_one_message(refusal):
    [message] = refusal("weight / 29.3" + "".join(f" / -{i}" for i in range(1, 31))).splitlines()
    assert "line 3: weight: '-1' is not above zero" in message
    assert message.endswith("Likewise lines 4 to 32.")


def test_one_tare_stands_in_where_a_pack_has_none(read):
    files = {
        "a.csv": "product,gross,tare,net / milk,40,,  / milk,41,5, / milk,41.5,,36.1",
        "b.csv": "product,weight / milk,40.3 / dark,30.2",
    }
    dark, milk = read(files, "products: {milk: {tare: [4.8, 4.6, 5.0 g]}}").products
    assert milk.weights.tolist() == [35.2, 36, 36.1, 35.5]
    assert (milk.tared.tolist(), milk.empties) == ([True, False, False, True], (4.8, 4.6, 5))
    assert (dark.weights.tolist(), dark.empties) == ([30.2], ())


def test_a_tare_does_not_make_the_scale_finer_or_outweigh_the_pack(read, refusal):
    config = "products: {unnamed: {tare: 4.85}}"
    assert set(read("gross / 34 / 35", config).products[0].steps) == {1}
    assert "the tare (4.85 g) is not below" in refusal("gross / 34 / 3.5", config)


@pytest.mark.parametrize(
    ("content", "label"),
    [
        ("Volume (l),label / 1.01,1 / 0.99,1", "1 l"),
        ("weight (kg),label / 1.01,1 / 1.02,1", "1 kg"),
        ("weight (oz),label / 1.72,1.69 / 1.70,1.69", "1.69 oz"),
        ("weight (kg),label / 1.01,1000 / 1.02,1000", "1 kg"),
    ],
)
def test_a_bare_label_is_in_the_unit_that_its_numbers_show(read, content, label):
    assert [product.label_text for product in read(content).products] == [label]


def test_a_products_tare_needs_a_unit_beside_ounces(read, refusal):
    content, config = "weight (oz) / 1.75 / 1.8", "products: {unnamed: {tare: %s}}"
    assert "Write g or oz after each number" in refusal(content, config % "0.05")
    assert read(content, config % "0.05 oz").products[0].weights[0] == pytest.approx(48.194189)


@pytest.mark.parametrize(
    ("label", "expected"),
    [
        *((text, "12 oz") for text in ("12 oz (340 g)", "NET WT 12 OZ (340g)", "12oz/340g")),
        *((text, "340 g") for text in ("340 g (12 oz)", "340 g ℮", "340g e", "340 g (4 x 85 g)")),
        ("1 lb 2 oz (510 g)", "18 oz"),
    ],
)
def test_a_label_as_it_is_printed(read, label, expected):
    assert read(f"weight,label / 345,{label}").products[0].label_text == expected
    assert read("weight / 345", LABELLED % label).products[0].label_text == expected


def test_a_label_that_cannot_be_read_is_not_dropped_in_silence(intake):
    assert "not used as the label" in next(iter(intake("weight,label / 101,2 x 50 g")[1].notices))


def test_pounds_and_ounces_share_one_step(read):
    [product] = read("weight / 1 lb 15.9 oz / 2 lb / 2lbs 0.125oz", "decimal_mark: ','").products
    assert product.weights / 28.349523125 == pytest.approx([31.9, 32, 32.125])
    assert len(set(product.steps)) == 1
