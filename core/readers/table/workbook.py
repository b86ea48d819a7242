"""Reads a spreadsheet file into a Grid.

Calamine allocates every blank cell up to the last used one, so a 5 kB file can require
3 GB. It therefore runs in a subprocess, which is killed if it exceeds a memory limit.
"""

import csv
import io
import json
import subprocess
import sys
import time
import zipfile
import zlib
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace

import numpy as np
import psutil

from ...errors import InputError
from ...limits import MAX_BYTES
from ...numbers import format_count
from ...text import N_, _
from . import limits, sheet_to_csv
from .grid import Grid
from .model import Override, ParseNote, ReadOptions, report_decision

_ZIP_SIGNATURE, _XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_UNZIP_ERRORS = (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError)
# The subprocess's memory limit: a base, plus bytes per cell, plus bytes per unpacked byte of the file.
_BASE_BYTES, _CELL_BYTES, _FILE_FACTOR = 150 * 10**6, 32, 8
_TIMEOUT_SECONDS = 300


def list_sheet_names(data: bytes) -> tuple[str, ...]:
    """Visible sheets first. Empty if `data` is not a workbook."""
    return tuple(json.loads(_run_converter(data))) if data.startswith((_ZIP_SIGNATURE, _XLS_SIGNATURE)) else ()


def read_sheet(data: bytes, options: ReadOptions, name: str) -> tuple[Grid, ReadOptions, list[ParseNote]]:
    output = io.BytesIO(_run_converter(data, name, limits.MAX_CELLS))
    hidden_row_spans, hidden_column_spans = json.loads(output.readline())
    try:
        grid = Grid.from_rows(csv.reader(io.TextIOWrapper(output, "utf-8", newline="")))
    except csv.Error:  # a cell is longer than a spreadsheet allows
        raise _create_unreadable_error() from None
    hidden_rows = _find_within_spans(grid.row_numbers, hidden_row_spans)
    hidden_columns = _find_within_spans(grid.column_numbers, hidden_column_spans)
    notes = []
    if hidden_rows.any() or hidden_columns.any():
        default = (
            N_("Hidden in the sheet, but in use: {rows} of its rows and {columns} of its columns."),
            N_("Leave them out"),
        )
        overridden = (
            N_("Hidden in the sheet, and left out: {rows} of its rows and {columns} of its columns."),
            N_("Use them"),
        )
        counts = {"rows": format_count(int(hidden_rows.sum())), "columns": format_count(int(hidden_columns.sum()))}
        notes.append(report_decision(Override.SKIP_HIDDEN, options.overrides, default, overridden, counts))
        if Override.SKIP_HIDDEN in options.overrides:
            grid = grid.select_cells(~hidden_rows, ~hidden_columns)
    return grid, replace(options, encoding=None, separator=None, sheet=name), notes


def _find_within_spans(numbers: np.ndarray, spans: list[list[int]]) -> np.ndarray:
    """`numbers` is sorted, and counts from 1. A span is a start and an exclusive end, from 0."""
    mask = np.zeros(len(numbers), bool)
    for start, end in np.searchsorted(numbers - 1, np.reshape(spans, (-1, 2))).tolist():
        mask[start:end] = True
    return mask


def _run_converter(data: bytes, *arguments: object) -> bytes:
    memory_limit = _BASE_BYTES + _CELL_BYTES * limits.MAX_CELLS + _FILE_FACTOR * _measure_unpacked_size(data)
    command, pipe = [sys.executable, "-P", sheet_to_csv.__file__], subprocess.PIPE
    with (
        subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL) as child,
        ThreadPoolExecutor(1) as executor,
    ):
        response = executor.submit(_send_request, child, json.dumps(arguments).encode() + b"\n" + data)
        over_limit, deadline = False, time.monotonic() + _TIMEOUT_SECONDS
        while not response.done() and time.monotonic() <= deadline:
            if over_limit := _measure_memory(child) > memory_limit:
                break
            time.sleep(0.01)
        child.kill()
    limits.check_bytes(len(response.result()))
    if over_limit or child.returncode == sheet_to_csv.EXIT_TOO_MANY_CELLS:
        raise limits.create_cell_limit_error()
    if child.returncode:
        raise _create_unreadable_error()
    return response.result()


def _send_request(child: subprocess.Popen, request: bytes) -> bytes:
    """Return the response once `child` exits, or as soon as it exceeds MAX_BYTES."""
    assert child.stdin and child.stdout
    with suppress(OSError), child.stdin:  # It may be killed before it has read everything.
        child.stdin.write(request)
    response = child.stdout.read(MAX_BYTES + 1)
    if len(response) <= MAX_BYTES:
        child.wait()
    return response


def _measure_memory(child: subprocess.Popen) -> int:
    """Return the virtual size in bytes; on macOS, where that is always huge, the resident size."""
    with suppress(psutil.Error):
        process = psutil.Process(child.pid)
        # On Windows, a virtual environment's python.exe only starts the real one.
        processes = [process, *process.children()] if psutil.WINDOWS else [process]
        sizes = [member.memory_info() for member in processes]
        return sum(size.rss if psutil.MACOS else size.vms for size in sizes)
    return 0


def _measure_unpacked_size(data: bytes) -> int:
    if not data.startswith(_ZIP_SIGNATURE):
        return len(data)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            size = sum(member.file_size for member in archive.infolist())
            # A member that understates its size fails its checksum.
            damaged = size <= MAX_BYTES and archive.testzip()
    except _UNZIP_ERRORS:
        raise _create_unreadable_error() from None
    limits.check_bytes(size)
    if damaged:
        raise _create_unreadable_error()
    return size


def _create_unreadable_error() -> InputError:
    return InputError(_("This workbook is damaged or has a password; save it again, or as CSV."))
