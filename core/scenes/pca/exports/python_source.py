"""Python source that repeats an analysis, for the notebook and for "Copy as NumPy".

Users' text enters it only through `repr`.
"""

import csv
import inspect
import io
from collections.abc import Collection, Iterable, Sequence
from itertools import groupby
from pprint import pformat
from typing import Any

import numpy as np

from ....readers.table import Column
from ....runtime import Context
from ....runtime.jobs import choose_lane
from ..model.analysis import PcaAnalysis

_MAX_VERIFIED_CELLS = 2 * 10**6
_LINE_WIDTH = 100


def build_reading_source(analysis: PcaAnalysis, context: Context, extra_columns: Iterable[Column] = ()) -> str:
    """Define `cells`, the text of the file's data rows, and `table`, its numbers in the columns that are used.

    The file's width includes `extra_columns`. A sample or pasted cells have no file, so their text is included.
    """
    from . import file_reader  # Deferred: importing pandas would delay the first frame.

    source, data = analysis.source, analysis.data
    table, upload = source.table, source.upload
    columns = [table.columns[number - 1] for number in (*data.column_numbers, *data.supplementary_columns)]
    width = max(column.source_number for column in (*columns, *extra_columns))
    width = int(table.source_rows.max()) if table.options.transpose else width
    content = context.runtime.sessions.read_upload(upload) if upload else _write_sample_csv(table.columns)
    options, decimal = _list_pandas_options(analysis), table.options.decimal or "."
    file = repr(upload.name) if upload and upload.name else f"io.BytesIO({content!r})"

    def find_corrections() -> dict[tuple[int, int], float | None]:
        """Run the notebook's reader, and return Eigenlens's value of each cell that it reads differently."""
        cells = file_reader.read_cells(io.BytesIO(content), options, width)
        cells = cells.T if table.options.transpose else cells
        numbers = [column.source_number for column in columns]
        actual = file_reader.parse_numbers(cells.reindex(table.source_rows, columns=numbers), decimal).to_numpy()
        corrections: dict[tuple[int, int], float | None] = {}
        for column, values in zip(columns, actual.T, strict=True):
            values = np.where(np.isin(values, column.missing_codes), np.nan, values)
            for index in np.flatnonzero(~np.isclose(values, column.values, rtol=1e-14, atol=0, equal_nan=True)):
                value = float(column.values[index])
                corrections[int(table.source_rows[index]), column.source_number] = None if np.isnan(value) else value
        return corrections

    lines = [
        "import io\nfrom typing import IO, Any\n\nimport numpy as np\nimport pandas as pd\n\n",
        inspect.getsource(file_reader.read_cells) + "\n",
        inspect.getsource(file_reader.parse_numbers) + "\n",
        f"file = {file}",
        "# The rows that hold data, and the columns in use, by their numbers in the file.",
        f"rows = {format_ranges(table.source_rows)}",
        _format_assignment("columns", {column.source_number: column.name for column in columns}),
        f"cells = read_cells(file, {options!r}, {width}){'.T' * table.options.transpose}.reindex(rows)",
        f"table = parse_numbers(cells.reindex(columns=list(columns)), decimal={decimal!r})",
    ]
    if codes := {c.source_number: list(map(float, c.missing_codes)) for c in columns if c.missing_codes}:
        lines += [_format_assignment("missing_codes", codes), "table = table.mask(table.isin(missing_codes))"]
    if upload and len(table) * len(table.columns) <= _MAX_VERIFIED_CELLS:
        key = ("pca corrections", source.key, width, tuple(column.name for column in columns))
        if corrections := context.run_job(key, find_corrections, choose_lane(len(content)), upload.id):
            lines += [
                "# Cells, by row and column, that Eigenlens reads by rules of its own. None is a gap.",
                _format_assignment("corrections", corrections),
                "for position, value in corrections.items():\n    table.loc[position] = value",
            ]
    return "\n".join([*lines, "table = table.rename(columns=columns)"])


def build_preprocessing_source(analysis: PcaAnalysis) -> str:
    """From `table`, define the data frames `measurements` and `fitted`, and the matrix `X`."""
    data, transform = analysis.data, analysis.state.transform
    supplementary_names = [column.name for column in data.supplementary_columns.values()]
    lines = [
        f"measurements = table.drop(columns={supplementary_names!r})" if supplementary_names else "measurements = table"
    ]
    fills_gaps = bool(data.selection.imputed_cell_count)
    lines.append(f"measurements = measurements.dropna(how={'all' if fills_gaps else 'any'!r})")
    if transform != "none":
        lines.append(f"measurements = np.{transform}(measurements)")
    fitted = "measurements"
    if len(data.supplementary_rows):
        lines.append(
            f"supplementary_rows = {format_ranges(analysis.source.table.source_rows[data.supplementary_rows])}"
        )
        fitted += ".drop(index=supplementary_rows)"
    if fills_gaps:
        lines.append(f"measurements = measurements.fillna({fitted}.mean())")
    return "\n".join([*lines, f"fitted = {fitted}", "X = fitted.to_numpy()"])


def build_fit_source(*, centre: bool, scale: bool, rank: int, flipped: Collection[int]) -> str:
    """From `X`, define `variances`, `loadings` and `scores`. `flipped` holds component numbers, from 1."""
    return "\n".join(
        [
            "mean = X.mean(axis=0)" if centre else "mean = 0",
            "scale = np.where(np.ptp(X, axis=0) > 0, X.std(axis=0, ddof=1), 1)" if scale else "scale = 1",
            "Z = (X - mean) / scale",
            "# The SVD of Z gives the eigenvalues and eigenvectors of the covariance matrix Z.T @ Z / (n - 1).",
            "U, sigma, Vt = np.linalg.svd(Z, full_matrices=False)",
            f"variances = sigma[:{rank}] ** 2 / (len(Z) - 1)",
            f"loadings = Vt[:{rank}]  # one row for each component",
            build_sign_source(rank, flipped),
            "scores = Z @ loadings.T",
        ]
    )


def build_sign_source(rank: int, flipped: Collection[int]) -> str:
    lines = [
        "for row in loadings:  # make the largest entry positive; in a tie, the first",
        "    row *= np.sign(row[np.argmax(abs(row) >= (1 - 1e-9) * abs(row).max())])",
    ]
    if indices := sorted(number - 1 for number in flipped if number <= rank):
        lines.append(f"loadings[{indices}] *= -1")
    return "\n".join(lines)


def format_ranges(numbers: np.ndarray) -> str:
    """Return source for the array `numbers`, such as `np.r_[2:5, 7]`."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers.tolist()), lambda pair: pair[1] - pair[0])]
    return "np.r_[" + ", ".join(f"{run[0]}:{run[-1] + 1}" if len(run) > 1 else str(run[0]) for run in runs) + "]"


def _format_assignment(name: str, value: object) -> str:
    return f"{name} = {pformat(value, width=_LINE_WIDTH, sort_dicts=False)}"


def _list_pandas_options(analysis: PcaAnalysis) -> dict[str, Any]:
    options = analysis.source.table.options
    if options.sheet is not None:
        return {"sheet_name": options.sheet}
    separator = r"\s+" if options.separator == " " else options.separator or ","
    return {"sep": separator, "encoding": options.encoding or "utf-8", "encoding_errors": "replace"}


def _write_sample_csv(columns: Sequence[Column]) -> bytes:
    text = io.StringIO()
    cells = ([column.name, *column.get_labels().get_texts()] for column in columns)
    csv.writer(text, lineterminator="\n").writerows(zip(*cells, strict=True))
    return text.getvalue().encode()
