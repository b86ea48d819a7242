"""Reads delimited text into a Grid."""

import codecs
import csv
import io
import re
from collections import Counter, deque
from collections.abc import Buffer, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

import clevercsv
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from ...errors import InputError
from ...text import _
from ..encoding import detect_encoding
from . import limits
from .grid import Grid, to_numpy_mask
from .limits import check_cells, check_shape
from .model import ENCODINGS, SEPARATORS, ReadOptions

_HEAD_BYTES, _HEAD_LINES = 2_000_000, 300
_CHUNK_BYTES = 2**20
_NUMBER = re.compile(r"[-+]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?")
_SPACED_NUMBERS = re.compile(r"(?<!\S)(?!\d{1,3} \d{3}\.)[\d.]+ +-?\d*\.\d")  # but not 1 005.2
_SPACED_DECIMAL_COMMAS = re.compile(r"(?<!\S)-?\d+,\d+ +-?\d+(?:,\d+)?(?!\S)")
_R_ROW_LABEL = re.compile(r" *\[\d+,\] ")
_MAX_ARROW_COLUMNS = 250  # Arrow allocates a whole block for each column.


def read_delimited(data: bytes, options: ReadOptions) -> tuple[Grid, ReadOptions]:
    encoding = options.encoding or detect_encoding(data)
    if encoding is None:
        raise InputError(_("This file is not a table; choose a CSV, text or Excel file."))
    text = _transcode_to_utf8(data, encoding)
    _reject_markup(text)
    lines = text[:_HEAD_BYTES].decode(errors="ignore").splitlines()[:_HEAD_LINES]
    separator = options.separator or _detect_separator(lines)
    line_count = _count_character(text, "\n") or _count_character(text, "\r")
    _check_estimated_size(text, lines, separator, line_count)
    grid = _read_with_arrow(text, separator, line_count)
    if grid is None and separator == "\t" and b"\t\t" in text:
        text = _collapse_tab_runs(text)
    grid = grid or _split_with_arrow(text, separator)
    if grid is None:
        rows = _parse_rows(text, separator)
        grid = Grid.from_rows(_join_split_names(rows) if separator == " " else rows)
    return grid, replace(options, encoding=encoding, separator=separator, sheet=None)


def _reject_markup(text: bytes) -> None:
    """Web applications often export HTML or XML under the name .xls."""
    head = text[:4096].removeprefix(codecs.BOM_UTF8).lstrip().lower()
    if re.match(rb"<(?:[!?]|[\w:]+[^<>]*>\s*<)|mime-version:", head):
        is_html = re.search(rb"<(!doctype html|html|table|body|div|meta)\b|text/html|multipart/", head)
        message = _(
            "This file is {format}, whatever its name says; open it in a spreadsheet and save it as .xlsx or CSV."
        )
        raise InputError(message.format(format="HTML" if is_html and b"<workbook" not in head else "XML"))


def _transcode_to_utf8(data: bytes, encoding: str) -> bytes:
    """Decode in chunks, since a single str could need four bytes per character."""
    chunks = codecs.iterdecode(iter(partial(io.BytesIO(data).read, _CHUNK_BYTES), b""), encoding)
    try:
        if encoding == "utf-8" and b"\0" not in data:
            deque(chunks, maxlen=0)
            return data
        return b"".join(chunk.replace("\0", "").encode() for chunk in chunks)
    except UnicodeError:
        message = _("This file is not written in {encoding}; choose another encoding.")
        raise InputError(message.format(encoding=ENCODINGS.get(encoding, encoding))) from None


def _detect_separator(lines: list[str]) -> str:
    rows = [line[:400] for line in lines if line.strip()]
    # Prose has fewer digits than the last rows, which are data.
    digit_fractions = [sum(map(str.isdecimal, row)) / len(row) for row in rows]
    min_fraction = np.median(digit_fractions[-9:] or [0]) / 2
    rows = [row for row, fraction in zip(rows, digit_fractions, strict=True) if fraction >= min_fraction]
    rows = rows[len(rows) // 3 :][-30:]  # Skip any title rows.
    if rows and _R_ROW_LABEL.match(rows[-1]):
        return " "
    # Cells may contain spaces or commas, but only a separator occurs in most rows.
    frequent = [separator for separator in SEPARATORS if 2 * sum(separator in row for row in rows) > len(rows)]
    if "\t" in frequent and not any(re.search(r"[,;|]\t", row) for row in rows):
        is_mixed = " " in frequent and all(map(_SPACED_NUMBERS.search, rows))
        return " " if is_mixed else "\t"  # A cell may contain any other separator, but hardly a tab.
    if frequent == [",", " "] and all(_SPACED_DECIMAL_COMMAS.search(row) for row in rows):
        return " "
    candidates = [separator for separator in frequent if separator != " "] or frequent or [","]
    # A separator within a key or a name isolates no number.
    candidates = [
        separator
        for separator in candidates
        if any(_NUMBER.fullmatch(cell.strip(' "')) for row in rows for cell in row.split(separator))
    ] or candidates
    if len(candidates) == 1:
        return candidates[0]
    dialect = clevercsv.Detector().detect("\n".join(rows), delimiters=candidates)
    return dialect.delimiter if dialect and dialect.delimiter in candidates else candidates[-1]


def _check_estimated_size(text: bytes, lines: list[str], separator: str, line_count: int) -> None:
    """Reject an oversized table before parsing. Both estimates are upper bounds, so both must exceed the limit."""
    check_cells(line_count)
    rows = (line.split(separator.strip(" ") or None) for line in lines[-9:-1])
    if (cell_count := line_count * min(map(len, rows), default=1)) > limits.MAX_CELLS:
        check_cells(min(cell_count, _count_cell_delimiters(text, separator)))


def _count_cell_delimiters(text: bytes, separator: str) -> int:
    """Count the separators and newlines that are outside quotes."""
    count, quoted = 0, np.zeros(1, bool)
    for chunk in _split_bytes(text):
        quoted = np.logical_xor.accumulate(chunk == ord('"')) ^ quoted[-1]
        ends = (chunk == ord(separator)) | (chunk == ord("\n"))
        count += int(np.count_nonzero(ends & ~quoted))
    return count


def _count_character(text: Buffer, character: str) -> int:
    """Several times as fast as `bytes.count`."""
    return sum(int(np.count_nonzero(chunk == ord(character))) for chunk in _split_bytes(text))


def _split_bytes(text: Buffer) -> list[np.ndarray]:
    characters = np.frombuffer(text, np.uint8)
    return np.array_split(characters, len(characters) // _CHUNK_BYTES + 1)


def _read_with_arrow(text: bytes, separator: str, line_count: int) -> Grid | None:
    """Arrow is several times as fast as `_parse_rows`. Return None unless the rows have equal lengths."""
    if separator == " " or (b'"' in text and f'{separator} "'.encode() in text):
        return None
    width = len(next(_parse_rows(text, separator), []))
    if not 1 < width <= _MAX_ARROW_COLUMNS:
        return None
    names = [str(index) for index in range(width)]
    try:
        reader = pyarrow.csv.open_csv(
            pa.BufferReader(text),
            pyarrow.csv.ReadOptions(column_names=names, block_size=2**21),
            pyarrow.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
            pyarrow.csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string()), check_utf8=False),
        )
        batches = []
        for batch in reader:
            batches.append(pa.concat_batches([batch]))  # Copying frees the unused capacity.
            check_shape(sum(map(len, batches)), width)
    except pa.ArrowInvalid:
        return None
    table = pa.Table.from_batches(batches)
    # Fewer rows than lines means a line break within quotes, or an unclosed quote.
    is_complete = table.num_rows == line_count + (not text.endswith((b"\n", b"\r")))
    return Grid.from_columns(table) if is_complete else None


def _split_lines(text: bytes) -> pa.Array:
    """Return a view of `text`, in which each line keeps its line break. Arrow's own split copies it twice."""
    start = len(codecs.BOM_UTF8) * text.startswith(codecs.BOM_UTF8)
    ends = np.fromiter((match.end() for match in re.finditer(b"\n" if b"\n" in text else b"\r", text)), np.int32)
    offsets = np.concatenate([[start], ends[ends < len(text)], [len(text)]], dtype=np.int32)
    return pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(text))


def _split_with_arrow(text: bytes, separator: str) -> Grid | None:
    """Reads wide or ragged text without the GIL. Return None if quotes enclose a separator or a line break."""
    if separator == " ":
        return None
    lines = _split_lines(text)
    if b'"' in text:
        cell = rf'(?: *"[^"{separator}]*"|[^"{separator}]*)'
        quoted = pc.utf8_rtrim(lines.filter(pc.match_substring_regex(lines, '"')), "\r\n")
        if not pc.all(pc.match_substring_regex(quoted, f"^{cell}(?:[{separator}]{cell})*$")).as_py():
            return None
    if b"\r" in text and pc.any(pc.match_substring_regex(lines, r"\r[^\r\n]")).as_py():
        return None
    return Grid.from_lists(_split_cells(lines, separator), delimiters=separator + '"')


def _split_cells(lines: pa.Array, separator: str) -> pa.ListArray:
    """Return a view of `lines`, in which each cell keeps the separator or the line break that ends it.

    `pc.split_pattern` copies the text, which raises the peak memory of a large wide table by a quarter.
    """
    _validity, offset_buffer, text = lines.buffers()
    line_offsets = np.frombuffer(offset_buffer, np.int32, len(lines) + 1)
    characters = np.frombuffer(text, np.uint8, line_offsets[-1])
    separator_count = _count_character(characters.data, separator)
    check_cells(separator_count)
    offsets, first_cells = np.empty(separator_count + len(line_offsets), np.int32), np.zeros_like(line_offsets)
    offsets[0] = line_offsets[0]
    step = max(1, len(lines) * _CHUNK_BYTES // (len(characters) + 1))
    for first in range(0, len(lines), step):
        start, ends = line_offsets[first], line_offsets[first + 1 : first + 1 + step]
        cell_ends = np.flatnonzero(characters[start : ends[-1]] == ord(separator)) + (start + 1)
        indices, previous_count = np.searchsorted(cell_ends, ends, "right"), first_cells[first]
        offsets[previous_count + 1 :][: len(cell_ends) + len(ends)] = np.insert(cell_ends, indices, ends)
        first_cells[first + 1 :][: len(ends)] = previous_count + indices + np.arange(1, len(ends) + 1)
    return pa.ListArray.from_arrays(
        first_cells, pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), text)
    )


def _collapse_tab_runs(text: bytes) -> bytes:
    """Treat runs of tabs as alignment, if that gives every overlong row the width of the fullest row."""
    lines = pc.utf8_rtrim(_split_lines(text), "\r\n")
    collapsed = pc.replace_substring_regex(pc.utf8_trim(lines, "\t "), r"\t[\t ]*\t", "\t")
    tab_counts, min_tab_counts = (pc.count_substring(array, "\t").to_numpy() for array in (lines, collapsed))
    is_filled = to_numpy_mask(pc.not_equal(collapsed, ""))
    is_overlong = is_filled & (tab_counts > min_tab_counts.max())
    if (
        np.ptp(tab_counts[is_filled | ~is_filled.any()]) == 0
        or (min_tab_counts[is_overlong] < min_tab_counts.max()).any()
    ):
        return text
    return "\n".join(pc.if_else(is_overlong, collapsed, lines).to_pylist()).encode()


def _join_split_names(rows: Iterator[list[str]]) -> Iterator[list[str]]:
    """Rejoin a name such as New York, where that gives a space-separated row the pattern of the shortest rows."""

    def find_numbers(row: list[str]) -> tuple[bool, ...]:
        return tuple(bool(_NUMBER.fullmatch(cell)) for cell in row)

    head = list(islice(rows, _HEAD_LINES))
    patterns = Counter(find_numbers(row) for row in head[len(head) // 3 :] if len(row) < _MAX_ARROW_COLUMNS)
    common = [pattern for pattern, count in patterns.items() if any(pattern) and 8 * count > patterns.total()]
    pattern = min(common, key=len, default=(True,))
    if len(head) > 1 and not any(find_numbers(head[0])) and any(find_numbers(head[1])):
        # Under a header that is one cell short, every name may have several words.
        width = len(head[0])
        if len(pattern) > width + 1 and not pattern[0] and all(pattern[-width:]) and not any(pattern[:-width]):
            pattern = (False, *pattern[-width:])
    for row in chain(head, rows):
        if len(row) > len(pattern) and not all(pattern):
            start = pattern.index(False)
            end = start + len(row) - len(pattern) + 1
            joined = [*row[:start], " ".join(row[start:end]), *row[end:]]
            # A number straight after a name may be part of it only if most rows have no such extra cell.
            is_name = not _NUMBER.fullmatch(row[end - 1]) or 2 * patterns[find_numbers(row)] < patterns.total()
            row = joined if is_name and find_numbers(joined) == pattern else row
        yield row


def _parse_rows(text: bytes, separator: str) -> Iterator[list[str]]:
    file = io.TextIOWrapper(io.BytesIO(text), "utf-8-sig", newline=None)
    lines = (line.strip().replace("\t", " ").removeprefix("# ") for line in file) if separator == " " else file
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if reader.line_num > line and _has_unclosed_quote(row, separator):
                raise csv.Error
            yield row
            line = reader.line_num + 1
    except csv.Error:
        message = _("A cell on line {line} never ends; look for a quotation mark left open.")
        raise InputError(message.format(line=line)) from None


def _has_unclosed_quote(row: list[str], separator: str) -> bool:
    """Whether a cell that spans lines appears to contain further rows of the table."""
    later_lines = (line for cell in row for line in islice(cell.split("\n"), 1, None))
    return any(
        line.count(separator) >= max(1, len(row) - 1) and re.search(rf"{re.escape(separator)}-?\d", line)
        for line in later_lines
    )
