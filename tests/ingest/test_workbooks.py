"""What only a workbook can hold, in each format."""

import io
from datetime import date, time

import openpyxl
import pytest
import xlwt
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import CoveredTableCell, Table, TableCell, TableRow
from odf.text import P

UP = object()  # a cell merged with the one above it


def spans(rows):
    """The first row, last row and column of each cell that is not merged upwards, from 0."""
    for top, row in enumerate(rows):
        for column, cell in enumerate(row):
            bottom = top
            while rows[bottom + 1 :] and rows[bottom + 1][column : column + 1] == [UP]:
                bottom += 1
            if cell is not UP and cell is not None:
                yield top, bottom, column, cell


def xlsx(rows, file):
    book = openpyxl.Workbook()
    for top, bottom, column, cell in spans(rows):
        book.active.cell(top + 1, column + 1, cell)
        if bottom > top:
            book.active.merge_cells(None, top + 1, column + 1, bottom + 1, column + 1)
    book.save(file)


def xls(rows, file):
    sheet = (book := xlwt.Workbook()).add_sheet("Sheet")
    for top, bottom, column, cell in spans(rows):
        form = {date: "yyyy-mm-dd", time: "hh:mm"}.get(type(cell), "General")
        sheet.write_merge(top, bottom, column, column, cell, xlwt.easyxf(num_format_str=form))
    book.save(file)


def ods(rows, file):
    heights = {(top, column): bottom - top + 1 for top, bottom, column, _ in spans(rows)}
    book, sheet = OpenDocumentSpreadsheet(), Table(name="Sheet")
    for top, row in enumerate(rows):
        sheet.addElement(line := TableRow())
        for column, cell in enumerate(row):
            if cell is UP or cell is None:
                line.addElement(CoveredTableCell() if cell is UP else TableCell())
                continue
            value = {"valuetype": "string"}
            if isinstance(cell, date):
                value = {"valuetype": "date", "datevalue": cell.isoformat()}
            elif isinstance(cell, time):
                value = {"valuetype": "time", "timevalue": cell.strftime("PT%HH%MM%SS")}
            elif not isinstance(cell, str):
                value = {"valuetype": "float", "value": cell}
            elif cell.startswith("="):
                value = {"formula": f"of:{cell}"}
            line.addElement(made := TableCell(numberrowsspanned=heights[top, column], **value))
            if "valuetype" in value:
                made.addElement(P(text=str(cell)))
    book.spreadsheet.addElement(sheet)
    book.write(file)


def saved(writer, rows):
    writer(rows, file := io.BytesIO())
    return {f"a.{writer.__name__}": file.getvalue()}


@pytest.mark.parametrize("writer", [xlsx, xls, ods])
def test_dates_times_and_lines_of_an_offset_table(read, writer):
    day = date(2026, 4, 3)
    rows = [[None], [None, "Boxes"], [None, "Date", "Time", "Weight"]]
    rows += [[None, day, time(14, 30), 29.3], [None, day, time(9, 5), 29.205]]
    packs = read(saved(writer, rows)).packs
    assert packs[["net_weight", "line"]].values.tolist() == [[29.205, 5], [29.3, 4]]
    assert str(packs["measure_date"][0]) == "2026-04-03 09:05:00"


@pytest.mark.parametrize("writer", [xlsx, xls, ods])
def test_every_merged_cell_but_a_weight_holds_for_each_row(read, writer):
    rows = [
        [None, "product", "date", "label", "tare", "weight"],
        [None, None, None, None, 1, 30.1],  # so that nothing passes for written once
        [None, "70 dark", "13.04.2026", 100, 4, 105.1],
        [None, UP, UP, UP, UP, 105.2],
        [None, 101, UP, 50, 3, 54.3],
        [None, UP, UP, UP, UP, UP],
        [None, UP, UP, UP, UP, 54.4],
    ]
    found = read(saved(writer, rows)).products[:2]
    assert [(p.name, p.label, p.weights.tolist(), p.lots.names) for p in found] == [
        ("70 dark", 100, [101.1, 101.2], ["2026-04-13"]),
        ("101", 50, [51.3, 51.4], ["2026-04-13"]),
    ]


@pytest.mark.parametrize("writer", [xlsx, ods])
def test_a_formula_with_no_saved_value_is_listed(read, refusal, writer):
    result = read(saved(writer, [["weight"], [29.3], ["=A2"], ["#DIV/0!"], [29.2], ["=A5"]]))
    assert result.packs["net_weight"].tolist() == [29.3, 29.2]
    assert [(s.line, "no saved value" in s.reason) for s in result.skipped] == [
        (3, True),
        (4, False),
        (6, True),
    ]
    rows = [["weight", "tare", "net"], [34.1, 4.8, "=A2-B2"]]
    assert read(saved(writer, rows)).packs["net_weight"].tolist() == [29.3]
    assert "no saved value" in refusal(saved(writer, [["weight"], ["=29+1"]]))


@pytest.mark.parametrize("writer", [xlsx, ods])
@pytest.mark.parametrize(("cell", "cause"), [("#REF!", "'#REF!'"), ("=A2", "no saved value")])
def test_a_lost_product_does_not_join_the_default(refusal, writer, cell, cause):
    message = refusal(saved(writer, [["product", "weight"], ["a", 29.3], [cell, 29.2]]))
    assert "line 3: the product is" in message
    assert cause in message


@pytest.mark.parametrize("writer", [xlsx, xls, ods])
def test_a_cut_file(refusal, writer):
    [(name, content)] = saved(writer, [["weight"], [29.3]]).items()
    assert "not a workbook that can be opened" in refusal({name: content[: len(content) // 4]})
