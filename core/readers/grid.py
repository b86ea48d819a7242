"""Pasted text to rows of entry texts: plain, Python, MATLAB, NumPy, R, LaTeX or spreadsheet."""

import re
from collections.abc import Iterator, Sequence, Sized

from ..errors import InputError
from ..text import _
from .parser import FUNCTION_NAMES
from .tokens import normalise_symbols, truncate_for_message

type Grid = list[list[str]]

_LABEL = re.compile(r"\A\s*(?:\\[\[(]\s*)?(?:[A-Za-z]\w{0,20}|\\[a-z]+\{[A-Za-z]\})\s*=")
_COMMON_FACTOR = re.compile(r"(1\.0e[-+][0-9]{2,3}) \*\s*\n")  # MATLAB prints it above the rows.
_WRAPPER = re.compile(r"(?:\w+\.)?(?:array|asarray|matrix|Matrix|tensor)\((.*)\)", re.DOTALL)
_DTYPE = re.compile(r", ?dtype ?= ?[\w.'\"]+\Z")
_ENVIRONMENT = re.compile(r"\\begin\{array\}\{[lcr| ]*\}|\\(?:begin|end)\{[a-zA-Z]{0,20}\*?\}")
_ROW_END = re.compile(r"\\\\(?:\[[0-9.]+[a-z]{2}\])?")
_BRACKETED_ROW = re.compile(r"\[([^\[\]]*)\]")
_DECIMAL_COMMA = re.compile(r"(?<![0-9.])(?<![0-9],)([0-9]+)(?:,|\{,\})([0-9]+)(?![0-9.]|,[0-9])")
_THOUSANDS = re.compile(r"(?<![0-9.])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9])")
_LEADING_ZERO = re.compile(r",0[0-9]")
_TWO_NUMBERS = re.compile(r"[0-9],? +(?![0-9]{3}(?![0-9]))-?[0-9]")  # 1 000 may be one number.
_R_PADDING = re.compile(r"\[ +")
_R_VECTOR_LABEL = re.compile(r"\[[0-9]+\]")
_R_NAME = r"[^\W\d][\w.]*"
_R_ROW_LABEL, _R_COLUMN_LABEL = re.compile(rf"\[[0-9]+,\]|{_R_NAME}"), re.compile(rf"\[,[0-9]+\]|{_R_NAME}")
_R_ENTRY = re.compile(r"-?[0-9][0-9./]*(?:e[-+]?[0-9]+)?|NA")
_INCOMPLETE_SUFFIXES = ("+", "-", "*", "/", "^", "√", "frac", *FUNCTION_NAMES)
_CONTINUATION_PREFIXES = ("*", "/", "^", "°", "%", "{", "deg", r"\cdot", r"\times")


def split_grid(text: str) -> Grid:
    """Return the text of each entry. Rows may be ragged, and entries are not validated."""
    text = _LABEL.sub("", normalise_symbols(text)).strip(" \r\n;")
    if grid := _split_r_output(text):
        return grid
    if match := _COMMON_FACTOR.match(text):
        return [[f"{x}*{match[1]}" for x in row] for row in _split_plain_grid(text[match.end() :])]
    if "\\begin" in text or "&" in text or "\\\\" in text:
        return _split_latex_grid(text)
    return _split_plain_grid(text)


def _split_r_output(text: str) -> Grid | None:
    """Return None unless `text` is a matrix or a vector as R prints it, with indices or names as labels."""
    lines = [_R_PADDING.sub("[", line).split() for line in text.splitlines() if line.strip() and line[0] != ">"]
    if not lines:
        return None
    if lines[0][0] == "[1]" and all(_R_VECTOR_LABEL.fullmatch(line[0]) and _are_numbers(line[1:]) for line in lines):
        return [[entry for line in lines for entry in line[1:]]]
    # A wide matrix is printed in blocks of columns, each under its own line of labels.
    blocks: list[Grid] = [[]] if lines[0][0] == "[1,]" else []
    width = 0
    for line in lines:
        if all(map(_R_COLUMN_LABEL.fullmatch, line)):
            blocks.append([])
            width = len(line)
        elif blocks and _R_ROW_LABEL.fullmatch(line[0]) and _are_numbers(line[1:]):
            if line[0][0] != "[" and len(line) != width + 1:
                return None  # The first word is an entry, such as pi.
            blocks[-1].append(line[1:])
        else:
            return None
    if not blocks[0] or not _is_rectangular(blocks):
        return None
    return [[entry for part in parts for entry in part] for parts in zip(*blocks, strict=True)]


def _are_numbers(entries: list[str]) -> bool:
    return bool(entries) and all(map(_R_ENTRY.fullmatch, entries))


def _split_latex_grid(text: str) -> Grid:
    pieces = _ENVIRONMENT.split(text.replace("\\hline", ""))
    body = max(pieces, key=lambda piece: ("&" in piece or "\\\\" in piece, _strip_delimiters(piece) != ""))
    pieces.remove(body)
    # A factor before the matrix, or a transpose after it, must not be silently dropped.
    _reject_stray_text(_strip_delimiters(" ".join(pieces)))
    return _split_columns(_ROW_END.split(body), "&")


def _strip_delimiters(text: str) -> str:
    return text.strip("\\[](),. \t\r\n")


def _reject_stray_text(stray: str) -> None:
    if stray:
        message = _("“{text}” stands outside the matrix: work it into the entries, or remove it.")
        raise InputError(message.format(text=truncate_for_message(stray)))


def _split_plain_grid(text: str) -> Grid:
    text = _unwrap_constructor(text)
    lines = [line.strip(" ;") for line in text.splitlines() if line.strip()]
    if "[" not in text:
        if all("\t" in line and ";" not in line for line in lines) and not _has_space_separators(lines, "\t"):
            return _split_columns(lines, "\t")
        if len(lines) > 1 and all(";" in line for line in lines) and not _has_space_separators(lines, ";"):
            return _split_columns(lines, ";")
    return _split_ambiguous_columns(_split_rows(text))


def replace_decimal_commas(text: str) -> str:
    """Replace decimal commas with points, in text where a comma cannot be a separator."""
    if match := _THOUSANDS.search(text):
        message = _(
            "The comma in “{text}” could mark decimals or thousands: "
            "use a point for decimals, and nothing for thousands."
        )
        raise InputError(message.format(text=truncate_for_message(match[0])))
    return _DECIMAL_COMMA.sub(r"\1.\2", text)


def _unwrap_constructor(text: str) -> str:
    """Remove `np.array(...)` or the like, and convert rows in ( ) or { } to [ ]."""
    if match := _WRAPPER.fullmatch(text):
        text = _DTYPE.sub("", match[1].strip()).strip("'\"")
    if _is_enclosed(text) and (len(_split_entries(inside := text[1:-1].strip())) > 1 or ";" in inside):
        text = inside
    rows = [piece for piece in split_outside_brackets(text, ",;\r\n ") if piece]
    if rows and all(_is_enclosed(row) and "," in row for row in rows):
        return "".join(f"[{row[1:-1]}]" for row in rows)
    return text


def _is_enclosed(text: str) -> bool:
    """Whether one pair of ( ) or { } encloses all of `text`. False for "(1)+(2)"."""
    return text.endswith((")", "}")) and min(_iterate_depths(text[:-1]), default=0) > 0


def _split_rows(text: str) -> list[str]:
    if text.count("[") != text.count("]") or text.find("]") < text.find("["):
        raise InputError(_("The square brackets do not pair up: add or remove one."))
    if "[" in text:
        _reject_stray_text(_BRACKETED_ROW.sub("", text).strip("[],; \t\r\n"))
        rows = _BRACKETED_ROW.findall(text)
        if text.count("[") > 1:
            return rows  # NumPy wraps a long row over several lines.
        text = rows[0]
    return [row for row in re.split(r"[;\r\n]", text) if row.strip()]


def _has_space_separators(lines: list[str], separator: str) -> bool:
    """Whether spaces also separate entries, so that `separator` is not the column delimiter."""
    cells = (cell for line in lines for cell in line.split(separator))
    return any(_TWO_NUMBERS.search(cell) for cell in cells)


def _split_columns(rows: list[str], separator: str) -> Grid:
    grid = [row.split(separator) for row in rows if row.strip()]
    # A selection in a spreadsheet often includes an empty column.
    non_empty_columns = {j for row in grid for j, cell in enumerate(row) if cell.strip()}
    return [[replace_decimal_commas(x) for j, x in enumerate(row) if j in non_empty_columns] for row in grid]


def _split_ambiguous_columns(rows: list[str]) -> Grid:
    """Split at spaces or commas, where a comma may instead be a decimal separator."""
    list_grid = [_split_entries(row) for row in rows]
    ambiguous = [match[0] for row in rows if (match := _DECIMAL_COMMA.search(row))]
    if not ambiguous:
        return list_grid
    decimal_rows = [_DECIMAL_COMMA.sub(r"\1.\2", row) for row in rows]
    decimal_grid = [_split_entries(row) for row in decimal_rows]
    commas_separate = any(len(split_outside_brackets(row, ",")) > 1 for row in decimal_rows)
    spaces_separate = any(
        len(entries) > 1 and row != original
        for entries, row, original in zip(decimal_grid, decimal_rows, rows, strict=True)
    )
    if spaces_separate and not commas_separate:
        if _is_rectangular(decimal_grid):
            return [_split_entries(replace_decimal_commas(row)) for row in rows]
    elif _is_rectangular(list_grid):
        spaced_list = any(", " in row and _DECIMAL_COMMA.search(row) for row in rows)
        has_leading_zero = any(map(_LEADING_ZERO.search, rows))  # 1,05 is unlikely to mean 1 and 5.
        if not (has_leading_zero or (spaced_list and _is_rectangular(decimal_grid))):
            return list_grid
    elif not _is_rectangular(decimal_grid):
        return list_grid
    message = _(
        "“{text}” could be one decimal number or two entries: use a point for decimals, or a space between entries."
    )
    raise InputError(message.format(text=truncate_for_message(ambiguous[0])))


def _is_rectangular(grid: Sequence[Sized]) -> bool:
    return len(set(map(len, grid))) == 1


def _split_entries(row: str) -> list[str]:
    """As in MATLAB, "1 -2" is two entries and "1 - 2" is one."""
    entries: list[str] = []
    for piece in split_outside_brackets(" ".join(row.split()).removesuffix(","), ","):
        words = [word for word in split_outside_brackets(piece, " ") if word] or [""]
        entries.append(words[0])
        for word in words[1:]:
            if word in ("+", "-") or word.startswith(_CONTINUATION_PREFIXES) or _is_incomplete(entries[-1]):
                entries[-1] += " " + word
            else:
                entries.append(word)
    return entries


def _is_incomplete(entry: str) -> bool:
    return entry.endswith((*_INCOMPLETE_SUFFIXES, r"\cdot", r"\times"))


def split_outside_brackets(text: str, separators: str) -> list[str]:
    """Split at each character of `separators` that is outside all ( ) and { }."""
    if "(" not in text and "{" not in text:
        return re.split(f"[{separators}]", text)
    split_indices = [
        index for index, depth in enumerate(_iterate_depths(text)) if depth <= 0 and text[index] in separators
    ]
    return [text[start + 1 : end] for start, end in zip([-1, *split_indices], [*split_indices, None], strict=True)]


def _iterate_depths(text: str) -> Iterator[int]:
    depth = 0
    for character in text:
        depth += (character in "({") - (character in ")}")
        yield depth
