"""Each inference rule fires on its kind of table, in any language or position, and not on the opposite kind."""

import numpy as np
import pyarrow as pa
import pytest

from core.components.tables.parse_report import build_parse_notes
from core.errors import InputError
from core.readers.table import Override, ReadOptions, Role, read_table, select
from core.readers.table.rules import CELL_RULES, ROLE_RULES, ROW_RULES
from core.rendering.context import RenderContext
from tests.sampling import scale_example_count

NAMES = ("mass", "width", "height")
DATA = np.random.default_rng(5).normal([9, 20, 140], [1, 3, 30], (12, 3)).round(2)


def format_rows(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


def read_text(text, **options):
    return read_table(text.encode(), ReadOptions(**options))


def read_with_column(name, cells, index=0, **options):
    """Insert a column into DATA. A `name` of None omits the header."""
    rows = [[*row[:index], cell, *row[index:]] for row, cell in zip(DATA.tolist(), cells.split("|"), strict=True)]
    header = [] if name is None else [[*NAMES[:index], name, *NAMES[index:]]]
    return read_text(format_rows(header + rows), **options)


def repeat_cells(texts, count):
    return "|".join(text for text in texts.split("|") for _ in range(count))


def cycle_cells(texts, count):
    return "|".join([texts] * count)


SHUFFLED_RATINGS = "3|5|1|4|4|2|5|3|1|2|4|3"
COUNTS = "4|0|17|3|3|8|1|0|12|5|2|9"
ROLE_CASES = [
    ("empty", "notes", "|" * 11),
    ("censored", "Blei", cycle_cells("<0.5|0.9|0.7", 4)),
    ("censored", "Cd", cycle_cells("ND|1.5|> 20|1.25", 3)),
    ("design levels", "Behandlung", repeat_cells("Kontrolle|5 mg|25 mg", 4)),
    ("design levels", "时间", cycle_cells("0d|7d|14d", 4)),
    ("design levels", "x", repeat_cells("vehicle|1nM|10nM|100nM|1uM|10uM", 2)),
    ("design levels", "x", repeat_cells("none added|5|10|20|40|80", 2)),
    ("design levels", "x", cycle_cells("15 min|30 min|60 min", 4)),
    ("design levels", "income", cycle_cells("<=50K|>50K", 6)),
    ("design levels", "Zeit", cycle_cells("6 Std|24 Std|48 Std", 4)),
    ("design levels", "x", cycle_cells("4°C|25°C|37°C", 4)),
    ("design levels", "dosis", cycle_cells("0 mg|10 mg|50 mg", 4)),
    ("lettered IDs", "Tier", "|".join(f"{7 * n}{'MMMMMF'[n % 6]}" for n in range(1, 13))),
    ("lettered IDs", "x", "|".join(f"{n // 2 + 1}{'ab'[n % 2]}" for n in range(12))),
    ("exponent-like IDs", "well", "|".join(f"{1 + n % 4}E{1 + n // 4}" for n in range(12))),
    ("exponent-like IDs", "clone", "1E1|2E3|4E7|3E12|9B2|5E5|7E1|8E10|2E9|6E4|1E11|3E3"),
    ("unnamed years", "vuosi", repeat_cells("2007|2008|2009", 4)),
    ("years", "Year of study", cycle_cells("2007|2012", 6)),
    ("named codes", "Art", cycle_cells("3|1|7", 4)),
    ("named codes", "country code", cycle_cells("49|33|44", 4)),
    ("named IDs", "patient", repeat_cells("17|4|23|9", 3)),
    ("named IDs", "Sample ID", "|".join(f"{n // 3 + 1}.{n % 3 + 1}" for n in range(12))),
    ("constant", "k", repeat_cells("7", 12)),
    ("rounding noise", "sum", cycle_cells("100|99.99999999999999|100.00000000000001", 4)),
    ("rounding noise", "residual", cycle_cells("0|5.551115123125783e-17|-2.220446049250313e-16", 4)),
    ("rounding noise", "x", cycle_cells("0.1|0.10000000149011612", 6)),
    ("rounding noise", "x", cycle_cells("0|5.55E-17|-1.11E-16", 4)),
    ("mostly empty", "rare", "1.5|2" + "|" * 10),
    ("dates", "when", "|".join(f"2024-03-{n + 10}" for n in range(12))),
    ("years", "Année", cycle_cells("2019|2021", 6)),
    ("calendar fields", "Monat", cycle_cells("3|7|11", 4)),
    ("calendar fields", "día", "4|9|30|2|17|21|8|8|13|27|1|19"),
    ("named codes", "Geschlecht", cycle_cells("0|1", 6)),
    ("named codes", "性别", cycle_cells("2|1|1", 4)),
    ("named codes", "Treatment", cycle_cells("10|20|40", 4)),
    ("named IDs", "Probennummer", cycle_cells("1|2|3|4", 3)),
    ("named IDs", "Bird No.", "1|2|3|4|5|1|2|3|1|2|3|4"),
    ("row numbers", "x", "1|2|3|4|5|6|8|9|10|11|12|13"),
    ("restarting serials", "lfd", "1|2|3|4|5|6|7|8|9|10|11|1"),
    ("restarting serials", "lfd", "1|2|3|4|5|6|1|2|3|4|6|7"),
    ("restarting serials", "x", cycle_cells("101|102|103|104|105|106", 2)),
    ("named IDs", "N°", "1|2|3|4|5|1|2|3|1|2|3|4"),
    ("named IDs", "样品", "1|2|3|4|5|1|2|3|1|2|3|4"),
    ("group codes", "tank", "1|1|1|1|1|2|2|2|3|3|3|3"),
    ("group codes", None, repeat_cells("1|2|5|7", 3)),
    ("group codes", None, cycle_cells("2|4|4", 4)),
    ("group codes", "nem", "1|2|2|1|1|1|2|1|2|2|1|2"),
    ("group codes", "tank", repeat_cells("1|2|3", 4)),
    ("group codes", None, cycle_cells("0|1|1", 4)),
    ("unnamed IDs", None, "|".join(str(842302 + 7919 * n % 5000) for n in range(12))),
    ("classes", "Genotyp", repeat_cells("WT|het|null", 4)),
    ("numbers and words", "x", "1.5|2|3.5|4|9|7|8|oops|bad|lost|what|6"),
    ("names", "who", "|".join("abcdefghijkl")),
    *(
        ("measurements", name, cells)
        for name, cells in [
            ("eggs", COUNTS),
            ("Species", COUNTS),
            ("Art", "71|85|85|90|64|71|77|90|58|66|85|93"),
            ("cfu", "1E5|2E6|4E5|3E7|9E4|5E5|7E6|8E5|2E4|6E6|1E7|3E5"),
            ("x", "1E+05|2E+06|4E+05|3E+07|9E+04|5E+05|7E+06|8E+05|2E+04|6E+06|1E+07|3E+05"),
            ("x", cycle_cells("1E1|1E2|1E3", 4)),
            ("grams", "2003|1998|2011|1987|2003|2020|1995|2001|1979|2008|1998|2015"),
            ("n", "4|30|17|3|13|8|1|0|12|5|2|9"),
            ("colony number", "4|30|17|3|13|8|1|0|12|5|2|9"),
            ("number of species", cycle_cells("1|2|2", 4)),
            ("taste", SHUFFLED_RATINGS),
            (None, SHUFFLED_RATINGS),
            (None, COUNTS),
            ("taste", "1|2|3|4|5|1|2|3|4|5|1|2"),
            ("rating", repeat_cells("1|2|3|4", 3)),
            ("smoker", cycle_cells("0|1|1", 4)),
            ("Days", "4|9|30|2|17|21|8|8|13|27|1|19"),
            ("cups/day", SHUFFLED_RATINGS),
            ("load", cycle_cells("5kg|6kg|7kg", 4)),
            ("wait", "|".join(f"{count} h" for count in (7, 8, 6, 7, 8, 7, 5, 7, 8, 6, 7, 7))),
            ("cups per day", SHUFFLED_RATINGS),
            ("Day", "4.5|9|30|2|17|21|8|8|13|27|1|19"),
            ("load", "|".join(f"{count} kg" for count in SHUFFLED_RATINGS.split("|"))),
            ("load", "|".join(f"{5 + n * n}kg" for n in range(12))),
            ("wait", "|".join(f"{5 + n * n} h" for n in range(12))),
            ("clock", "|".join(str(1.7e9 + n * n / 1000) for n in range(12))),
            ("charge", "|".join(f"{1.6 + n * n / 7}e-19" for n in range(12))),
            ("lead", "<0.5|" + "|".join(str(1.5 + n * n) for n in range(11))),
        ]
    ),
]


@pytest.mark.parametrize("index", [0, 3])
@pytest.mark.parametrize(("rule_name", "name", "cells"), ROLE_CASES)
def test_a_column_gets_its_role_from_the_expected_rule(rule_name, name, cells, index):
    table = read_with_column(name, cells, index)
    assert table.columns[index].rule_name == rule_name
    assert len(table.filter_columns(Role.NUMBER)) == 3 + (rule_name == "measurements")


@pytest.mark.parametrize(("_rule_name", "name", "cells"), ROLE_CASES)
def test_any_column_keeps_its_text_as_a_class(_rule_name, name, cells):
    table = read_with_column(name, cells)
    column = table.assign_roles({table.columns[0].name: Role.CLASS}).columns[0]
    assert column.get_labels().get_texts() == cells.split("|")


def test_every_rule_has_a_case():
    assert {rule.name for rule in ROLE_RULES} == {case[0] for case in ROLE_CASES} | {"months and days"}
    assert {rule.name for rule in ROW_RULES} == {case[0] for case in ROW_CASES}
    assert [rule.name for rule in CELL_RULES] == ["missing-value codes"]


def test_months_and_days_are_recognised_under_any_name():
    rows = [[*row, 5 + n // 4, 3 + 8 * (n % 4)] for n, row in enumerate(DATA.tolist())]
    table = read_text(format_rows([[*NAMES, "kuu", "päivä"], *rows]))
    assert [column.rule_name for column in table.columns[3:]] == ["months and days"] * 2


def test_a_short_serial_number_is_recognised_by_where_it_restarts():
    rows = [["pqr"[n // 4], n % 4 + 1, *row] for n, row in enumerate(DATA.tolist())]
    assert select(read_text(format_rows([["kind", "x", *NAMES], *rows]))).names == NAMES


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (repeat_cells("EU|NA|AS", 4), {"EU", "NA", "AS"}),
        (repeat_cells("male|NA|female", 4), {"male", "", "female"}),
        (repeat_cells("K|Na|Ca", 4), {"K", "Na", "Ca"}),
        ("null|" + repeat_cells("red", 5) + "|" + repeat_cells("blue", 6), {"", "red", "blue"}),
    ],
)
def test_a_missing_marker_is_a_class_only_where_it_behaves_as_one(cells, expected):
    assert set(read_with_column("x", cells).columns[0].get_labels().get_texts()) == expected


def label_rows(data, start=0):
    return [[f"S{start + n}", *row] for n, row in enumerate(data.tolist())]


def build_group_statistics(mean_label, deviation_label):
    return [
        row
        for start in (0, 6)
        for block in [DATA[start : start + 6]]
        for row in (
            *label_rows(block, start),
            [mean_label, *block.mean(axis=0).round(2)],
            [deviation_label, *block.std(axis=0, ddof=1).round(2)],
        )
    ]


ROWS, TOTALS = label_rows(DATA), DATA.sum(axis=0).round(2).tolist()
ROW_CASES = [
    ("counter rows", [["N_unmapped", 900, 800, 70], ["N_noFeature", 50, 60, 7], *ROWS]),
    ("counter rows", [*ROWS, ["__too_low_aQual", 0, 0, 0], ["__alignment_not_unique", 9, 9, 9]]),
    ("labelled statistics", [["全国合计", *TOTALS], *ROWS]),
    ("labelled statistics", [*ROWS, ["Median", *np.median(DATA, axis=0).round(1)], ["Max", *DATA.max(axis=0)]]),
    ("labelled statistics", build_group_statistics("Moyenne", "Écart-type")),
    (
        "labelled statistics",
        [*ROWS[:5], ["Subtotal", *DATA[:5].sum(0)], *ROWS[5:], ["Subtotal", *DATA[5:].sum(0)], ["Total", *TOTALS]],
    ),
    ("labelled statistics", [["Σ", *TOTALS], ["Ø", *DATA.mean(axis=0).round(2)], *ROWS]),
    ("labelled extremes", [*ROWS, ["Min", *DATA.min(axis=0)], ["Max", *DATA.max(axis=0)]]),
    ("unlabelled statistics", build_group_statistics("Keskiarvo", "Hajonta")),
    ("unlabelled statistics", build_group_statistics("", "")),
    ("mean and deviation", build_group_statistics("S98", "S99")),
    ("column totals", [*ROWS[:4], ["EU27", *TOTALS], *ROWS[4:]]),
]


@pytest.mark.parametrize(("_rule_name", "rows"), ROW_CASES)
def test_summary_rows_are_skipped_listed_and_can_be_restored(_rule_name, rows):
    text = format_rows([["sample", *NAMES], *rows])
    table = read_text(text)
    assert np.array_equal(select(table).matrix, DATA)
    assert str(1 + next(n for n, row in enumerate(rows, 1) if row not in ROWS)) in str(table.notes[0])
    assert len(read_text(text, overrides=(Override(table.notes[0].reversal.value),))) == len(rows)
    assert np.array_equal(select(read_text(text, transpose=True)).matrix, DATA.T)


@pytest.mark.parametrize("row", [["Total", 8.1, 25, 99], ["Giant", 95, 410, 3000], ["Mean", 12, 31, 20]])
@pytest.mark.parametrize("index", [0, 5, 12])
def test_a_row_that_summarises_nothing_is_data(row, index):
    assert len(read_text(format_rows([["sample", *NAMES], *ROWS[:index], row, *ROWS[index:]]))) == 13


def test_a_last_row_of_means_is_skipped_under_any_label():
    rows = [[name, *row] for name, row in zip("ABCDEFGHIJKL", DATA.tolist(), strict=True)]
    assert len(read_text(format_rows([["who", *NAMES], *rows, ["Keskiarvo", *DATA.mean(axis=0).round(2)]]))) == 12


@pytest.mark.parametrize("rows", [build_group_statistics("", ""), [["", *TOTALS], *ROWS]])
def test_statistics_are_skipped_in_a_table_without_labels(rows):
    assert np.array_equal(select(read_text(format_rows([NAMES, *(row[1:] for row in rows)]))).matrix, DATA)


def test_statistics_are_skipped_in_a_long_table_without_labels():
    data = np.random.default_rng(1).normal(50, 9, (10_500, 3)).round(2)
    for last_rows in ([], [data.sum(axis=0)], [data.mean(axis=0), data.std(axis=0, ddof=1)]):
        table = read_text(format_rows([NAMES, *np.vstack([data, *last_rows]).round(2).tolist()]))
        assert np.array_equal(select(table).matrix, data)


def test_people_called_min_and_max_are_data():
    assert len(read_text(format_rows([["who", *NAMES], *ROWS, ["Min", 9, 20, 141], ["Max", 8, 21, 150]]))) == 14


def test_art_among_school_grades_is_a_measurement():
    grades = np.random.default_rng(0).integers(1, 6, (20, 3))
    assert select(read_text(format_rows([["Maths", "Art", "Music"], *grades]))).names == ("Maths", "Art", "Music")


def test_a_class_called_average_is_data():
    assert len(read_with_column("grade", cycle_cells("Poor|Average|Good", 4))) == 12


@pytest.mark.parametrize("codes", [[-999], [-200], [999999], [-9999.9], [9999, -99], [-999, -888], [1e30], [-9, -9]])
def test_a_missing_value_code_is_a_gap_unless_it_is_kept(codes):
    data = DATA.copy()
    data[2 : 2 + len(codes), 0] = codes
    text = format_rows([NAMES, *data.tolist()])
    table = read_text(text)
    assert np.flatnonzero(np.isnan(table.values[0])).tolist() == list(range(2, 2 + len(codes)))
    assert np.array_equal(select(read_text(text, overrides=(Override.KEEP_MISSING_CODES,))).matrix, data)
    assert table.columns[0].missing_codes == tuple(sorted(set(codes)))


@pytest.mark.parametrize(
    "cells",
    [
        "950|" + COUNTS[2:],
        "-73.5|" + COUNTS[2:],
        "1000|" + COUNTS[2:],
        "999|400|870|640|910|120|330|505|760|220|815|90",
        "-200|150|-120|90|-60|30|210|-170|40|0|75|-15",
        cycle_cells("-1|0|1|2", 3),
    ],
)
def test_a_real_outlier_is_a_value(cells):
    assert read_with_column("x", cells).values[0].tolist() == list(map(float, cells.split("|")))


@pytest.mark.parametrize(
    "template",
    [
        *("{} b", "{} ep", "{}*", "{} (p)", "{}a", "{} E", "{} (est.)", "{} ± 0.4ab", "<{}", "≥ {}"),
        *("{}¹", "{} ²⁾", "{} 1)", "{} b e", "{} (b)(e)", "{} (0.4)", "{} AB"),
    ],
)
def test_an_annotated_number_is_its_number(template):
    cells = [template.format(x) if n in (2, 7) else str(x) for n, x in enumerate(DATA[:, 0] + 1)]
    assert np.array_equal(select(read_with_column("x", "|".join(cells))).matrix[:, 0], DATA[:, 0] + 1)
    assert len(select(read_with_column("x", "|".join(cells), overrides=(Override.ANNOTATIONS_ARE_GAPS,))).rows) == 10


@pytest.mark.parametrize("cell", ["10⁵", "3×10³", "2⁸", "12½", "12 Main St"])
def test_a_power_or_a_fraction_is_not_a_footnote(cell):
    assert np.isnan(read_with_column("x", f"{COUNTS[:-1]}{cell}").values[0, -1])


@pytest.mark.parametrize("marker", [":", ": c", ":z"])
def test_eurostat_colons_are_gaps(marker):
    column = read_with_column("x", cycle_cells(f"1.5|{marker}|7.25", 4)).columns[0]
    assert (column.role, np.isnan(column.values).sum()) == (Role.NUMBER, 4)


PLAIN_ROWS = DATA.tolist()
CITIES = ["Oslo", "New York", "Rome", "Rio de Janeiro", *(f"Town{n}" for n in range(8))]
LAYOUTS = {
    "years and words": (format_rows([["pays", "Écart", 1990, 2005], *ROWS]), ("Écart", "1990", "2005")),
    "uneven wavelengths": (format_rows([["wine", 254, 365.5, 700], *ROWS]), ("254", "365.5", "700")),
    "unordered numbers": (format_rows([["geeni", 24, 6, 48], *ROWS]), ("24", "6", "48")),
    "unordered numbers beside a heading": (
        format_rows([["City", 10, 22, 5], *(["abcdefghijkl"[n].upper(), *row] for n, row in enumerate(PLAIN_ROWS))]),
        ("10", "22", "5"),
    ),
    "descending wavenumbers": (format_rows([[3400, 1715, 1050], *PLAIN_ROWS]), ("3400", "1715", "1050")),
    "stacked words": (
        format_rows([["", "left", "", "right"], ["id", "x", "y", "x"], *ROWS]),
        ("left x", "left y", "right x"),
    ),
    "stacked numbers": (
        format_rows(
            [
                ["side", "L", "L", "R"],
                ["trial", 1, 2, 1],
                ["", "", "", ""],
                *([n, *row] for n, row in enumerate(PLAIN_ROWS)),
            ]
        ),
        ("L 1", "L 2", "R 1"),
    ),
    "words over years": (
        format_rows([["", "m", "m", "f"], ["", 2019, 2020, 2019], *ROWS]),
        ("m 2019", "m 2020", "f 2019"),
    ),
    "named index": (format_rows([NAMES, ["sample"], *ROWS], " "), NAMES),
    "spaces and decimal commas": (format_rows([NAMES, *PLAIN_ROWS], " ").replace(".", ","), NAMES),
    "shuffled index": (format_rows([NAMES, *([n * 7 % 12, *row] for n, row in enumerate(PLAIN_ROWS))], "  "), NAMES),
    "printed size": (format_rows([NAMES, *ROWS], " ") + "\n[12 rows x 3 columns]\n", NAMES),
    "names with spaces": (
        format_rows([NAMES, *([city, *row] for city, row in zip(CITIES, PLAIN_ROWS, strict=True))], " "),
        NAMES,
    ),
    "two words in every name": (format_rows([NAMES, *([f"Car {name}", *row] for name, *row in ROWS)], " "), NAMES),
    "R matrix": (format_rows([NAMES, *([f"[{n},]", *row] for n, row in enumerate(PLAIN_ROWS, 1))], " "), NAMES),
    "numbers beside a class": (
        format_rows([[3, 2, 1, "Klasse"], *([*row, "ab"[n % 2]] for n, row in enumerate(PLAIN_ROWS))]),
        ("3", "2", "1"),
    ),
    "long prose": (
        "Run 7 of 12, at 20 degrees, by hand, as before\n" * 70 + "\n" + format_rows([NAMES, *PLAIN_ROWS], " "),
        NAMES,
    ),
    "prose with commas": (
        "Weighed, measured, and, at last, 3, counted\nSee notes\n" + format_rows([NAMES, *PLAIN_ROWS]),
        NAMES,
    ),
    "prose and no header": (
        "Messwerte vom Montag im Labor\nalle von Hand notiert und geprüft\n" + format_rows(PLAIN_ROWS, " "),
        ("Column 1", "Column 2", "Column 3"),
    ),
    "doubled tabs in the header": ("mass\t\twidth\t\t\theight\n" + format_rows(PLAIN_ROWS, "\t"), NAMES),
    "doubled tabs in the data": (format_rows([NAMES], "\t") + format_rows(PLAIN_ROWS, "\t\t"), NAMES),
    "commas in keys": (
        format_rows([["a,b,c", *NAMES], *([f"1,2,K{n}", *row] for n, row in enumerate(PLAIN_ROWS))], "\t"),
        NAMES,
    ),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_header_and_the_separator_are_found(layout):
    text, names = LAYOUTS[layout]
    selection = select(read_text(text))
    assert selection.names == names
    assert np.array_equal(selection.matrix, DATA)


@pytest.mark.parametrize("row", [["blank", 0, 0, 0], ["control", 0.4, 0.1, 0.7], ["S99", 9, 21, 14]])
def test_an_unusual_first_row_is_not_a_header(row):
    assert len(read_text(format_rows([row, *ROWS]))) == 13


def test_two_tabs_around_a_gap_are_not_collapsed():
    table = read_text("a\tb\tc\n1.5\t\t3\n4\t5.5\t6\n7\t8\t9.5\n")
    assert np.array_equal(table.values[:, 0], [1.5, np.nan, 3], equal_nan=True)


@pytest.mark.parametrize("separator", [" ", "\t"])
def test_spaces_as_the_separator_include_tabs(separator):
    assert np.array_equal(
        select(read_text(format_rows([NAMES, *PLAIN_ROWS], separator * 2), separator=" ")).matrix, DATA
    )


@pytest.mark.parametrize("index", [0, 1, 3, 4])
@pytest.mark.parametrize("classes", [["健康", "患病"], ["0h", "24h"]])
def test_a_class_row_survives_transposing(index, classes):
    rows = [
        ["gene", *(f"S{n}" for n in range(12))],
        *([name, *row] for name, row in zip(NAMES, DATA.T.tolist(), strict=True)),
    ]
    rows.insert(index, ["state", *classes * 6])
    table = read_text(format_rows(rows), transpose=True)
    assert np.array_equal(select(table).matrix, DATA)
    assert [column.get_labels().get_texts() for column in table.filter_columns(Role.CLASS)] == [classes * 6]


def test_a_wide_table_with_quotes_and_windows_lines_reads_exactly():
    data = np.random.default_rng(0).normal(size=(4, 300))
    rows = [['""', *(f'"g{n}"' for n in range(300))], *([f'"s{n}"', *row] for n, row in enumerate(data.tolist()))]
    selection = select(read_text("\ufeff" + format_rows(rows).replace("\n", "\r\n")))
    assert selection.names[-1] == "g299"
    assert np.array_equal(selection.matrix, data)


def test_a_ragged_wide_table_omits_only_its_blank_rows_and_columns():
    data = np.random.default_rng(0).normal(size=(450, 260)).round(2)
    rows = [["", *row] for row in data.tolist()]
    rows[-1].append(7)
    table = read_text(format_rows([["", *(f"v{n}" for n in range(261))], [], *rows, [""] * 3]).rstrip("\n"))
    assert np.array_equal(table.values[:260].T, data)
    assert (table.values[260, -1], table.source_rows[0], table.columns[0].source_number) == (7, 3, 2)


def test_a_table_keeps_no_parsed_cells_in_memory():
    text, allocated_bytes = format_rows([NAMES, *PLAIN_ROWS * 2000]), pa.total_allocated_bytes()
    table = read_text(text)
    assert pa.total_allocated_bytes() - allocated_bytes < len(text) / 10
    assert table.columns[0].get_labels().get_texts(slice(2)) == [str(row[0]) for row in PLAIN_ROWS[:2]]


@pytest.mark.parametrize("second_row", ["Bo,,,", "\nBo,1,2,4", "Bo,not seen,not seen,4"])
def test_a_first_row_of_repeated_ratings_is_not_a_header_level(second_row):
    table = read_text(f"name,a,b,c\nAnn,5,5,3\n{second_row}\nCy,1,4,2\nDi,2,2,5\nEd,3,1,1\n")
    assert (table.options.header, len(table)) == (1, 5)


def test_a_space_between_thousands_does_not_split_a_tab_separated_file():
    table = read_table(b"pressure\tdepth\n1 005.2\t3.5\n1 012.7\t1.25\n2 998.1\t7.5\n")
    assert select(table).matrix.tolist() == [[1005.2, 3.5], [1012.7, 1.25], [2998.1, 7.5]]


def test_random_measurements_keep_every_row_and_column():
    generator = np.random.default_rng(0)
    for _case in range(scale_example_count(30)):
        row_count, column_count = generator.integers(6, 60), generator.integers(2, 7)
        scales = 10.0 ** generator.integers(0, 3, column_count)
        data = (scales * generator.lognormal(0, 0.6, (row_count, column_count))).round(generator.integers(1, 4))
        text = format_rows([[f"v{n}" for n in range(column_count)], *data.tolist()])
        assert np.array_equal(select(read_text(text)).matrix, data), text


def test_random_cells_give_a_table_or_an_input_error():
    cells = '|1|2|3|0|-999|2.5|1,5|1e308|<0.5|28 b|6h|1M|5 kg|3 ± 1|:|null|Total|Mean|SD|Month|ID|[1,]|性别|"'
    generator, table_count, case_count = np.random.default_rng(0), 0, scale_example_count(40)
    for _case in range(case_count):
        pool = generator.choice(cells.split("|"), generator.integers(1, 7))
        rows = generator.choice(pool, generator.integers(1, [14, 6]))
        text = format_rows(rows, generator.choice(list(",;\t ")))
        try:
            table = read_text(text, transpose=bool(generator.integers(2)))
        except InputError:
            continue
        table_count += 1
        assert all(len(column.get_labels().codes) == len(table) for column in table.columns), text
    assert table_count > 0.4 * case_count


@pytest.mark.parametrize("flagged_rows", [(0,), (2, 7), (1, 2, 3, 5, 8, 9)], ids=len)
@pytest.mark.parametrize("template", ["{}A", "{}B", "{}H", "{} L", "{}AB", "{}#", "{} ##", "{}¶", "{}!", "*{}"])
def test_a_flag_among_plain_numbers_keeps_its_number(template, flagged_rows):
    table = read_with_column(
        "x", "|".join(template.format(x) if n in flagged_rows else str(x) for n, x in enumerate(DATA[:, 0]))
    )
    assert np.array_equal(select(table).matrix[:, 0], DATA[:, 0])
    assert f"are read as their numbers: {len(flagged_rows)}" in str(table.notes[0])


def test_a_column_of_capital_significance_letters_is_a_measurement():
    cells = "|".join(f"{x}{('A', 'AB', 'B', 'C')[n % 4]}" for n, x in enumerate(DATA[:, 0]))
    assert np.array_equal(select(read_with_column("x", cells)).matrix[:, 0], DATA[:, 0])


@pytest.mark.parametrize("cell", ["1.2B", "1.5L", "600K", "600M"])
def test_a_multiplier_or_a_larger_unit_is_not_a_flag(cell):
    column = read_with_column("x", "|".join([*(str(500 + n * n) for n in range(11)), cell])).columns[0]
    assert cell in str(column.non_numeric_note)


@pytest.mark.parametrize("cells", [cycle_cells("1|2|3A|3B|3A|4", 2), "|".join(f"{n * n}#" for n in range(12))])
def test_labels_that_end_like_flags_are_not_measurements(cells):
    assert select(read_with_column("x", cells)).names == NAMES


@pytest.mark.parametrize("names", [("1A", "1B", "2A"), ("1a", "1b", "2a"), ("1#", "2#", "3#")])
def test_names_that_end_like_flags_are_a_header(names):
    assert select(read_text(format_rows([names, *(DATA / 10).round(3)]))).names == names


@pytest.mark.parametrize(
    "error", ["#DIV/0!", "#VALUE!", "#NAME?", "#WERT!", "#NV", "#¡REF!", "#ДЕЛ/0!", "Err:502", "####"]
)
def test_spreadsheet_errors_are_gaps(error):
    numbers = read_with_column("x", cycle_cells(f"1.5|{error}|7.25", 4))
    assert select(numbers).matrix[:, 0].tolist() == [1.5, 7.25] * 4
    classes = read_with_column("x", cycle_cells(f"a|{error}|b", 4)).columns[0]
    assert classes.get_labels().get_texts() == ["a", "", "b"] * 4


def test_an_ambiguous_name_is_reported_with_a_reversal():
    table = read_with_column("Art", SHUFFLED_RATINGS)
    markup = RenderContext().render_all(build_parse_notes(table))
    assert "Left out: Art (group codes)" in markup
    assert "Use “Art”" in markup
    assert select(table.assign_roles({"Art": Role.NUMBER})).names == ("Art", *NAMES)
