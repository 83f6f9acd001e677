"""A sheet's name is data, and the user can choose among the sheets."""

import io
from datetime import date

import pytest
import xlwt
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from support import workbook

from chocobayes.report import files


def weights(level):
    return [["weight"], *([level + i / 10] for i in (0, 3, 1, 2))]


def sizes(result):
    return {product.name: len(product.weights) for product in result.products}


def test_one_known_product_makes_the_other_sheets_products_too(read):
    book = workbook({"Salted": weights(51), "chilli": weights(51.05), "Sheet3": weights(50)})
    config = "default_product: mixed / products: {salted: }"
    assert sizes(read(book, config)) == {"salted": 4, "chilli": 4, "mixed": 4}


def test_a_product_column_outranks_the_sheets_name(read):
    book = workbook({"salted": [["product", "weight"], ["plain", 48]]})
    assert sizes(read(book, "products: {salted: }")) == {"plain": 1}


def test_a_file_may_be_named_after_its_product(read):
    two = {"salted.csv": "weight / 51.2", "plain.csv": "weight / 48.3"}
    assert sizes(read(two, "products: {salted: , plain: }")) == {"salted": 1, "plain": 1}
    assert sizes(read(two, "default_product: salted / products: {plain: }")) == {"salted": 2}


def test_sheets_that_differ_are_asked_about_and_others_are_mentioned(intake, refusal):
    assert "'plain' about 48" in refusal(workbook({"salted": weights(51), "plain": weights(48)}))
    [notice] = files.notices(intake(workbook({"Ann": weights(51), "Bob": weights(51.05)}))[1])
    assert "The sheets Ann and Bob were read as one product" in notice


@pytest.mark.parametrize(
    "names",
    [("March", "April"), ("Sheet1", "Sheet2"), ("line A", "line B"), ("2026-03", "2026-04")],
)
def test_numbered_sheets_and_months_are_one_product(intake, names):
    measurements, overview = intake(workbook(dict(zip(names, map(weights, (51, 48)), strict=True))))
    assert (sizes(measurements), files.notices(overview)) == ({"unnamed": 8}, [])


def test_the_name_serves_as_any_column(read):
    book = workbook({"2026-03-02": weights(51), "2026-03-01": weights(50), "old": weights(49)})
    result = read(book, "columns: {measure_date: sheet} / skip_rows: {sheet: old}")
    assert result.products[0].lots.names == ["2026-03-01", "2026-03-02"]
    assert "sheet (yours)" not in result.packs


def test_sheets_are_chosen_by_name_even_if_hidden(read, refusal):
    book = workbook({"Length": weights(17), "Weight": weights(20)}, hidden=["Weight"])
    result = read(book | {"b.csv": "weight / 20.5"}, "sheets: weight")
    assert result.packs["net_weight"].tolist() == [20, 20.3, 20.1, 20.2, 20.5]
    assert [(skip.sheet, skip.reason) for skip in result.skipped] == [
        ("Length", "not listed under sheets")
    ]
    for wrong in ("[Wieght]", "[Length, Wieght]"):
        assert "sheets: no workbook has a sheet 'Wieght'" in refusal(book, f"sheets: {wrong}")


@pytest.mark.parametrize(("from_1904", "serial"), [(False, 46115), (True, 44653)])
def test_a_bare_serial_date_counts_from_the_workbooks_own_day(read, from_1904, serial):
    rows = [["date", "weight"], [serial, 29.3]]
    old = xlwt.Workbook()
    old.dates_1904, sheet = from_1904, old.add_sheet("a")
    for i, cell in enumerate(rows[0] + rows[1]):
        sheet.write(i // 2, i % 2, cell)
    old.save(file := io.BytesIO())
    new = workbook({"a": rows}, epoch=from_1904 and CALENDAR_MAC_1904)
    for book in (new, {"a.xls": file.getvalue()}):
        assert read(book).products[0].lots.names == ["2026-04-03"]


def test_true_dates_beside_text_ones_are_not_taken_for_swapped(read, refusal):
    def book(day):
        cells = [day(d) if d <= 12 else f"{d}/03/2026" for d in range(8, 17)]
        return workbook({"a": [["date", "weight"], *([cell, 29.3] for cell in cells)]})

    assert len(read(book(lambda d: date(2026, 3, d))).products[0].lots.names) == 9
    assert "look swapped" in refusal(book(lambda d: date(2026, d, 3)))


def test_the_report_hears_of_no_unrelated_file_or_sheet(intake):
    sheets = {"packs": [*weights(29), ["NA"]], "secret pay": [["a", 1]], "secret tab": weights(5)}
    others = {"secret.pdf": "x", "secret/a.csv": "x", "secret.txt": "Dear Ann", "secret.csv": ""}
    others["secret form.csv"] = "weight,secret / ,x"
    measurements, overview = intake(workbook(sheets, hidden=["secret tab"]) | others)
    assert "secret" not in repr(overview)
    assert list(overview.checksums) == ["a.xlsx"]
    assert [skip.line for skip in overview.first_skipped] == [6]
    assert sum("secret" in skip.file + skip.sheet for skip in measurements.skipped) == 7
    assert files.remarks(overview)[-1].startswith("7 files, folders, sheets")
