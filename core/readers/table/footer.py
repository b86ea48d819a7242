"""Detects the notes under a table."""

import re

from .grid import Grid

_FOOTNOTE = re.compile(r"\W|.*[:：]")
_WORD = re.compile(r"[^\W\d]{2}|```")
_PRINTED_SIZE = re.compile(r"\[\d+ rows x \d+ columns\]")  # by pandas
_MAX_FOOTER_ROWS = 10


def strip_footer(body: Grid) -> Grid:
    for _pass in range(_MAX_FOOTER_ROWS):
        if body.shape[0] < 3 or not _has_trailing_note(body):
            break
        body = body.select_cells(slice(-1))
    return body


def _has_trailing_note(body: Grid) -> bool:
    first_row, last_row = body.get_row(0), body.get_row(-1)
    cells = [cell for cell in last_row if cell]
    if _PRINTED_SIZE.fullmatch(" ".join(cells)):
        return True
    # Spaces or commas split a sentence into a row of words whose length is not the table's.
    is_sentence = last_row.count(None) != first_row.count(None) and sum(
        map(bool, map(_WORD.search, cells))
    ) > 0.7 * len(cells)
    if not (is_sentence or (len(cells) == 1 < body.shape[1] and _WORD.search(cells[0]))):
        return False
    return bool(body.row_numbers[-1] > body.row_numbers[-2] + 1 or _FOOTNOTE.match(cells[0]))
