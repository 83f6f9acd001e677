"""Which rows are packs, and what a row takes from those above it."""

import pytest


def by_product(result):
    return {product.name: product.weights.tolist() for product in result.products}


@pytest.mark.parametrize("column", ["lot", "product", "remark"])
@pytest.mark.parametrize(
    "summary",
    [
        *("A Average,101.3", "A Total,303.9", "A Count,3", "A Max,102", "A StdDev,0.66"),
        *("Mean of A,101.3", "Total A,303.9", "A Mittelwert,101.3", "A 平均,101.3", "A 集計,303.9"),
        *("Week 1 total,303.9", "Grand Average,101.3", "Gesamtergebnis,303.9"),
    ],
)
def test_subtotals_are_skipped(read, column, summary):
    result = read(f"{column},weight / A,101.2 / A,102.0 / A,100.7 / {summary} / B,103.1")
    assert result.packs["net_weight"].tolist() == [101.2, 102, 100.7, 103.1]
    assert [skip.line for skip in result.skipped] == [5]


def test_subtotals_of_dates(read):
    content = "date,weight / 2026-04-03,29 / 2026-04-03,30 / 2026-04-03 Average,29.5"
    assert read(content).packs["net_weight"].tolist() == [29, 30]


@pytest.mark.parametrize("name", ["Creamy Total", "Creamy Max", "Total 0%", "Mean Bean"])
@pytest.mark.parametrize("pattern", ["CCN", "CNCN", "NNC", "N"])
def test_a_product_may_be_named_like_a_summary(read, name, pattern):
    rows = [
        f"{name},{171.2 + i}" if p == "N" else f"Creamy,{150.8 + i}" for i, p in enumerate(pattern)
    ]
    result = read(" / ".join(["product,weight", *rows]))
    assert (len(by_product(result)[name]), result.skipped) == (pattern.count("N"), [])


NAMED_ONCE = "product,weight / milk,46.1 / ,45.8 / ,46.4 / dark,41.0 / ,40.6"


@pytest.mark.parametrize("config", ["", "default_product: milk", "default_product: bar"])
def test_a_name_written_once_holds_for_the_rows_below(read, config):
    expected = {"milk": [46.1, 45.8, 46.4], "dark": [41, 40.6]}
    assert by_product(read(NAMED_ONCE, config)) == expected
    assert by_product(read(NAMED_ONCE.replace("/ ,", "/ 〃,"), config)) == expected
    headings = NAMED_ONCE.replace("milk,", "milk, / ,").replace("dark,", "dark, / ,")
    assert by_product(read(headings, config)) == expected


@pytest.mark.parametrize(
    ("content", "config"),
    [
        ("dark,41.0 / ,45.8 / ,46.4", "default_product: milk"),
        ("dark,41.0 / ,45.8 / white,35.2 / ,46.4", "default_product: milk"),
        ("milk,46.1 / ,46.0 / dark,41.0 / ,45.8 / ,46.4", "default_product: milk"),
        (",45.8 / dark,41.0 / ,46.4", ""),
        ("dark,41.0 / dark,40.6 / ,45.8 / ,46.4", ""),
    ],
)
def test_other_blanks_are_the_default_product(read, content, config):
    products = by_product(read(f"product,weight / {content}", config))
    assert products["milk" if config else "unnamed"][-2:] == [45.8, 46.4]


def test_dates_lots_and_labels_written_once(read):
    content = "date,product,lot,label,weight / 2026-01-05,a,L1,51,51.2 / ,a,,,51.4 / "
    packs = read(content + "2026-02-02,a,L2,48,48.3 / ,a,,,48.1 / ,b,,,30.2").packs
    assert packs["product"].tolist() == ["a (51 g)", "a (51 g)", "a (48 g)", "a (48 g)", "b"]
    assert packs["lot"].tolist() == ["L1", "L1", "L2", "L2", "2026-02-02"]


def test_skip_rows(read, refusal):
    content = "Status,weight / ST,29.3 / us,-0.2 / OL,9999 / ST,29.2"
    result = read(content, "skip_rows: {status: [US, OL]}")
    assert result.packs["net_weight"].tolist() == [29.3, 29.2]
    assert [(skip.line, skip.reason) for skip in result.skipped] == [
        (3, "matches skip_rows"),
        (4, "matches skip_rows"),
    ]
    misspelt = refusal("status,weight / US,29.3", "skip_rows: {satus: US}")
    assert misspelt.startswith("config.yaml, line 1: skip_rows.satus: no file has a column")


@pytest.mark.parametrize(
    "note",
    [
        "I used the kitchen scale.",
        "Weight\nAll were weighed twice, at home.\nThe scale shows\n0.1 g",
        'weight, date and so on are "as usual',
        "Weight: 28 g",
        "重さのメモ".encode("cp932"),
    ],
)
def test_a_note_in_a_txt_file_is_skipped(read, note):
    result = read({"a.csv": "weight / 29.3", "notes.txt": note})
    assert (len(result.packs), [skip.file for skip in result.skipped]) == (1, ["notes.txt"])


def test_a_typo_in_a_txt_table_is_refused(refusal):
    assert "a.txt, line 3" in refusal({"a.txt": "id;weight / 1;29,3 / 2;2o,2 / 3;29,1"})


@pytest.mark.parametrize("summaries", ["a total,58.4 / b total,60", "a avg,29.2 / b avg,29.35"])
def test_summaries_of_products_that_take_turns(read, summaries):
    result = read(f"product,weight / a,29.3 / b,29.5 / a,29.1 / b,29.2 / {summaries}")
    assert by_product(result) == {"a": [29.3, 29.1], "b": [29.5, 29.2]}


def test_people_and_shops_named_like_statistics(read):
    names = ["Ho", "Ho", "Min Ho", "Media", "Count Dracula"]
    assert len(read("who,weight" + "".join(f" / {name},29.3" for name in names)).packs) == 5


@pytest.mark.parametrize(
    "rows",
    [
        "Ann,29 / Bob,30 / Max,29 / Min,30",
        "Max,30 / Ann,29 / Bob,30 / Max,29.5",
        "Aldi,29.1 / Total,29.4 / Lidl,29.2",
        "Total,29.1 / Total,29.4 / Lidl,29.2",
        "Ann,29.1 / Bob,29.4 / Max,29.2 / Total,87.7",
    ],
)
def test_a_name_is_no_statistic_unless_its_number_is(read, rows):
    packs = [row for row in rows.split(" / ") if row != "Total,87.7"]
    assert len(read(f"who,weight / {rows}").packs) == len(packs)


@pytest.mark.parametrize(
    "summaries",
    ["Max,29.4 / Min,29.1", "Count,3 / SD,0.15 / Range,0.3", "Total,90 / Average,30", "Max,"],
)
@pytest.mark.parametrize("form", ["{packs} / {summaries}", "{summaries} / {packs}"])
def test_statistics_above_or_below_the_packs(read, summaries, form):
    content = form.format(packs="A,29.1 / B,29.4 / C,29.2", summaries=summaries)
    assert read(f"who,weight / {content}").packs["net_weight"].tolist() == [29.1, 29.4, 29.2]


@pytest.mark.parametrize(
    "content",
    [
        "weight,n / 101,1 / 100,4 / 99,2",
        "weight,count / 99,4 / 100,6 / 101,5",
        "weight,Frequency / 100,4 / 103,3",
        "weight,count / 100,9 / 101,7 / 99,6 / 102,2 / 98,1",
        "product,weight,qty / a,99,1 / a,100,4 / b,99,3 / b,100,1",
    ],
)
def test_a_tally_is_asked_about(refusal, content):
    assert "looks like a tally" in refusal(content)


@pytest.mark.parametrize(
    "content",
    [
        "weight,count / 29.1,16 / 29.4,17 / 29.9,18",
        "weight,red count / 48.2,3 / 47.9,12 / 49.1,7",
        "n,weight / 1,29.1 / 2,29.2 / 3,29.3",
        "weight,qty / 29.1,1 / 29.2,1 / 29.3,1",
    ],
)
def test_pieces_and_serial_numbers_are_no_tally(read, content):
    assert len(read(content).packs) == 3


def test_what_may_be_a_tally_is_mentioned(intake):
    notices = intake("weight,count / 100.1,12 / 99.5,3 / 101.2,7")[1].notices
    assert list(notices.values()) == [["count"]]


def test_a_tally_gives_its_packs_in_no_order(read, refusal):
    config = "columns: {count: n}"
    result = read("weight;n / 98;0 / 99;1,000 / 100;500 / 101; / Total;1500", config)
    weights = result.products[0].weights
    assert (len(weights), weights.sum()) == (1500, 149_000)
    assert 99.15 < weights[:100].mean() < 99.5
    assert [skip.line for skip in result.skipped] == [2, 5, 6]
    assert "line 2: '2.5' is no count of packs" in refusal("weight,n / 99,2.5", config)
    assert "limit of 6,000,000 packs" in refusal("weight,n / 99,1e12", config)


def test_titles_between_stacked_tables(intake, refusal):
    content = "id,weight / 1,51.2 / plain, / id,weight / 1,48.3"
    assert "'plain' looks like a product's name" in refusal(content, "products: {plain: }")
    assert "whatever their titles" in next(iter(intake(content)[1].notices))


@pytest.mark.parametrize(
    "content",
    [
        "id,weight / 1,29.1 / 2,29.4 / Max,29.6",
        "who,shop,weight / Ann,Aldi,29.1 / Bob,Lidl,29.4 / Min,,29.0",
        "who,weight / Ann,29.1 / Bob,29.4 / Total,58.9 / Max,29.6",
        "weight,who / 29.1,Ann / 29.4,Bob / 0.4,SD",
    ],
)
def test_statistics_that_are_out_of_date_but_unlike_a_pack(read, content):
    assert read(content).packs["net_weight"].tolist() == [29.1, 29.4]


def test_a_repeated_header_does_not_change_what_a_column_means(read):
    result = read("item,weight / 1,29.1 / 2,29.4 / item,weight / 3,29.2")
    assert by_product(result) == {"unnamed": [29.1, 29.4, 29.2]}
