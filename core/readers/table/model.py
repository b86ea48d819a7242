"""The table reader's options and results."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self

import numpy as np

from ...text import N_, _

PREVIEW_ROWS = 6
_MAX_LISTED = 6
ENCODINGS = {
    "utf-8": "UTF-8",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "gb18030": "GBK",
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "cp950": "Big5",
    "cp932": "Shift JIS",
    "cp949": "EUC-KR",
    "mac-roman": "Mac Roman",
}
SEPARATORS = {",": N_("Comma"), ";": N_("Semicolon"), "\t": N_("Tab"), " ": N_("Spaces"), "|": N_("Vertical bar")}


class Override(StrEnum):
    """Reverses one of the reader's default decisions."""

    KEEP_SUMMARY_ROWS = "keep-summary-rows"
    KEEP_MISSING_CODES = "keep-missing-codes"
    ANNOTATIONS_ARE_GAPS = "annotations-are-gaps"
    MARKERS_ARE_GAPS = "markers-are-gaps"
    SKIP_HIDDEN = "skip-hidden"
    SEPARATE_SPELLINGS = "separate-spellings"


@dataclass(frozen=True)
class ReadOptions:
    """How to read a file. A field that is None is detected."""

    encoding: str | None = None
    separator: str | None = None
    decimal: str | None = None  # "." or ","
    header: int | None = None  # the row that holds the names, counted from 1; 0 for none
    sheet: str | None = None
    transpose: bool = False
    overrides: tuple[Override, ...] = ()


class Role(StrEnum):
    NUMBER = "number"  # a measurement
    CLASS = "class"  # a categorical variable with few levels
    NAME = "name"  # identifies a row: a name, an ID or a row number
    IGNORED = "ignored"


@dataclass(frozen=True)
class Reversal:
    """The setting that undoes a decision."""

    label: str  # untranslated
    option: str  # a field of ReadOptions, or "add-override" or "remove-override"
    value: str


@dataclass(frozen=True)
class ParseNote:
    """A message that is translated on display, so that it follows a change of language."""

    template: str
    values: Mapping[str, object] = field(default_factory=dict)
    reversal: Reversal | None = None

    def __str__(self) -> str:
        return _(self.template).format(**self.values)


def report_decision(
    override: Override,
    overrides: Collection[Override],
    default: tuple[str, str],
    overridden: tuple[str, str],
    values: Mapping[str, object],
) -> ParseNote:
    """`default` and `overridden` each hold a message template, and the label of the button that reverses it."""
    (template, label), option = (overridden, "remove-override") if override in overrides else (default, "add-override")
    return ParseNote(template, values, Reversal(label, option, override.value))


def format_list(texts: Sequence[str]) -> str:
    """Join the first few of `texts`, and give their count if some are omitted."""
    return ", ".join(texts[:_MAX_LISTED]) + (f", … ({len(texts):,})" if len(texts) > _MAX_LISTED else "")


@dataclass(frozen=True, eq=False)
class Labels:
    """A column as text: row i is `levels[codes[i]]`."""

    levels: np.ndarray
    codes: np.ndarray

    @classmethod
    def from_texts(cls, texts: Iterable[str]) -> Self:
        index: dict[str, int] = {}
        codes = [index.setdefault(text, len(index)) for text in texts]
        return cls(np.array(list(index), dtype="T"), np.array(codes, dtype=np.int32))

    def get_texts(self, rows: np.ndarray | slice = slice(None)) -> list[str]:
        return self.levels[self.codes[rows]].tolist()

    def clear_levels(self, cleared: Collection[str]) -> Labels:
        """Return a copy in which the texts in `cleared` are blank."""
        if not cleared:
            return self
        distinct = Labels.from_texts("" if level in cleared else level for level in self.levels.tolist())
        return Labels(distinct.levels, distinct.codes[self.codes])


@dataclass(frozen=True, eq=False)
class Column:
    """`values` has shape (row count,) for every role, with NaN for a missing or non-numeric cell."""

    name: str
    role: Role
    values: np.ndarray
    is_numeric: bool  # nearly every cell that is not missing is a number
    text: Labels | None = None  # None if `load_text` supplies it
    reason: ParseNote | None = None  # why it is not a measurement, unless that is obvious
    non_numeric_note: ParseNote | None = None  # reports text cells in a mostly numeric column
    source_number: int = 0  # its column's number in the file, from 1 (its row's, if transposed)
    missing_codes: tuple[float, ...] = ()  # numbers, such as −999, that are NaN in `values`
    rule_name: str | None = None  # the rule that inferred `role`; None if the user chose it
    load_text: Callable[[], Labels] | None = None  # may split the file again, so call it in a job

    def get_labels(self) -> Labels:
        """Return every cell as it was written, with an empty string for a missing value."""
        if self.load_text:
            return self.load_text()
        assert self.text is not None
        return self.text

    def assign_role(self, role: Role) -> Self:
        return replace(self, role=role, reason=self.reason if role == self.role else None, rule_name=None)


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]  # their names are distinct
    values: np.ndarray  # shape (column count, row count)
    source_rows: np.ndarray  # each row's number in the file (its column's, if transposed)
    preview: tuple[tuple[str, ...], ...]  # the first rows, as they were written
    options: ReadOptions = ReadOptions()  # with the detected values filled in
    sheets: tuple[str, ...] = ()
    notes: tuple[ParseNote, ...] = ()  # skipped rows, and uncertain inferences

    def __len__(self) -> int:
        return len(self.source_rows)

    def get_column(self, name: str) -> Column | None:
        return next((column for column in self.columns if column.name == name), None)

    def filter_columns(self, role: Role) -> list[Column]:
        return [column for column in self.columns if column.role == role]

    def assign_roles(self, roles: Mapping[str, Role]) -> Self:
        columns = (
            column.assign_role(roles[column.name]) if column.name in roles else column for column in self.columns
        )
        return replace(self, columns=tuple(columns))

    def get_name_column(self) -> Column | None:
        """Return the column that labels the rows, preferring text to numeric IDs."""
        return min(self.filter_columns(Role.NAME), key=lambda column: column.is_numeric, default=None)

    def get_row_names(self, rows: np.ndarray) -> list[str]:
        """Return a label for each index in `rows`: a text name if there is one, else an ID, else the row number."""
        names = self.get_name_column()
        texts = names.get_labels().get_texts(rows) if names else [""] * len(rows)
        name_template = _("Row {row}")
        return [
            text or name_template.format(row=number)
            for text, number in zip(texts, self.source_rows[rows].tolist(), strict=True)
        ]

    @property
    def nbytes(self) -> int:
        texts = (column.text for column in self.columns if column.text is not None)
        # A string's `nbytes` excludes characters that do not fit its 16-byte slot.
        label_bytes = sum(text.codes.nbytes + 3 * text.levels.nbytes for text in texts)
        return label_bytes + 8 * len(self) * (len(self.columns) + 1)
