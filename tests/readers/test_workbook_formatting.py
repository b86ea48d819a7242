"""Merged cells, hidden rows and columns, and files that are only named as workbooks."""

import io

import openpyxl
import pytest
import xlwt

from core.errors import InputError
from core.readers.table import Override, ReadOptions, read_table, select
from tests.readers.test_table import build_ods_file

ROWS = [["a", "b", "c"], [1.5, 2, 9], [3.5, 7, 4], [0.5, 1, 6], [8.5, 3, 5]]


def build_ods_row(cells, attributes=""):
    return f"<table:table-row {attributes}>{''.join(cells)}</table:table-row>"


def build_ods_cell(value, attributes=""):
    kind, field = ("string", "string-value") if isinstance(value, str) else ("float", "value")
    return f'<table:table-cell office:value-type="{kind}" office:{field}="{value}" {attributes}/>'


def build_hidden_xlsx():
    book = openpyxl.Workbook()
    sheet = book.create_sheet("Data")
    for row in [[], *ROWS]:
        sheet.append([None, *row])
    sheet.row_dimensions[4].hidden = sheet.column_dimensions["C"].hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def build_hidden_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for i, row in enumerate(ROWS):
        for j, value in enumerate(row):
            sheet.write(i + 1, j + 1, value)
    sheet.row(3).hidden = sheet.col(2).hidden = True
    book.save(file := io.BytesIO())
    return file.getvalue()


def build_hidden_ods():
    hidden = 'table:visibility="collapse"'
    rows = [build_ods_row(map(build_ods_cell, row), hidden * (index == 2)) for index, row in enumerate(ROWS)]
    return build_ods_file(f"<table:table-column/><table:table-column {hidden}/>{''.join(rows)}")


@pytest.mark.parametrize("build_file", [build_hidden_xlsx, build_hidden_xls, build_hidden_ods])
def test_hidden_rows_and_columns_are_announced_and_can_be_left_out(build_file):
    data = build_file()
    table = read_table(data)
    assert select(table).matrix.tolist() == ROWS[1:]
    assert "1 of its rows and 1 of its columns" in str(table.notes[0])
    visible = read_table(data, ReadOptions(overrides=(Override(table.notes[0].reversal.value),)))
    assert select(visible).matrix.tolist() == [[1.5, 9], [0.5, 6], [8.5, 5]]


def test_a_merged_cell_of_an_ods_file_is_filled_down():
    span, covered = 'table:number-rows-spanned="2"', "<table:covered-table-cell/>"
    classes = [build_ods_cell("kind"), build_ods_cell("p", span), covered, build_ods_cell("q", span), covered]
    rows = [build_ods_row([*map(build_ods_cell, row), cell]) for row, cell in zip(ROWS, classes, strict=True)]
    assert read_table(build_ods_file("".join(rows))).columns[3].get_labels().get_texts() == list("ppqq")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\ufeff<!DOCTYPE html>\n<html><table><tr><td>1</td></tr></table></html>", "HTML"),
        ('<table border="1">\n<tr><td>1</td></tr></table>', "HTML"),
        ('<?xml version="1.0"?>\n<Workbook><Worksheet><Table><Row/></Table></Worksheet></Workbook>', "XML"),
    ],
)
def test_markup_is_refused_with_its_format(text, expected):
    with pytest.raises(InputError, match=f"This file is {expected}"):
        read_table(text.encode())
