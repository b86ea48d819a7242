"""Builds named columns from parsed cells, by applying the cell rules and the role rules."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from ...numbers import format_count, format_number
from ...text import N_, _
from .evidence import CellKind, ColumnEvidence, TableEvidence
from .model import Column, Labels, Override, ParseNote, Role, format_list, report_decision
from .rules import CELL_RULES, ROLE_RULES, RoleRule
from .vocabulary import ERROR_VALUE, MISSING_MARKERS, fold_spelling

_MISSING_MARKERS = frozenset(MISSING_MARKERS)
_ERROR_VALUE = re.compile(ERROR_VALUE, re.IGNORECASE)
_MAX_PROBED_COLUMNS = 20


@dataclass(frozen=True, eq=False)
class Body:
    """The data cells of a table. The arrays have shape (column count, row count)."""

    names: Sequence[str]  # as written: may be blank or duplicated
    values: np.ndarray  # `build_columns` writes NaN over the cells that it reads as gaps
    kinds: np.ndarray  # of CellKind
    first_rows: Sequence[Sequence[str]]
    row_numbers: np.ndarray
    column_numbers: np.ndarray
    has_header: bool
    read_texts: Callable[[int], Labels]
    """Returns the cells of the column with that index, as written."""
    reload_texts: Callable[[int], Labels]
    """The same, for later use: it keeps no parsed cell in memory."""


def build_columns(
    body: Body, overrides: Sequence[Override] = (), has_row_names: bool = False
) -> tuple[tuple[Column, ...], list[ParseNote]]:
    """With `has_row_names`, the first column is not a measurement even if it holds numbers."""
    names, notes = _deduplicate_names(body.names), list[ParseNote]()
    read_texts = cache(body.read_texts)

    @cache
    def read_labels(index: int) -> Labels:
        texts = read_texts(index)
        markers = _list_markers(texts)
        if markers and (label := _find_marker_label(body, index, markers, read_texts)):
            applied = (N_("In “{column}”, “{label}” is read as a class."), N_("Read it as a gap"))
            overridden = (N_("In “{column}”, “{label}” is read as a gap."), N_("Read it as a class"))
            fields = {"column": names[index], "label": label}
            notes.append(report_decision(Override.MARKERS_ARE_GAPS, overrides, applied, overridden, fields))
            markers -= set() if Override.MARKERS_ARE_GAPS in overrides else {label}
        return texts.clear_levels(markers)

    table = TableEvidence(body.values, body.has_header, read_labels)
    evidence = _collect_evidence(body, table)
    with np.errstate(over="ignore"):
        codes = {index: found for rule in CELL_RULES for index, found in rule.find_codes(evidence).items()}
    if codes:
        notes.append(_report_codes(codes, names, overrides))
    if Override.KEEP_MISSING_CODES in overrides:
        codes = {}
    for index, column_codes in codes.items():
        body.values[index, np.isin(body.values[index], column_codes)] = np.nan
    if Override.ANNOTATIONS_ARE_GAPS in overrides:
        body.values[body.kinds >= CellKind.FLAGGED] = np.nan
    if codes or Override.ANNOTATIONS_ARE_GAPS in overrides:
        evidence = _collect_evidence(body, table)
    body.values.flags.writeable = False  # Selections are views of it.

    load_labels = cache(partial(_load_labels, body.reload_texts))
    columns = []
    for column, rule in zip(evidence, _choose_rules(evidence), strict=True):
        index, role = column.index, rule.role
        if has_row_names and index == 0 and role == Role.NUMBER:
            role = Role.NAME
        # The text of a numeric column can be large, and is rarely needed.
        is_text_needed = role in (Role.CLASS, Role.NAME) or not column.is_numeric
        has_strays = (
            column.is_mostly_numeric and column.kind_counts[CellKind.TEXT] and role in (Role.NUMBER, Role.IGNORED)
        )
        columns.append(
            Column(
                names[index],
                role,
                column.values,
                column.is_numeric,
                text=column.labels if is_text_needed else None,
                reason=ParseNote(rule.reason) if rule.reason else None,
                non_numeric_note=_report_non_numeric(body, index, names[index]) if has_strays else None,
                source_number=int(body.column_numbers[index]),
                missing_codes=codes.get(index, ()),
                rule_name=rule.name,
                load_text=None if is_text_needed else partial(load_labels, index),
            )
        )
    notes += _report_annotations(body, columns, evidence, overrides)
    notes += _report_similar_classes(columns)
    return tuple(columns), notes


def _collect_evidence(body: Body, table: TableEvidence) -> list[ColumnEvidence]:
    row_count = body.values.shape[1]
    lows, highs = np.fmin.reduce(body.values, axis=1).tolist(), np.fmax.reduce(body.values, axis=1).tolist()
    number_counts = (row_count - np.count_nonzero(np.isnan(body.values), axis=1)).tolist()
    kind_counts = [[row_count] + [0] * (len(CellKind) - 1)] * len(lows)
    for index in np.flatnonzero(body.kinds.any(axis=1)).tolist():
        kind_counts[index] = np.bincount(body.kinds[index], minlength=len(CellKind)).tolist()
    fields = zip(body.names, zip(*body.first_rows, strict=True), kind_counts, number_counts, lows, highs, strict=True)
    return [ColumnEvidence(table, index, *column_fields) for index, column_fields in enumerate(fields)]


def _choose_rules(columns: Sequence[ColumnEvidence]) -> list[RoleRule]:
    def choose_rule(column: ColumnEvidence, allow_tentative: bool = True) -> RoleRule:
        return next(rule for rule in ROLE_RULES if (allow_tentative or not rule.is_tentative) and rule.matches(column))

    with np.errstate(all="ignore"):
        rules = [choose_rule(column) for column in columns]
        is_x_and_y = len(columns) == 2 and all(column.is_numeric for column in columns)
        if is_x_and_y and (columns[0].name or not columns[0].table.has_header):
            return [choose_rule(column, allow_tentative=False) for column in columns]
    return rules


def _load_labels(reload_texts: Callable[[int], Labels], index: int) -> Labels:
    texts = reload_texts(index)
    return texts.clear_levels(_list_markers(texts))


def _list_markers(texts: Labels) -> set[str]:
    """Return the levels that may mean "missing". Na is sodium, and Nan is a name."""
    markers = {text for text in texts.levels.tolist() if text.lower() in _MISSING_MARKERS or _ERROR_VALUE.match(text)}
    return markers - {"", "Na", "Nan"}


def _find_marker_label(body: Body, index: int, markers: set[str], read_texts: Callable[[int], Labels]) -> str | None:
    """Return the marker that is a class here: the genotype null, or NA among codes such as EU.

    It must be about as frequent as the other classes, and mark no gap in a numeric column.
    """
    texts = read_texts(index)
    counts = dict(zip(texts.levels.tolist(), np.bincount(texts.codes).tolist(), strict=True))
    others = [level for level in counts if level and level not in markers]
    if not others or not np.isnan(body.values[index]).all():
        return None
    is_code_list = len(others) > 1 and all(len(level) == 2 and level.isupper() for level in others)
    min_count = np.median([counts[level] for level in others]) / 4
    for marker in sorted(markers):
        if (marker.lower() == "null" or (marker == "NA" and is_code_list)) and counts[marker] >= min_count:
            is_gap = np.isnan(body.values)
            numeric_with_gaps = np.flatnonzero(is_gap.any(axis=1) & ~is_gap.all(axis=1))[:_MAX_PROBED_COLUMNS]
            if not any(marker in read_texts(other).levels.tolist() for other in numeric_with_gaps.tolist()):
                return marker
    return None


def _report_codes(codes: dict[int, tuple[float, ...]], names: list[str], overrides: Sequence[Override]) -> ParseNote:
    distinct = sorted({code for column_codes in codes.values() for code in column_codes})
    fields = {
        "codes": format_list([format_number(code, 10) for code in distinct]),
        "columns": format_list([names[index] for index in codes]),
    }
    applied = (N_("{codes} is read as a gap in: {columns}."), N_("Read it as a number"))
    overridden = (
        N_("{codes} may be a missing-value code, but is read as a number in: {columns}."),
        N_("Read it as a gap"),
    )
    return report_decision(Override.KEEP_MISSING_CODES, overrides, applied, overridden, fields)


def _report_annotations(
    body: Body, columns: Sequence[Column], evidence: Sequence[ColumnEvidence], overrides: Sequence[Override]
) -> Iterator[ParseNote]:
    is_overridden = Override.ANNOTATIONS_ARE_GAPS in overrides
    counts = {
        column.index: count
        for column in evidence
        if (count := sum(column.kind_counts[CellKind.FLAGGED :]))
        and (is_overridden or columns[column.index].role == Role.NUMBER)
    }
    if counts:
        index = next(iter(counts))
        cell = _read_cell(body, index, int((body.kinds[index] >= CellKind.FLAGGED).argmax()))
        applied = (
            N_("Annotated cells, such as “{cell}”, are read as their numbers: {count}."),
            N_("Read them as gaps"),
        )
        overridden = (N_("Annotated cells, such as “{cell}”, are read as gaps: {count}."), N_("Read their numbers"))
        fields = {"cell": cell, "count": format_count(sum(counts.values()))}
        yield report_decision(Override.ANNOTATIONS_ARE_GAPS, overrides, applied, overridden, fields)


def _read_cell(body: Body, index: int, row: int) -> str:
    return body.read_texts(index).get_texts(np.array([row]))[0][:40]


def _report_non_numeric(body: Body, index: int, name: str) -> ParseNote:
    is_text = body.kinds[index] == CellKind.TEXT
    first, count = int(is_text.argmax()), int(is_text.sum())
    message = (
        N_("In “{column}”, “{word}” in row {row} is not a number, so it counts as a gap.")
        if count == 1
        else N_("In “{column}”, {count} cells are not numbers; the first is “{word}” in row {row}.")
    )
    cell, row = _read_cell(body, index, first), int(body.row_numbers[first])
    return ParseNote(message, {"column": name, "word": cell, "row": row, "count": count})


def _report_similar_classes(columns: Sequence[Column]) -> Iterator[ParseNote]:
    """Report classes that differ only in case or form. They are not merged, since Aa and AA may be distinct."""
    message = N_("In “{column}”, “{first}” and “{second}” count as different classes.")
    for column in columns:
        first_spellings: dict[str, str] = {}
        for level in column.get_labels().levels.tolist() if column.role == Role.CLASS else []:
            key = fold_spelling(level).rstrip(".")
            if first_spellings.setdefault(key, level) != level:
                yield ParseNote(message, {"column": column.name, "first": first_spellings[key], "second": level})
                break


def _deduplicate_names(raw_names: Sequence[str]) -> list[str]:
    names: dict[str, None] = {}
    copy_counts: Counter[str] = Counter()
    name_template = _("Column {number}")
    for number, text in enumerate(raw_names, 1):
        text = " ".join(unicodedata.normalize("NFC", text).removeprefix("# ").split())
        name = stem = text[:200] or name_template.format(number=number)
        while name in names:
            copy_counts[stem] += 1
            name = f"{stem} ({copy_counts[stem] + 1})"
        names[name] = None
    return list(names)
