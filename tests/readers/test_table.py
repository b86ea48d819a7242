"""Real-world formatting variants of a table parse to the same values."""

import io
import zipfile

import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.readers.table import ReadOptions, Role, limits, read_table, select, write_csv

HEADER = ["name", "price", "change", "sales"]
NAMES = ["Zoë", "Renée", "José", "Søren"]
NUMBERS = [[12.5, -0.25, 1200], [1234.5, 3.125, 980], [8.75, -1.5, 1234567], [7, 2, 45]]


def format_table(separator=",", format_value="{:.10g}".format, header=HEADER, names=NAMES):
    rows = [header] if header else []
    rows += [[name, *map(format_value, row)] for name, row in zip(names, NUMBERS, strict=True)]
    quoted = [[f'"{cell}"' if separator in cell else cell for cell in row] for row in rows]
    return "".join(separator.join(row) + "\n" for row in quoted)


def format_continental(number):
    return f"{number:,}".translate(str.maketrans(",.", ".,"))


def build_workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(file := io.BytesIO())
    return file.getvalue()


def read_text(text, **options):
    return read_table(text.encode(), ReadOptions(**options))


def read_matrix_rows(text, **options):
    return select(read_text(text, **options)).matrix.tolist()


CLEAN = format_table()
VARIANTS = {
    "clean": CLEAN,
    "tabs": format_table("\t"),
    "semicolons": format_table(";"),
    "spaces": format_table(" "),
    "aligned": format_table(" ", "{:>12}".format).replace('"', ""),
    "space after comma": format_table(", "),
    "markdown": format_table(" | ").replace("\n", "\n---|---|---|---\n", 1),
    "decimal commas": format_table(";", lambda x: f"{x}".replace(".", ",")),
    "quoted decimal commas": format_table(",", lambda x: f"{x}".replace(".", ",")),
    "thousands commas": format_table(",", "{:,}".format),
    "thousands points": format_table(";", format_continental),
    "thousands spaces": format_table(";", lambda x: format_continental(x).replace(".", "\u202f")),
    "apostrophes": format_table(";", lambda x: f"{x:,}".replace(",", "'")),
    "dollars": format_table("\t", "${:,}".format),
    "euros": format_table(";", lambda x: format_continental(x) + " €"),
    "percent": format_table(",", "{}%".format),
    "units": format_table(",", "{} kg".format),
    "brackets": format_table(",", lambda x: f"({-x})" if x < 0 else f"{x}"),
    "true minus": CLEAN.replace("-", "−"),
    "full width": CLEAN.replace("12.5", "１２．５"),
    "exponents": format_table(",", "{:.8E}".format),
    "windows lines": CLEAN.replace("\n", "\r\n"),
    "mac lines": CLEAN.replace("\n", "\r"),
    "title": "Sales report\n\n" + CLEAN,
    "padded title": "Sales report,,,\n,,,\n" + CLEAN,
    "long title over spaces": "The sales of our four best people\n" + format_table(" "),
    "details": "Year,2024\nSource,Shop\n" + CLEAN,
    "separator line": "sep=;\n" + format_table(";"),
    "group names": ",Money,,Count\n" + CLEAN,
    "units row": CLEAN.replace("\n", "\n,EUR,%,items\n", 1),
    "blank rows": CLEAN.replace("\n", "\n\n") + ",,,\n",
    "empty columns": CLEAN.replace("\n", ",,\n"),
    "repeated header": CLEAN.replace("José", ",".join(HEADER) + "\nJosé"),
    "total": CLEAN + "Total,1262.75,3.375,1236792\n",
    "statistics": CLEAN + "Mean,315.69,0.844,309198\nSD,612.5,2.1,616913\nn,4,4,4\n",
    "total with no label": CLEAN + "\n,1262.75,3.375,1236792\n",
    "footnote": CLEAN + "Source: the shop\n",
    "code fence": f"```csv\n{CLEAN}```\n",
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_messy_table_reads_as_the_clean_one(variant):
    table = read_text(VARIANTS[variant])
    selection = select(table)
    assert selection.matrix.tolist() == NUMBERS
    assert selection.names == ("price", "change", "sales")
    assert table.get_row_names(selection.rows) == NAMES
    assert selection.dropped_row_count == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252", "gbk"])
def test_encodings_are_detected(encoding):
    names = ["张三", "李四", "王五", "赵六"] if encoding == "gbk" else NAMES
    table = read_table(format_table(names=names).encode(encoding))
    assert table.get_row_names(np.arange(4)) == names
    assert table.columns[0].name == "name"


def test_a_wrong_encoding_is_named():
    with pytest.raises(InputError, match="not written in UTF-8"):
        read_table(CLEAN.encode("cp1252"), ReadOptions(encoding="utf-8"))


@given(
    st.lists(st.floats(allow_nan=False, allow_infinity=False), min_size=2, max_size=8),
    st.sampled_from(["{!r}", "${!r}"]),
    st.sampled_from(".,"),
)
def test_floats_round_trip_exactly(numbers, template, decimal):
    rows = "".join(f"p;{template.format(x).replace('.', decimal)}\n" for x in numbers)
    table = read_text("a;b\n" + rows, separator=";", decimal=decimal, header=1)
    assert table.columns[1].values.tolist() == numbers


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (format_table(header=None), ["Column 1", "Column 2", "Column 3", "Column 4"]),
        ("1 2 3\n4 5 6\n7 8 10", ["Column 1", "Column 2", "Column 3"]),
        ("x,x,x (2)\n1,5,2\n4,3,8", ["x", "x (2)", "x (2) (2)"]),
        ("land,2019,2020\nPeru,5,7\nChad,3,2", ["land", "2019", "2020"]),
        ("land,2023,2022\nPeru,5,7\nChad,3,2", ["land", "2023", "2022"]),
        ("oil,900,898,896\na,.5,.7,.1\nb,.3,.2,.9", ["oil", "900", "898", "896"]),
        ("dose,1,5,10,50\na,.5,.7,.1,2.2\nb,.3,.2,.9,3", ["dose", "1", "5", "10", "50"]),
        ("leaf,400,410,420\na,.5,.7,.1\nb,.3,.2,.9", ["leaf", "400", "410", "420"]),
        ("user,1,3,47\nAnn,5,,1\nBo,,2,4", ["user", "1", "3", "47"]),
        (",100m,400m\nAnn,11,50\nBo,12,49", ["Column 1", "100m", "400m"]),
        ('"a" "b"\n"1" 5 7\n"2" 3 2', ["Column 1", "a", "b"]),
        ("# x y\n1.5 2\n3 4.5", ["x", "y"]),
        ("x\n1\n5\n2", ["x"]),
    ],
)
def test_the_header_is_detected(text, names):
    assert [column.name for column in read_text(text).columns] == names


def test_the_header_can_be_chosen():
    assert read_matrix_rows("5,7\n1.5,2\n3,4", header=1) == [[1.5, 2], [3, 4]]
    assert len(read_text("land,2019,2020\nPeru,5,7\nChad,3,2", header=0)) == 3


def test_transposing_swaps_names_and_numbers():
    table = read_text("Title\n" + CLEAN, transpose=True)
    selection = select(table)
    assert selection.matrix.T.tolist() == NUMBERS
    assert selection.names == tuple(NAMES)
    assert table.get_row_names(selection.rows) == HEADER[1:]
    assert read_matrix_rows("1.5 2 7\n3 4 1", transpose=True) == [[1.5, 3], [2, 4], [7, 1]]


@pytest.mark.parametrize(
    ("name", "labels"), [("No", "1 2 3 4"), ("Year", "2001 2002 2005 2009"), ("gene", "7157 672 9 40")]
)
def test_transposing_keeps_numbers_that_name_the_rows_out_of_the_data(name, labels):
    rows = [f"{label},{n}.5,{n * n}.25" for n, label in enumerate(labels.split())]
    selection = select(read_text("\n".join([f"{name},a,b", *rows]), transpose=True))
    assert (selection.names, len(selection.rows)) == (tuple(labels.split()), 2)


def test_a_first_row_that_is_taken_for_data_is_reported():
    assert "No header" in str(read_text("a,1,7\nb,2,3\nc,5,4").notes[0])
    assert not read_text("a,1,7\nb,2,3\nc,5,4", header=0).notes


def test_an_ambiguous_number_is_resolved_by_other_cells_or_reported():
    assert read_matrix_rows("a\tb\n1,234\t0,5\n2,500\t1,5") == [[1.234, 0.5], [2.5, 1.5]]
    assert read_matrix_rows("a\tb\n1,234\t0.5\n2,500\t1.5") == [[1234, 0.5], [2500, 1.5]]
    ambiguous = "a\tb\n1,234\t5\n2,500\t7"
    assert "“1,234” in row 2 was read as 1234" in str(read_text(ambiguous).notes[0])
    assert read_matrix_rows(ambiguous, decimal=",") == [[1.234, 5], [2.5, 7]]


@pytest.mark.parametrize("text_cell", ["oops", "inf", "300 g", "1,2,3", "3K", "5²"])
def test_a_non_numeric_cell_is_reported_with_its_row(text_cell):
    table = read_text(f'a,b\n1.5,2\n\n"{text_cell}",4\n2.5,9\n4,1')
    assert f"“{text_cell}” in row 4" in str(table.columns[0].non_numeric_note)
    assert select(table).matrix.tolist() == [[1.5, 2], [2.5, 9], [4, 1]]


@pytest.mark.parametrize("missing_marker", ["", "NA", "n/a", "NaN", "null", "None", "-", "?", ".", "#N/A", "#REF!"])
def test_only_missing_values_in_used_columns_drop_rows(missing_marker):
    table = read_text(f"a,b,kind,rare\n1,2,x,\n{missing_marker},4,x,\n2,9,{missing_marker},5\n6,1,x,")
    assert table.columns[0].non_numeric_note is None
    assert (select(table).rows.tolist(), select(table).dropped_row_count) == ([0, 2, 3], 1)
    filled = select(table, fill=True)
    assert (filled.matrix[1].tolist(), filled.imputed_cell_count) == ([3, 4], 1)


def test_roles_are_inferred_and_can_be_overridden():
    rows = [
        f"{i},{900 - 7 * i},P{i},2024-01-0{i},{2020 + i % 2},7,{i % 2},{'ab'[i % 2]},{i * i},{i}.5" for i in range(1, 7)
    ]
    table = read_text("\n".join(["n,userId,who,day,year,k,class,kind,x,y", *rows]))
    assert [(column.role, str(column.reason or "")) for column in table.columns] == [
        ("name", "row numbers"),
        ("name", "IDs"),
        ("name", ""),
        ("ignored", "dates"),
        ("ignored", "dates"),
        ("ignored", "constant"),
        ("class", "group codes"),
        ("class", ""),
        ("number", ""),
        ("number", ""),
    ]
    changed = table.assign_roles({"year": Role.CLASS, "n": Role.NUMBER})
    assert select(changed).names == ("n", "x", "y")
    assert changed.get_column("year").get_labels().get_texts(slice(2)) == ["2021", "2020"]


@pytest.mark.parametrize(("name", "expected"), [("x", ("x", "y")), ("No.", ("y",)), ("", ("y",))])
def test_a_consecutive_x_in_a_two_column_table_is_still_a_measurement(name, expected):
    assert select(read_text(f"{name},y\n1,5\n2,3\n3,8\n4,1\n5,9")).names == expected


def test_a_ratings_grid_keeps_its_missing_values_and_row_names():
    table = read_text("who,sushi,tofu,pie\nAl,,,\nBo,5,,\nCy,,4,1\nDi,2,,\nEd,,,")
    assert table.get_row_names(np.arange(5)) == ["Al", "Bo", "Cy", "Di", "Ed"]
    assert [int(np.isfinite(c.values).sum()) for c in table.columns if c.is_numeric] == [2, 1, 1]


def test_a_firm_called_total_is_data():
    assert len(read_text("firm,a,b\nShell,5,7\nBP,3,2\nEni,1,1\nTotal,6,4")) == 4


@pytest.mark.parametrize(
    ("last_rows", "height"),
    [
        ("Max,Y,5,27\nTotal,,12,92", 4),
        ("Di,N,5,27\nTotal,,12,92", 4),
        ("Max,Y,5,27\nSD,,1.83,3.16\nMean,,3,23", 4),
        ("Di,Y,5,27\nMax,Y,9,30", 5),
    ],
)
def test_a_row_that_is_only_named_like_a_statistic_is_data(last_rows, height):
    assert len(read_text("name,ok,a,b\nAnn,Y,1,20\nBo,Y,2,24\nCy,Y,4,21\n" + last_rows)) == height


def test_line_breaks_within_quotes_are_kept():
    table = read_text('note,a\n"one,\ntwo",1.5\nthree,2')
    assert table.get_row_names(np.arange(2)) == ["one,\ntwo", "three"]


def test_a_workbook_sheet_is_detected_or_chosen():
    rows = [[name, *row] for name, row in zip(NAMES, NUMBERS, strict=True)]
    data = build_workbook(Cover=[["Report"]], Sales=[["Title"], [], HEADER, *rows], B=[["x"], [1.234]])
    table = read_table(data)
    assert (table.sheets, table.options.sheet) == (("Cover", "Sales", "B"), "Sales")
    assert select(table).matrix.tolist() == NUMBERS
    assert table.source_rows.tolist() == [4, 5, 6, 7]
    assert read_table(data, ReadOptions(sheet="B")).columns[0].values.tolist() == [1.234]


@pytest.mark.parametrize("decimal", [None, ","])
def test_text_in_a_workbook_never_changes_its_numeric_cells(decimal):
    table = read_table(build_workbook(S=[["a"], [1.234], ["1,5"], [-22.345]]), ReadOptions(decimal=decimal))
    assert table.columns[0].values.tolist() == [1.234, 1.5, -22.345]


def test_numbers_typed_as_text_in_a_workbook_read_as_they_would_in_a_csv():
    unambiguous = build_workbook(S=[["a", "b", "c"], ["1,234", "0,5", 0.25], ["2,345", "1,25", 0.75]])
    assert select(read_table(unambiguous)).matrix.tolist() == [[1.234, 0.5, 0.25], [2.345, 1.25, 0.75]]
    ambiguous = build_workbook(S=[["a", "c"], ["1,234", 0.25], ["2,345", 0.75]])
    assert "“1,234” in row 2 was read as 1234" in str(read_table(ambiguous).notes[0])


def test_a_numeric_sheet_is_preferred_to_a_text_sheet():
    data = build_workbook(About=[["By", "Us"], ["For", "You"]], Data=[["x", "y"], [1, 5], [3, 2]])
    assert read_table(data).options.sheet == "Data"


def test_a_vertically_merged_cell_fills_each_row():
    book = openpyxl.Workbook()
    rows = [["kind", "Petal"], [None, "long", "wide"], ["a", 1, 5], [None, 3, 2], ["b", 4, 4]]
    for row in [*rows, [None, 9, 1]]:
        book.active.append([None, *row])
    for cells in ("B1:B2", "C1:D1", "B3:B4", "B5:B6"):
        book.active.merge_cells(cells)
    book.save(file := io.BytesIO())
    table = read_table(file.getvalue())
    assert [column.name for column in table.columns] == ["kind", "long", "wide"]
    assert table.columns[0].get_labels().get_texts() == ["a", "a", "b", "b"]


@pytest.mark.parametrize(
    ("data", "expected_message"),
    [
        (b"", "empty"),
        (b" \n,,\n", "empty"),
        (b"a,b\n", "no rows"),
        (b"name,town\nAl,Rome\nBo,Oslo\n", "no columns of measurements"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a table"),
        (b"PK\x03\x04 and then nothing", "damaged"),
        (b"a,b,c\nx,1,2\ny,1,234,5\nz,3,4\n", "Row 3 has more cells"),
        (b'a,b,c\n1,2,x\n3,4,"y\n5,6,z\n7,8,w\n', "line 3 never ends"),
        (b"a,b\n1,\n2,\n,3\n,4\n", "Fewer than two rows"),
        (b"a,b\n1e200,1\n2e200,3\n", "too large"),
    ],
)
def test_bad_input_names_its_cause(data, expected_message):
    with pytest.raises(InputError, match=expected_message):
        select(read_table(data))


@pytest.mark.parametrize("row", ["1,2,3,4\n", "1 2 3 4\n", '"1","2","3","4"\n', '"a,b",2,3,4\n'])
def test_the_cell_limit_is_exact(monkeypatch, row):
    monkeypatch.setattr(limits, "MAX_CELLS", 400)
    assert len(read_text(row * 100)) == 100
    with pytest.raises(InputError, match="limit of 400 cells"):
        read_text(row * 101)


def test_the_byte_limit_applies_to_the_unpacked_workbook(monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", 10**5)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", " " * 10**6)
    with pytest.raises(InputError, match="limit of 100 kB"):
        read_table(file.getvalue())


def test_a_distant_cell_is_rejected_unless_it_is_only_formatted():
    book = openpyxl.Workbook()
    book.active["A1"] = 1
    book.active["CM1048576"].number_format = "0.0"
    book.save(file := io.BytesIO())
    assert len(read_table(file.getvalue())) == 1
    book.active["CM1048576"] = 1
    book.save(file := io.BytesIO())
    with pytest.raises(InputError, match="25,000,000 cells"):
        read_table(file.getvalue())


def build_ods_file(rows):
    """In an .ods file, a row or a cell may have a repeat count."""
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table")
    )
    sheet = f'<office:spreadsheet><table:table table:name="S">{rows}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {namespaces}><office:body>{sheet}</office:body></office:document-content>",
        )
    return file.getvalue()


def build_repeated_cells(height, width, cell='office:value-type="float" office:value="1.5"'):
    return (
        f'<table:table-row table:number-rows-repeated="{height}">'
        f'<table:table-cell table:number-columns-repeated="{width}" {cell}/></table:table-row>'
    )


def test_a_small_workbook_that_repeats_its_cells_past_a_limit_is_rejected():
    assert read_table(build_ods_file(build_repeated_cells(3, 2))).values.tolist() == [[1.5] * 3] * 2
    text_attributes = f'office:value-type="string" office:string-value="{"x" * 10**5}"'
    for rows in (build_repeated_cells(10**6, 90), build_repeated_cells(10**4, 100, text_attributes)):
        with pytest.raises(InputError, match="limit of"):
            read_table(build_ods_file(rows))


def test_cells_of_a_workbook_keep_their_commas_quotes_and_line_breaks():
    names = ['a,"b"', "two\nlines", "名"]
    table = read_table(build_workbook(Empty=[], S=[["name", "x"], *zip(names, [1, 2, 4], strict=True)]))
    assert table.get_row_names(np.arange(3)) == names


def test_written_text_is_never_a_formula():
    data = write_csv(["=1+1", "名"], [["-x", 'a,"b']], np.array([[-0.1], [1 / 3]]))
    lines = ['\ufeff"\'=1+1","名"', '"\'-x",-0.1', '"a,""b",0.3333333333333333', ""]
    assert data.decode().split("\r\n") == lines
    assert write_csv("abc", [["1.5"]], np.array([[1.5, 2]]), ",").endswith(b'"1.5";1,5;2,0\r\n')


TOKENS = [*',,,;;\t  \n\n\n\r"|#$%()-.e0123456789é名\0', "NA", "id", "Total", "1e999", "1,234", "x"]
CELLS = st.lists(st.sampled_from(TOKENS), max_size=2).map("".join) | st.integers(0, 9).map(str)
OPTIONS = st.builds(
    ReadOptions,
    encoding=st.sampled_from([None, None, "utf-8", "utf-16", "gb18030"]),
    separator=st.sampled_from([None, None, ",", " "]),
    decimal=st.sampled_from([None, ".", ","]),
    header=st.sampled_from([None, None, 0, 1, 3]),
    transpose=st.booleans(),
)
FILES = st.one_of(
    st.binary(),
    st.lists(st.sampled_from(TOKENS), max_size=60).map(lambda tokens: "".join(tokens).encode()),
    st.lists(st.lists(CELLS, max_size=4).map(",".join), max_size=8).map("\n".join).map(str.encode),
)


@pytest.mark.filterwarnings("error")
@given(FILES, OPTIONS)
def test_any_file_gives_a_table_or_an_input_error(data, options):
    try:
        table = read_table(data, options)
        assert len({column.name for column in table.columns}) == len(table.preview[0])
        assert all(len(column.get_labels().codes) == len(table) for column in table.columns)
        assert np.isfinite(select(table, fill=True).matrix).all()
    except InputError as error:
        assert str(error).endswith(".")


def test_a_short_row_is_reported():
    assert "Row 3 is short" in str(read_text("a b c\n1 2 3\n4 6\n7 9 8").notes[0])


def test_a_title_is_not_taken_for_a_header():
    assert read_matrix_rows("My results\nSan Jose;1,5;2\nNew York;3;4,5") == [[1.5, 2], [3, 4.5]]
