"""Files as people save and type them."""

import io
from datetime import datetime

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import reference, workbook

from chocobayes.errors import InputError

SAME = {
    "plain": "net_weight / 29.3 / 29.2",
    "semicolons": "id;net_weight / 1;29,3 / 2;29,2",
    "tabs": "id\tnet_weight / \t29,3 / 2\t29,2",
    "quoted commas": 'id,net_weight / 1,"29,3" / 2, "29,2"',
    "one column of decimal commas": "net_weight / 29,3 / 29,2",
    "a comma in the only header": "Weight, g / 29,3 / 29,2",
    "mixed marks": "id;net_weight / 1;29,3 / 2;29.2",
    "byte-order mark": "\ufeffnet_weight\r\n29.3\r\n29.2\r\n",
    "old Mac line ends": "net_weight\r29.3\r29.2",
    "empty rows": " / id,net_weight / , / 1,29.3 /  /    / 2,29.2 / ,",
    "titles": "Weight / My boxes; 2026 / Net weight,28 g /  / id,net_weight / 1,29.3 / 2,29.2",
    "separator line": "sep=: / id:net_weight / 1:29.3 / 2:29.2",
    "worded header": "No.,Net Weight (g) / 1,29.3 g / 2,29.2g",
    "full width": "Ｎｅｔ　Ｗｅｉｇｈｔ（ｇ） / ２９．３ / ２９．２",
    "trailing commas": "weight,box_weight,number / 34.1,4.8,17, / 33.9,4.7,16,",
    "gross and tare": "Gross weight,Tare,net_weight / 34.1,4.8, / 33.9,4.7,29.2",
    "gross in kg": "weight (kg),tare / 0.0341,4.8 g / 0.0339,4.7 g",
    "lone weight": "WEIGHT / 29.3 / 29.2",
    "kg header": "net_weight_kg / 0.0293 / 0.0292",
    "camel case": "NetWeightMg / 29300 / 29200",
    "cell units": "net_weight (kg) / 29300 mg / 0.0292",
    "units row": "id,net_weight / ,(kg) / 1,0.0293 / 2,0.0292",
    "unit column": "net_weight,unit / 0.0293,kg / 29.2,g",
    "thousands": 'net_weight (mg) / "29,300.0" / 29 200',
    "total": "id,net_weight / 1,29.3 / 2,29.2 / Total,58.5 / Average:,29.25",
    "total under no header": ",net_weight / 0,29.3 / 1,29.2 / mean,29.25",
    "weighed by Max": "who,net_weight / Max,29.3 / Max,29.2",
    "total last": "net_weight,id / 29.3,1 / 29.2,2 / 58.5,合計",
    "header again": "id,net_weight / 1,29.3 / id,net_weight / 2,29.2",
    "a remark": "product,net_weight,taste test / a,29.3,average / a,29.2,good",
    "spaces": "lot weight / 1 29.3 /  2   29.2 ",
    "spaces and units": "no weight (g) state / 1 + 0029.30 g ok / 2 + 0029.20 g ok",
    "aligned columns": "Weighed by   Net weight / Ann Lee      29,3 / Bob          29,2",
    "a balance's signs": "state,weight / ST,+ 0029.3000 g / ST,+0029.2000  g",
    "a form's phrase": "Your name,Weight of your bag (g) / Ann,29.3 / Bob,29.2",
    "a form's question": "How much did the bar weigh in grams? / 29.3 / 29.2",
    "a phrase as a title": "Weight of the bars (g) / Gewicht / 29.3 / 29.2",
    "side notes": "net_weight,, / 29.3,,mean / 29.2,,29.25",
}


@pytest.mark.parametrize("content", SAME.values(), ids=SAME)
def test_reads_as_a_clean_file(read, content):
    [product] = read(content).products
    assert product.weights.tolist() == [29.3, 29.2]
    assert product.steps[0] == (0.001 if "mg" in content.lower() else 0.1)


@pytest.mark.parametrize(
    "header",
    [
        "id,Weight of the empty bag (g)",
        "id,What is the weight on the label?",
        "Weight of your bag (g),Weight of the wrapper (g)",
    ],
)
def test_a_question_about_something_else_is_not_the_weight(refusal, header):
    assert "no weight column" in refusal(f"{header} / 1,29.3 / 2,29.2")


def test_spaces_cannot_show_which_cell_is_empty(refusal):
    content = "weight tare lot / 34.1 4.8 1 / 34.2 4.7 1 / 34.0 2"
    assert "line 4: spaces do not split this row into 3 cells" in refusal(content)


def test_ounces_are_converted_with_their_step(read):
    [product] = read("Net weight (oz) / 1.0 / 1.1").products
    assert product.weights == pytest.approx([28.349523, 31.184475])
    assert product.steps == pytest.approx([2.8349523] * 2)


def test_a_configured_header_keeps_its_unit(read):
    packs = read("BarKg,weight / 0.0293,7", "columns: {net_weight: [BarKg], weight: []}").packs
    assert packs["net_weight"].tolist() == [29.3]


def test_workbook_with_dates_an_offset_table_and_a_sheet_of_notes(read):
    rows = [[], [None, "Boxes"], [None, "Date", "Net weight"]]
    rows += [[None, datetime(2026, 4, 4), 29.2], [None, datetime(2026, 4, 3), "29,3"]]
    result = read(
        workbook({"notes": [["bought at the station"]], "boxes": rows}, file_name="b.XLSX")
    )
    assert result.packs[["net_weight", "line"]].values.tolist() == [[29.3, 5], [29.2, 4]]
    assert result.skipped == [("b.XLSX", None, "no weight column", "notes")]


def test_a_product_merged_down_several_rows(read):
    book = openpyxl.Workbook()
    for row in [
        [None, "product", "weight"],
        [None, "a", 29.3],
        [None, None, 29.2],
        [None, "b", 30],
    ]:
        book.active.append(row)
    book.active.merge_cells("B2:B3")
    book.save(file := io.BytesIO())
    assert read({"a.xlsx": file.getvalue()}).packs["product"].tolist() == ["a", "a", "b"]


def test_everything_unread_is_listed(read):
    content = "id,net_weight / 1,29.3 / 2, / 3,NA /  / Total,29.3"
    files = {"a.csv": content, "b.pdf": "x", "c.csv": "", "old/d.csv": "x", ".DS_Store": "x"}
    skipped = [(skip.file, skip.line) for skip in read(files).skipped]
    assert skipped == [
        ("a.csv", 3),
        ("a.csv", 4),
        ("a.csv", 6),
        ("b.pdf", None),
        ("c.csv", None),
        ("old", None),
    ]


def test_lines_are_counted_through_cells_with_line_breaks(read):
    assert read('note,net_weight / "a / b",29.3 / c,29.2').packs["line"].tolist() == [2, 4]


def test_configured_encoding(read):
    content = "product,net_weight\nいちご,26.1".encode("cp932")
    assert read(content, "encoding: cp932").products[0].name == "いちご"


@pytest.mark.parametrize("name", ["chocolate_peanuts.csv", "chocolate_peanuts.xlsx"])
def test_real_peanuts_need_only_a_columns_mapping(read, name):
    config = "columns: {net_weight: [weight_in_g], product: [brand]}"
    products = read({name: reference(f"peanuts/{name}").read_bytes()}, config).products
    assert {p.name: (len(p.weights), round(p.weights.mean(), 4)) for p in products} == {
        "chateau": (216, 1.8453),
        "ja": (144, 2.7872),
        "m_and_m": (162, 2.4796),
        "mister_choc": (191, 2.1044),
    }


@given(
    hundredths=st.lists(st.integers(2500, 3500), min_size=1, max_size=12),
    separator=st.sampled_from(",;\t"),
    mark=st.sampled_from(".,"),
    end=st.sampled_from(["\n", "\r\n", "\r"]),
    header=st.sampled_from(["net_weight", "NET WEIGHT", "Net Weight (g)", " weight "]),
    unit=st.sampled_from(["", "g", " g"]),
    title=st.sampled_from([[], ["My boxes"], ["# weighed, at home", ""]]),
    weight_first=st.booleans(),
    trailing=st.booleans(),
)
def test_any_mix_of_forms(
    read, hundredths, separator, mark, end, header, unit, title, weight_first, trailing
):
    def line(weight, other):
        weight = f'"{weight}"' if separator in weight else weight
        return separator.join([weight, other][:: 1 if weight_first else -1] + [""] * trailing)

    cells = [f"{value / 100:.2f}".replace(".", mark) + unit for value in hundredths]
    lines = [*title, line(header, "note"), *(line(cell, "ok") for cell in cells)]
    packs = read(end.join(lines).encode()).packs
    assert packs["net_weight"].tolist() == [value / 100 for value in hundredths]
    assert packs["line"].tolist() == [len(title) + 2 + i for i in range(len(cells))]


@given(
    st.text(alphabet='0123456789.,;"\t\n -eg/年²٣', max_size=30),
    st.sampled_from(["date", "number", "product"]),
)
def test_any_text_is_read_or_refused_and_no_row_vanishes(read, text, other):
    try:
        result = read(f"net_weight,{other}\n29.3,\n{text}".encode())
    except InputError as error:
        assert "a.csv, line" in str(error)
    else:
        rows = [row for row in text.split("\n") if any(c.isdigit() for c in row)]
        assert '"' in text or len(result.packs) + len(result.skipped) > len(rows)
