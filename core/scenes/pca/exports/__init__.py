"""Download numbers, the CSV tables, the notebook and the interactive figure."""

from collections.abc import Callable
from functools import partial

from ....framework.lesson import File
from ....runtime import Context
from ..state import RESULT_TABLES, ROW_TABLES, State
from .figure import export_plotly_page
from .notebook import export_notebook
from .results import export_results
from .tables import export_scores, export_table

__all__ = ["DOWNLOADS", "export_results"]

DOWNLOADS: dict[str, Callable[[State, Context], File]] = {
    "scores": export_scores,
    "notebook": export_notebook,
    "plotly": export_plotly_page,
    **{name: partial(export_table, name) for name in (*RESULT_TABLES, *ROW_TABLES)},
}
