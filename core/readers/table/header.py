"""Detects the header row."""

import re

import numpy as np

from ...errors import InputError
from ...text import _
from .cells import read_numbers
from .evidence import CellKind
from .grid import Grid
from .vocabulary import ROW_HEADING, is_id_name, normalise_name

_MAX_SCANNED_ROWS, _MAX_SCANNED_COLUMNS = 100, 200
_MAX_STACKED_ROWS = 6


def find_header(grid: Grid, header_number: int | None, decimal: str) -> tuple[int | None, int]:
    """Return the row indices of the header (or None) and of the first data row.

    `header_number` counts from 1; 0 means no header, and None means detect it.
    """
    if header_number == 0:
        return None, 0
    if header_number is not None:
        if header_number not in grid.row_numbers:
            message = _("Row {row} is blank; choose another row as the header.")
            raise InputError(message.format(row=header_number))
        index = int(np.searchsorted(grid.row_numbers, header_number))
        return index, index + 1

    top = grid.select_cells(slice(_MAX_SCANNED_ROWS), slice(_MAX_SCANNED_COLUMNS))
    numbers = read_numbers(top, decimal)
    values, is_text = numbers.values.T, numbers.is_text.T
    non_blank = top.find_non_blank()
    lower_half = slice(len(values) // 2, None)
    number_counts = np.isfinite(values[lower_half]).sum(axis=0)
    numeric = (number_counts > 0) & (number_counts >= is_text[lower_half].sum(axis=0))
    used = non_blank[lower_half].any(axis=0)
    is_label = _find_flag_like_names(values, numbers.kinds.T, numeric)
    values, is_text = np.where(is_label, np.nan, values), is_text | is_label

    def is_header_candidate(row: int) -> bool:
        """Whether `row` has text above numeric columns, or numbers that are labels."""
        text_count, number_count = is_text[row, numeric].sum(), np.isfinite(values[row, numeric]).sum()
        if text_count and (text_count >= number_count or is_id_name(top.get_row(row)[0] or "?")):
            return True
        return bool(number_count) and _has_numeric_labels(top, row, values, non_blank, numeric)

    def score_header(row: int) -> tuple[int, int, bool]:
        """Rank by coverage of the used columns, then distinct names, then adjacency to the data."""
        coverage = (non_blank[row] & used).sum() - (non_blank[row] & ~used).sum()
        is_adjacent = row + 1 in top.row_numbers - top.row_numbers[row] + row
        return coverage, len(set(top.get_row(row))), is_adjacent

    if not numeric.any():
        index = max(range(min(10, len(values))), key=lambda row: score_header(row)[0])
        return index, index + 1

    if stack_height := _measure_numeric_stack(top, values[:, numeric], is_text[:, numeric]):
        return stack_height - 1, stack_height

    candidates: list[int] = []
    for row in range(len(values) - 1):
        max_width = max((non_blank[row].sum() for row in candidates), default=0)
        wider = non_blank[row].sum() > max_width
        if (wider or is_text[row, numeric].any()) and is_header_candidate(row):
            candidates.append(row)
        elif not (wider and _is_title(row, non_blank, values)):
            break
    if not candidates:
        has_numbers = np.isfinite(values).any(axis=1) | (non_blank.sum(axis=1) > 1)
        return None, int(has_numbers.argmax())
    index = max(candidates, key=score_header)
    coverage, _distinct_count, is_adjacent = score_header(index)
    is_single_phrase = (
        non_blank[index, 0] and non_blank[index].sum() == 1 < used.sum() and " " in str(top.get_row(index)[0])
    )
    if is_single_phrase or (not is_adjacent and coverage < used.sum() - 1):
        return None, candidates[-1] + 1  # only a title
    # Rows of units, which hold no numbers, may lie between the header and the data.
    start = index + 1
    while start in candidates and not np.isfinite(values[start, numeric]).any():
        start += 1
    if start < len(values) and all(set(cell or "-") <= set("-=:") for cell in top.get_row(start)):
        start += 1  # a horizontal rule, as in Markdown
    return index, start


def _find_flag_like_names(values: np.ndarray, kinds: np.ndarray, numeric: np.ndarray) -> np.ndarray:
    """Mask names such as 1a, 1B or 2#: the first row over the `numeric` columns, if it alone is of flagged integers."""
    is_flagged = (kinds == CellKind.FLAGGED) & numeric
    is_filled = (np.isfinite(values) | (kinds == CellKind.TEXT)) & numeric
    row, is_name = int((2 * is_filled.sum(axis=1) > numeric.sum()).argmax()), np.zeros(values.shape, bool)
    is_label = (is_flagged[row] & (values[row] % 1 == 0)) | (kinds[row] == CellKind.TEXT)
    if numeric.sum() > 1 and is_label[numeric].all() and not is_flagged[row + 1 : row + 3].any():
        is_name[row] = is_flagged[row]
    return is_name


def _is_title(row: int, non_blank: np.ndarray, values: np.ndarray) -> bool:
    """Whether `row` starts with text and has at most two cells, fewer than the widest row."""
    counts = non_blank.sum(axis=1)
    starts_with_text = np.isnan(values[row, non_blank[row].argmax()])
    return bool(starts_with_text and counts[row] <= 2 and counts[row] < counts.max())


def _has_numeric_labels(top: Grid, row: int, values: np.ndarray, non_blank: np.ndarray, numeric: np.ndarray) -> bool:
    """Whether the numbers in `row` are names, such as years or wavelengths."""
    if not non_blank[row, 0] and non_blank[row, 1:].all() and non_blank[row + 1 :, 0].all():
        below = values[row + 1 :, 0]
        if not numeric[0] or (np.diff(below) == 1).all():
            return True  # the blank corner above row names
    if is_id_name(top.get_row(row)[0] or "?") and non_blank[row].all():
        return True
    # Words may stand beside the numbers, as Change does beside years.
    has_words = bool((numeric & non_blank[row] & np.isnan(values[row])).any())
    label_columns = [column for column in (0, len(numeric) - 1) if not numeric[column]]
    has_words |= any(_has_unusual_label(top, row, column) for column in label_columns)
    has_heading = any(_has_heading(top, row, column) for column in label_columns)
    values = values[:, numeric & np.isfinite(values[row])]
    if _differs_from_data(values[row:], has_words, has_heading):
        return True
    with np.errstate(all="ignore"):
        steps = np.diff(values[row:], axis=1)
        ordered = np.asarray((steps > 0).all(axis=1) | (steps < 0).all(axis=1))
        evenly_spaced = ordered & np.isclose(steps, steps[:, :1], rtol=1e-6, atol=0).all(axis=1)
    years = np.asarray(np.isin(values[row:], np.arange(1800, 2200)).all(axis=1))
    years[0] &= ordered[0] or (not numeric[0] and not years[1:].any() and _is_distinct(values[row]))
    years[1:] &= ordered[1:]
    integral = np.asarray((values[row:] % 1 == 0).all(axis=1))
    integral[0] &= ordered[0] and not numeric[0] and np.mean(values[row + 1 :] % 1 > 0) > 0.7
    count = values.shape[1]
    min_evenly_spaced = 3 if values[row, 0] == 0 or not numeric[0] else 5
    patterns = ((years, 2), (evenly_spaced, min_evenly_spaced), (ordered, 10), (integral, 4))
    return any(count >= min_count and matches[0] and not matches[1:4].any() for matches, min_count in patterns)


def _is_distinct(values: np.ndarray) -> bool:
    return len(np.unique(values)) == len(values)


def _differs_from_data(values: np.ndarray, has_header_words: bool, has_heading: bool) -> bool:
    """Whether `values[0]` is unlike the rows below it. It needs less evidence if ordered, as wavelengths are."""
    first, below = values[0], values[1:]
    if len(first) < 2 or len(below) < 3:
        return False
    with np.errstate(all="ignore"):
        steps = np.sign(np.diff(values, axis=1))
        low, high = np.fmin.reduce(below), np.fmax.reduce(below)
        is_far = np.fmax(low - first, first - high) > high - low
        is_rounder_by_column = (first % 1 == 0).all() & ((below % 1 > 0).mean(axis=0) > 0.7)
    is_rounder = is_rounder_by_column.any()
    clue_count = sum(map(bool, (has_header_words, has_heading, is_rounder_by_column.all(), is_far.mean() >= 0.5)))
    # An unusual label on extreme values is not enough, since that row may be an outlier.
    if clue_count >= 2 and (has_heading or (is_rounder_by_column.all() and len(first) > 2)) and _is_distinct(first):
        return True
    is_ordered = steps[0, 0] != 0 and (steps[0] == steps[0, 0]).all()
    is_only_ordered = len(first) > 2 and (steps[1:] == steps[0]).all(axis=1).mean() < 0.5
    if has_header_words:
        is_like_labels = is_ordered and (is_far.mean() >= 0.5 or (is_only_ordered and is_rounder))
        return bool(is_like_labels or (is_far.all() and is_rounder and steps[0].any()))
    return bool(is_ordered and len(first) > 2 and is_far.mean() > 0.6 and (is_rounder or is_only_ordered))


def _has_heading(top: Grid, row: int, column: int) -> bool:
    """Whether the cell at `row` and `column` is a word such as Gene, and no cell below it is one."""
    label, *below = top.select_cells(slice(row, None), [column]).flatten_cells().to_pylist()
    words = normalise_name(label or "")
    if not words or re.search(r"\d", words) or not ROW_HEADING.fullmatch(words):
        return False
    return not any(ROW_HEADING.fullmatch(normalise_name(cell or "x")) for cell in below)


def _has_unusual_label(top: Grid, row: int, column: int) -> bool:
    """Whether the cell at `row` and `column` lacks the digits, the capital or the repetition of those below it."""
    label, *below = (cell or "" for cell in top.select_cells(slice(row, None), [column]).flatten_cells().to_pylist())
    if any(
        not re.search(pattern, label) and all(re.search(pattern, cell) for cell in below)
        for pattern in (r"\d", "^[A-Z]")
    ):
        return True
    return label not in below and 2 * len(set(below)) <= len(below)


def _measure_numeric_stack(top: Grid, values: np.ndarray, is_text: np.ndarray) -> int:
    """Return the height of a header of several rows that has a level of repeated integers, or 0.

    pandas writes such a header for a MultiIndex. The arrays hold the numeric columns.
    """
    if values.shape[1] < 3:
        return 0
    lower_half = values[len(values) // 2 :]
    has_fractions = np.mean(lower_half % 1 > 0) > 0.3
    height, has_word_level, has_integer_level = 0, False, False
    for row in range(min(_MAX_STACKED_ROWS, len(values) - 2)):
        numbers, label = values[row, np.isfinite(values[row])], top.get_row(row)[0] or ""
        is_integer = len(numbers) and not (numbers % 1).any() and not re.search(r"\d", label)
        if 2 * is_text[row].sum() > values.shape[1]:
            height, has_word_level = row + 1 if has_integer_level else 0, True
        elif height and not len(numbers):
            height = row + 1  # the name of the index
        elif is_integer and row and _continues_repeated_names(top, row):
            height, has_integer_level = row + 1, True
        elif is_integer and len(np.unique(numbers)) < len(numbers):
            # Such a row may be a person's ratings, unless it has a word above numeric row names, or precedes the
            # header's words and is unlike the data.
            if not (is_text[row, 0] or (not has_word_level and (has_fractions or (not label and top.get_row(-1)[0])))):
                break
            has_integer_level = True
            is_set_apart = top.row_numbers[row + 1] > top.row_numbers[row] + 1 or not any(top.get_row(row + 1)[1:])
            if row and (is_set_apart or (is_text[row, 0] and has_fractions)):
                height = row + 1
        else:
            break
    return height


def _continues_repeated_names(top: Grid, row: int) -> bool:
    """Whether `row` lacks the name that the data rows have, and lies under names that need telling apart."""
    names_above = top.get_row(row - 1)[1:]
    return not top.get_row(row)[0] and bool(top.get_row(-1)[0]) and len(set(names_above)) < len(names_above)
