import io

import numpy as np
import pytest
from numpy.testing import assert_allclose
from openpyxl import Workbook

from core.components.tables.upload import OPTION_NAMES
from core.scenes.pca import LESSON
from tests.scenes.driver import LessonDriver
from tests.scenes.pca.helpers import TABLE, run_notebook

VALUES = np.random.default_rng(3).uniform(1, 9, (8, 3)).round(2)


def write_rows(template, header):
    return "\n".join([header, *(template.format(*row, name=f"s{'abcdefgh'[i]}") for i, row in enumerate(VALUES))])


def write_workbook():
    workbook, file = Workbook(), io.BytesIO()
    sheet = workbook.create_sheet("Data")
    sheet["B2"] = "Survey"
    for row in [["name", "a", "b", "c"], *([f"s{'abcdefgh'[i]}", *row] for i, row in enumerate(VALUES.tolist()))]:
        sheet.append([None, *row])
    workbook.save(file)
    return file.getvalue()


FILES = {
    "gaps.csv": TABLE,
    "it's 数据.csv": write_rows("{name},{0},{1},{2}", '名称,"a\'""",长度,\\c').encode(),
    "title.csv": write_rows("{name};{0};{1};{2}", "Größen\n\nName;a;b;c").replace(".", ",").encode("cp1252"),
    "units.tsv": write_rows("{name}\t{0} kg\t1'00{1}\t{2}", "name\ta\tb\tc").encode("utf-16"),
    "spaces.txt": write_rows("  {0}   {1} {2}", "a b c").encode(),
    "multiline.csv": write_rows('"{name}\nmore",{0},{1},{2}', "name,a,b,c").encode(),
    "book.xlsx": write_workbook(),
}


def assert_notebook_matches_page(driver):
    variables, results = run_notebook(driver), driver.results
    assert_allclose(variables["variances"], results["variances"])
    assert_allclose(variables["loadings"], results["loadings"], atol=1e-9)
    assert variables["figure"].data
    return variables


@pytest.mark.parametrize("name", FILES)
def test_the_notebook_reads_the_file_and_gives_the_values_of_the_page(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / name).write_bytes(FILES[name])
    variables = assert_notebook_matches_page(LessonDriver(LESSON).upload_file(name, FILES[name]))
    assert name == "units.tsv" or "corrections" not in variables


def test_the_notebook_follows_a_change_to_the_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "t.csv").write_bytes(TABLE.replace(b"Di,6", b"Di,60"))
    assert run_notebook(LessonDriver(LESSON).upload_file("t.csv", TABLE))["X"].max() == 60


def test_the_notebook_includes_pasted_cells_and_repeats_a_transposition():
    driver = LessonDriver(LESSON).upload_file("", write_rows("{name}\t{0}\t{1}\t{2}", "\tp\tq\tr").encode())
    transposed = driver.set_value("table-option", "true", index=OPTION_NAMES.index("transpose"))
    assert assert_notebook_matches_page(transposed)["X"].shape == (3, 8)


@pytest.mark.parametrize(
    "params",
    [
        {"scale": "false", "flip": "2", "labels": "extremes", "colour": "6", "title": "'\"\\"},
        {"data": "iris", "z": "3", "labels": "all", "extra_rows": "2-9"},
        {"data": "iris", "roles": "m---c", "extra_rows": "2"},
        {"data": "digits"},
    ],
)
def test_the_notebook_repeats_the_choices(params):
    assert_notebook_matches_page(LessonDriver(LESSON, **params))


def test_the_notebook_projects_supplementary_data():
    driver = LessonDriver(LESSON, fill="true", transform="log", extra_columns="6", extra_rows="Chinstrap")
    variables, results = assert_notebook_matches_page(driver), driver.results
    assert_allclose(variables["supplementary_scores"], results["supplementary_rows"]["scores"])
    assert_allclose(variables["supplementary_correlations"], results["supplementary_columns"]["correlations"])
