import doctest
import io
import os
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import eigenlens
from core import api
from core.maths.least_squares import solve
from core.maths.svd import svd

ROOT = Path(__file__).parent.parent
PIXELS = np.random.default_rng(0).integers(0, 256, (6, 8, 3), dtype=np.uint8)
IMPORT_CHECK = """
import doctest, sys
import eigenlens.launcher
assert "numpy" not in sys.modules
from {package}.errors import InputError
from {package}.maths.svd import svd
assert eigenlens.InputError is InputError
assert type(eigenlens.svd("1")) is type(svd([[1]]))
assert doctest.testfile(sys.argv[1], module_relative=False, encoding="utf-8").failed == 0
assert not {{"streamlit", "{absent_module}"}} & set(sys.modules)
"""


def run_import_check(directory, package, absent_module):
    script = IMPORT_CHECK.format(package=package, absent_module=absent_module)
    environment = os.environ | {"PYTHONPATH": str(directory)}
    subprocess.run([sys.executable, "-c", script, ROOT / "docs/api.md"], cwd=directory, env=environment, check=True)


def test_reference_examples_pass_and_cover_every_export():
    reference = ROOT / "docs/api.md"
    failure_count, example_count = doctest.testfile(str(reference), module_relative=False, encoding="utf-8")
    assert (failure_count, example_count > 0) == (0, True)
    assert set(re.findall(r"^#+ `(\w+)", reference.read_text("utf-8"), re.MULTILINE)) == set(eigenlens.__all__)
    assert eigenlens.__all__ == api.__all__
    assert set(eigenlens.__all__) <= set(dir(eigenlens))


def test_checkout_loads_each_class_once_and_no_streamlit():
    run_import_check(ROOT, "core", "eigenlens.core.errors")


def test_wheel_provides_the_typed_api_outside_the_checkout(tmp_path):
    install = ["pip", "install", "--quiet", "--no-deps", "--no-build-isolation", "--no-compile", "--target", tmp_path]
    subprocess.run([sys.executable, "-m", *install, ROOT], check=True)
    assert (tmp_path / "eigenlens/py.typed").exists()
    assert (tmp_path / f"eigenlens-{eigenlens.__version__}.dist-info").exists()
    run_import_check(tmp_path, "eigenlens.core", "core")


@pytest.mark.parametrize(
    "matrix",
    [
        "0.1 0.3; 1 3",
        [[0.1, 0.3], [1, 3]],
        ((Fraction(1, 10), np.float32(0.3)), (np.True_, np.int8(3))),
        np.array([[0.1, 0.3], [1, 3]]),
        np.float32([[0.1, 0.3], [1, 3]]),
        [np.float32([0.1, 0.3]), [1.0, 3.0]],
    ],
)
def test_every_input_type_gives_the_same_exact_matrix(matrix):
    assert eigenlens.read_matrix(matrix).text == "0.1 0.3;1 3"
    assert eigenlens.svd(matrix).rank == eigenlens.solve(matrix, "1 2").rank == 1
    assert eigenlens.eigen(matrix).eigenvalues == (3.1, 0)
    assert eigenlens.quadratic_form(matrix).definiteness == "indefinite"
    assert eigenlens.fit_pca(matrix).variances == pytest.approx([2])
    assert eigenlens.decompose(matrix).spectrum.rank_for(1.0) == 1


def test_conversion_preserves_every_digit():
    matrix = eigenlens.read_matrix([[0.1 + 0.2, 2**60 + 1, Fraction(1, 3)]])
    assert matrix.reals == ((Fraction("0.30000000000000004"), 2**60 + 1, Fraction(1, 3)),)
    assert eigenlens.read_matrix(matrix.text).reals == matrix.reals


@pytest.mark.parametrize("dtype", [np.uint8, np.int64, np.float32, np.float64])
def test_module_level_functions_accept_arrays(dtype):
    matrix = np.array([[100, 200], [50, 100]], dtype)
    assert svd(matrix).sigma.tolist() == [250, 0]
    assert not any(solve(matrix, matrix[:, 0]).residual)


@pytest.mark.parametrize("target", ["2 8", "2; 8", [2, 8], np.array([[2.0], [8.0]])])
def test_target_may_be_a_row_or_a_column(target):
    solution = eigenlens.solve(np.diag([2, 4]), target)
    assert solution.x == eigenlens.solve(np.eye(2), solution.x).x == (1, 2)


@pytest.mark.parametrize("name", ["read_matrix", "eigen", "svd", "quadratic_form", "fit_pca", "decompose"])
@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ([[1, 2], [3]], "equal length; got [[1, 2], [3]]"),
        ("1 2; 3", "='1 2; 3': Row 2"),
        ([], "empty; got shape (0,)"),
        (np.empty((0, 2)), "empty; got shape (0, 2)"),
        ([1, 2], "got shape (2,)"),
        (None, "got None"),
        ([[1, 2], [3, 4j]], "[1, 1] must be a finite real number; got 4j"),
        ([[1, "a"], [3, 4]], "[0, 1] must be a finite real number; got 'a'"),
        (np.array([[1, np.inf], [3, 4]]), "[0, 1] must be a finite real number"),
        (np.ma.masked_equal(np.eye(2), 0), "masked entries; got 2"),
    ],
)
def test_invalid_array_error_names_the_parameter_and_value(name, value, expected):
    with pytest.raises(eigenlens.InputError, match=f"^(matrix|data|image).*{re.escape(expected)}"):
        getattr(eigenlens, name)(value)


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("eigen", [np.ones((2, 3))], r"matrix .* \(2, 3\)"),
        ("svd", [np.eye(13)], r"matrix .* 12 .* \(13, 13\)"),
        ("svd", [[[1e60]]], r"matrix\[0, 0\] .* 1e\+60"),
        ("quadratic_form", ["1 2"], r"matrix .* \(1, 2\)"),
        ("solve", [np.eye(2), [1, 2, 3]], "target .* length 3"),
        ("solve", [np.eye(4), np.eye(2)], r"target .* \(2, 2\)"),
        ("solve", [np.eye(2), [1, np.nan]], r"target\[1\] .* nan"),
        ("fit_pca", [[[1, 2]]], r"data.shape=\(1, 2\)"),
        ("decompose", [np.zeros((3, 5, 5))], r"image .* \(3, 5, 5\)"),
        ("decompose", [[[0, 256]]], "image .* 0 to 256"),
        ("decompose", [np.broadcast_to(np.uint8(0), (9000, 9000))], "image .* 9000"),
        ("decompose", [Image.new("L", (0, 0))], "image .* width 0"),
        ("read_image", [b"text"], "source=b'text'"),
        ("read_table", ["missing.csv"], "source='missing.csv'"),
        ("read_table", [3], "source .* got 3"),
    ],
)
def test_out_of_range_error_names_the_parameter_and_value(name, arguments, expected):
    with pytest.raises(eigenlens.InputError, match=expected):
        getattr(eigenlens, name)(*arguments)


def test_table_from_any_source_gives_the_same_pca(tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("x,y\n1.5,2.5\n2.5,0.5\n4.5,\n0.5,7.5\n")
    expected = eigenlens.fit_pca([[1.5, 2.5], [2.5, 0.5], [0.5, 7.5]]).components
    for source in (path, str(path), path.read_bytes(), path.read_text()):
        assert eigenlens.fit_pca(eigenlens.read_table(source)).components == pytest.approx(expected)


def test_image_from_any_source_has_numpys_singular_values(tmp_path):
    image, path = Image.fromarray(PIXELS), tmp_path / "image.png"
    image.save(path)
    photos = [eigenlens.read_image(source) for source in (path, str(path), path.read_bytes())]
    rgba = np.asarray(image.convert("RGBA"))
    expected = np.linalg.svdvals(np.moveaxis(PIXELS, 2, 0).astype(float))
    for source in (*photos, photos[0].picture, image, PIXELS, PIXELS.tolist(), PIXELS / 255, PIXELS * 1.0, rgba):
        result = eigenlens.decompose(source)
        assert result.spectrum.sigma == pytest.approx(expected, rel=1e-4)
        assert np.array_equal(result.rebuild(6).pixels, PIXELS)


@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA", "I;16"])
def test_pillow_image_is_read_like_its_file(mode):
    exif, buffer = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6  # Orientation: rotate by 90°.
    Image.fromarray(PIXELS[..., 0] if mode == "I;16" else PIXELS).convert(mode).save(buffer, "PNG", exif=exif)
    actual, expected = (eigenlens.read_image(source).picture for source in (Image.open(buffer), buffer.getvalue()))
    assert actual.pixels.shape[:2] == (8, 6)
    assert np.array_equal(actual.pixels, expected.pixels)
