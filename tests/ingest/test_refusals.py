"""What cannot be read rightly stops the run, with file, line and cause."""

import tracemalloc

import pytest

from chocobayes.ingest import limits


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("net_weight / 29.3 / 2o.2", 3, "'2o.2' is not a finite number"),
        ("net_weight / inf", 2, "not a finite number"),
        ("net_weight / 1e999", 2, "too large"),
        ("net_weight / 29.3 / -29.3", 3, "not above zero"),
        ("net_weight / 29.3 / 0", 3, "not above zero"),
        ("net_weight / 29.3 gal", 2, "not in g, kg"),
        ("weight,box_weight / 4.8,34.1", 2, "tare"),
        ("weight,box_weight,net_weight / 34.1,4.8,29.2", 2, "disagrees"),
        ("gross_weight / 34.1", 1, "no tare"),
        ("weight (oz),tare / 1.2,0.17", 2, "the tare has no unit"),
        ("net_weight / 29.3 / 292 / 29.1", 3, "plausible"),
        ("net_weight / 29.3 / 2.92 / 29.1", 3, "plausible"),
        ("net_weight,label_weight / 29300,28", 2, "plausible"),
        ("net_weight / 29.3 / 29.2 / 58.5", 4, "sum of those above"),
        ("id,net_weight / 1,29,3", 2, "more cells"),
        ("net_weight,note / 29,3,", 2, "more cells"),
        ("net_weight, / 29,3", 2, "more cells"),
        ('id,net_weight / 1,"1,005" / 2,"1,012"', 2, "decimal_mark"),
        ("id;net_weight / 1;1.005 / 2;1.012", 2, "decimal_mark"),
        ('note,net_weight / a,29.3 / "b,29.2 / c,29.1', 3, "quotation mark"),
        ('product,net_weight / a,29.3 / ",29.2 / ",29.1', 3, "quotation mark"),
        ("product,flavour,net_weight / bar,milk,29.3", 1, "could each be the product"),
        ("date,mass,date,mass / 2026-01-01,51,2026-01-01,48", 1, "side by side"),
        ("net_weight,number / 29.3,-16", 2, "number of pieces"),
        ("net_weight (g) / 29.3 / net_weight (oz) / 1.03", 3, "second table"),
        ("Boxes / Data;Waga / 1.2.2026;29,3", 2, "'Data', 'Waga'"),
        ("date,net_weight / 03/04/2026,29.3", 2, "date_order"),
        ("date,net_weight / 13/04/2026,29.3 / 04/14/2026,29.2", 3, "mixes"),
        ("date,net_weight / 2026-02-30,29.3", 2, "not a date"),
        ("product,net_weight\na,29.3\nいちご,26.1".encode("cp932"), 3, "'encoding'"),
        ("net_weight\n29.3".encode("utf-16"), 1, "'encoding: utf-16'"),
    ],
)
def test_refused(refusal, content, line, cause):
    message = refusal(content)
    assert message.startswith(f"data/raw/a.csv, line {line}: ")
    assert cause in message


def test_all_problems_come_in_one_go(refusal):
    files = {
        "a.csv": "net_weight / 2o.2 / 29.3 / 292 / 29.1 / x",
        "b.csv": "heft / 1",
        "c.xlsx": "x",
    }
    places = [line.split(":")[0].removeprefix("data/raw/") for line in refusal(files).splitlines()]
    assert places == ["a.csv, line 2", "a.csv, line 4", "a.csv, line 6", "b.csv, line 1", "c.xlsx"]


def test_the_config_settles_what_was_refused(read):
    extreme = read("net_weight / 29.3 / 292 / 29.1", "products: {unnamed: {plausible: [20, 300]}}")
    assert extreme.packs["net_weight"].max() == 292
    for mark, grams in ((".", 1005), (",", 1.005)):
        packs = read('id,net_weight / 1,"1,005"', f"decimal_mark: '{mark}'").packs
        assert packs["net_weight"].tolist() == [grams]


def test_a_lone_weight_beside_gross_weights_is_ambiguous(refusal):
    message = refusal({"a.csv": "weight,tare / 34.1,4.8", "b.csv": "weight / 33.9"})
    assert "b.csv, line 2: 'weight' could be net or gross" in message


@pytest.mark.parametrize("files", [{}, {"a.csv": "net_weight"}, {"a.pdf": "29.3"}])
def test_no_weights_at_all(refusal, files):
    assert refusal(files).startswith("data/raw: holds no weights")


def test_too_many_lines_are_refused_unread(refusal):
    content = b"net_weight\n" + b"29\n" * limits.LINES
    tracemalloc.start()
    message = refusal(content)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "limit of 6,000,000 lines" in message
    assert peak < len(content)


def test_too_many_products(refusal, read):
    def products(count):
        return "product,net_weight\n" + "".join(f"p{i},29.3\n" for i in range(count))

    assert len(read(products(1000)).products) == 1000
    assert "limit of 1,000 products" in refusal(products(1001))


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        (
            "seed: 1 / credible_mas: 0.9",
            "line 2: credible_mas: unknown key. Did you mean 'credible_mass'?",
        ),
        ("products: /   a: /     label: 28", "line 3: products.a.label: unknown key"),
        ("products: /   a: {label_weight: heavy}", "line 2: products.a.label_weight"),
        ("products: /   a: 28", "line 2: products.a: expected 'key: value'"),
        ("products: {a: {aliases: [B]}, b: {}}", "names both"),
        ("credible_mass: 90", "line 1: credible_mass"),
        ("tolerance: us", "maximum allowable variation (MAV)"),
        ("encoding: klingon", "line 1: encoding"),
        ("seed: 1 / seed: 2", "line 2: 'seed' already stands on line 1"),
        ("columns: {mass: [x]}", "columns.mass"),
        ("seed: [1 / b", "line 2"),
        ("sources: {../x.csv: {url: 'https://a', sha256: '0'}}", "sources.../x.csv"),
        ("rates: /   r: {column: nowhere}", "line 2: rates.r: no file has a column 'nowhere'"),
        ("rates: {r: {column: a, prior: {weights: [1, -1]}}}", "cannot be negative"),
    ],
)
def test_bad_config(refusal, config, expected):
    message = refusal("net_weight / 29.3", config)
    assert message.startswith("config.yaml, line")
    assert expected in message
