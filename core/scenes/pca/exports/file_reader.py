"""The functions with which a notebook reads a table. Their source is copied into it, and they also run here."""

from typing import IO, Any

import numpy as np
import pandas as pd


def read_cells(file: str | IO[Any], options: dict[str, Any], column_count: int) -> pd.DataFrame:
    """Return the text of each cell. Rows and columns are numbered from 1."""
    as_text: dict[str, Any] = {"header": None, "dtype": str, "keep_default_na": False}
    if "sheet_name" in options:
        cells = pd.read_excel(file, engine="calamine", **options, **as_text)
        cells = cells.loc[:, cells.ne("").any().cummax()]  # from the first column that is not blank
    else:
        columns = list(range(column_count))
        cells = pd.read_csv(file, names=columns, usecols=columns, skip_blank_lines=False, **options, **as_text)
    return cells.set_axis(cells.index + 1).set_axis(range(1, cells.shape[1] + 1), axis="columns")


def parse_numbers(cells: pd.DataFrame, decimal: str) -> pd.DataFrame:
    """Return the number at the start of each cell, without any unit or flag, or NaN if there is none."""
    text = pd.Series(cells.to_numpy().ravel(), dtype=str).str.replace("−", "-")
    text = text.str.replace(",", "." if decimal == "," else "")
    digits = text.str.extract(r"^[\s<>$€£¥]*([-+]?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?)", expand=False)
    numbers = np.reshape(digits.to_numpy(dtype=float, copy=True), cells.shape)
    return pd.DataFrame(numbers, cells.index, cells.columns)
