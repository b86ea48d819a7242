"""Parses text cells as numbers, with signs, digit grouping, currencies and units."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .evidence import CellKind
from .grid import Grid, to_numpy_mask
from .vocabulary import ERROR_VALUE, MISSING_MARKERS

# Missing values in a numeric column; in a text column they may be class labels.
_NUMERIC_MISSING_MARKERS = ["none", "nil", "无", "-", "--", "---", "–", "—", ".", "..", "...", "…", "/", ":"]
_NUMERIC_MISSING_MARKERS += ["n/d", "k.a."]
_NUMERIC_MISSING_MARKERS += [
    f":{space}{flag}" for space in ("", " ") for flag in [*"bcdemnpuz", "@c", "@n", "bc", "bu", "cd"]
]

# Statistical offices and significance tests put letters after a number. Those that spell a unit are excluded.
_FLAG_PATTERN = r"^(?:[a-fijnpqrsu-z]{1,3}|[ab]c?d?e?f?p?u?| [A-FPRSUX]| ?(?:AB|ABC|ABCD|BCD))$"
_FLAG_LIKE_UNITS = ["bar", "bn", "day", "in", "ns", "ppb", "psi", "rad", "sec", "us", "yr", "yrs"]
# These may also end a label (3A, 1#) or be a unit, so their column decides. K, M, G and T are multipliers.
_POSSIBLE_FLAG_PATTERN = r"^(?:#+|[B-FH-JLN-SU-Z]|AB?C?D?|BC?D?E?|CDE?|DE|UJ)$"
_MAX_FLAGGED_FRACTION, _MAX_FLAGGED_RATIO = 0.2, 10
_MAX_UNIT_LENGTH = 8  # A counted repetition of \pL would make the pattern slow to compile.
_CURRENCY_PATTERN = r"(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|CNY|RMB|JPY)"
_FOOTNOTE_PATTERN = (
    r"[*†‡§¶‖※?!]|\^[a-z]?|\[\w{1,2}\]|(?:±|\+/-) ?[\d.,]+ ?[a-zA-Z*]{0,3}"
    r"|\((?:\pL\pL?(?:, ?[a-z])*|[a-z]{3,4}\.?|±? ?\d[\d.,]*%?)\)"
)
_NUMBER_PATTERN = (
    r"^(?P<bound>(?:[<>≤≥]=?)?)(?:[~≈]|ca\.)?(?P<leading_footnote>[*†‡]*) ?"
    rf"(?P<open>\(?)(?P<sign>[-+−–]?) ?(?P<currency>{_CURRENCY_PATTERN}?) ?(?P<inner_sign>[-+−–]?)"
    r"(?P<digits>[.,]?\d(?:[\d.,'’ ]*\d)?\.?)(?P<power>(?:[eE][-+]?\d+)?)"
    r"(?P<last_sign>-?)(?P<space> ?)(?P<unit>(?:[\pL\p{Sc}%‰°][\pL%°/]*[23]?|#{1,3})?)(?P<close>\)?)"
    rf"(?P<footnote>(?: ?(?:{_FOOTNOTE_PATTERN})|(?:, ?| )[a-fijnpqrsu-z])*)$"
)
# NFKC would turn a superscript into a digit, so these apply first. A power or a fraction is not a number.
_SUPERSCRIPT_REPLACEMENTS = (
    (r"(^|[^\d.,])(10|\d)\p{No}", "_"),
    (r"(\d) ?[⁰¹²³⁴-⁹①-⑳][⁰¹²³⁴-⁹⁾,˒]*$|^([^(]*\d) \d\)$", r"\1\2*"),
    (r"\d\p{No}", "_"),
)


@dataclass(frozen=True, eq=False)
class ParsedNumbers:
    """Each array has shape (column count, row count)."""

    values: np.ndarray  # NaN where there is no number
    kinds: np.ndarray  # of CellKind
    decimal_votes: np.ndarray  # 1 if a cell parses only with a decimal point, −1 if only with a comma
    is_ambiguous: np.ndarray  # such as 1,234, if no other cell in its column determines the decimal mark

    @property
    def is_text(self) -> np.ndarray:
        """Neither a number nor missing."""
        return self.kinds == CellKind.TEXT


def read_numbers(grid: Grid, decimal: str, force_decimal: bool = False) -> ParsedNumbers:
    """Return correctly rounded values. A column's own cells override `decimal`, unless `force_decimal`."""
    shape = grid.shape[::-1]
    cells = grid.flatten_cells()
    cast_values = _try_cast_numbers(cells, decimal)
    missing = np.zeros(shape, bool)
    if cast_values is None or not np.isfinite(cast_values).all():
        missing = to_numpy_mask(pc.is_in(pc.ascii_lower(cells), pa.array(MISSING_MARKERS + _NUMERIC_MISSING_MARKERS)))
        missing |= to_numpy_mask(cells.is_null())
        cells = pc.if_else(missing, None, cells)
        cast_values, missing = _try_cast_numbers(cells, decimal), missing.reshape(shape)
    decimal_votes, is_ambiguous = np.zeros(shape, np.int8), np.zeros(shape, bool)
    kinds = np.zeros(shape, np.int8)
    if cast_values is not None:
        values = cast_values.reshape(shape)
    else:
        missing |= to_numpy_mask(pc.match_substring_regex(cells, ERROR_VALUE, ignore_case=True)).reshape(shape)
        by_point, by_comma, kinds = _parse_with_both_marks(cells, shape)
        decimal_votes = np.isnan(by_comma).astype(np.int8) - np.isnan(by_point)
        column_votes = decimal_votes.sum(axis=1, keepdims=True) * (not force_decimal)
        prefers_comma = np.where(column_votes == 0, decimal == ",", column_votes < 0)
        values = np.where(np.where(decimal_votes == 0, prefers_comma, decimal_votes < 0), by_comma, by_point)
        is_ambiguous = (column_votes == 0) & (np.abs(by_point) != np.abs(by_comma)) & (decimal_votes == 0)
        is_ambiguous &= ~np.isnan(values)
    values = np.where(np.isfinite(values), values, np.nan)
    kinds[np.isnan(values) & ~missing] = CellKind.TEXT
    return ParsedNumbers(values, kinds, decimal_votes, is_ambiguous)


def _try_cast_numbers(cells: pa.Array, decimal: str) -> np.ndarray | None:
    """The fast path. Return None unless every cell is a plain number with the mark `decimal`."""
    if not decimal:
        return None
    if decimal == ",":
        if pc.any(pc.match_substring(cells, ".")).as_py():
            return None
        cells = pc.replace_substring(cells, ",", ".")
    try:
        cells[:100].cast(pa.float64())  # A failing cast is slow, so test a prefix first.
        return _cast_to_floats(cells)
    except pa.ArrowInvalid:
        return None


def _parse_with_both_marks(cells: pa.Array, shape: tuple[int, int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Return the values assuming a decimal point, the values assuming a decimal comma, and the kinds."""
    encoded = cells.fill_null("").dictionary_encode()
    codes = encoded.indices.to_numpy().reshape(shape)
    distinct = encoded.dictionary
    groups = _extract_groups(distinct)

    def join_groups(*names: str) -> pa.Array:
        return pc.binary_join_element_wise(*(groups[name] for name in names), "")

    signs = join_groups("open", "sign", "inner_sign", "last_sign", "close")
    factors = to_numpy_mask(pc.is_in(signs, pa.array(["", "+"]))).astype(float)
    factors -= to_numpy_mask(pc.is_in(signs, pa.array(["-", "−", "–", "()"])))
    is_word = to_numpy_mask(pc.greater(pc.utf8_length(groups["unit"]), _MAX_UNIT_LENGTH))
    factors[(factors == 0) | is_word] = np.nan
    by_point, by_comma = (
        (factors * _parse_magnitudes(groups["digits"], groups["power"], mark, thousands))[codes]
        for mark, thousands in (".,", ",.")
    )

    def has_group(name: str) -> np.ndarray:
        return to_numpy_mask(pc.not_equal(groups[name], ""))

    is_flag = to_numpy_mask(pc.match_substring_regex(groups["unit"], _FLAG_PATTERN))
    is_flag |= to_numpy_mask(pc.match_substring_regex(join_groups("space", "unit"), _FLAG_PATTERN))
    is_flag &= ~to_numpy_mask(pc.is_in(groups["unit"], pa.array(_FLAG_LIKE_UNITS)))
    # Letters that follow every number of a column are its unit, as in 5 s.
    suffixes = groups["unit"].fill_null("").dictionary_encode().indices.to_numpy()[codes]
    is_number = ~(np.isnan(by_point) & np.isnan(by_comma))
    first_suffixes = np.take_along_axis(suffixes, is_number.argmax(axis=1)[:, None], axis=1)
    has_one_suffix = ((suffixes == first_suffixes) | ~is_number).all(axis=1, keepdims=True)
    groups["unit"] = pc.if_else(is_flag, "", groups["unit"])
    magnitudes = np.fmin(np.abs(by_point), np.abs(by_comma))
    has_column_flag = _find_column_flags(groups["unit"], codes, magnitudes) & ~has_one_suffix
    has_footnote = has_group("footnote") | has_group("leading_footnote")
    is_flagged = has_footnote[codes] | (is_flag[codes] & ~has_one_suffix) | has_column_flag
    kinds = np.select(
        [has_group("bound")[codes], is_flagged, (is_flag | has_group("unit"))[codes]],
        [CellKind.CENSORED, CellKind.FLAGGED, CellKind.WITH_UNIT],
    )

    units = pa.concat_arrays([join_groups("currency", "unit"), groups["currency"]])
    is_text = _find_unit_mismatches(units, codes + len(distinct) * has_column_flag, magnitudes > 0)
    is_text |= to_numpy_mask(pc.starts_with(groups["unit"], "#"))[codes] & ~has_column_flag
    return np.where(is_text, np.nan, by_point), np.where(is_text, np.nan, by_comma), kinds.astype(np.int8)


def _extract_groups(texts: pa.Array) -> dict[str, pa.Array]:
    """Return the groups of _NUMBER_PATTERN. Extraction is slow, so plain numbers share the match of 0 or -0."""
    is_plain = pc.match_substring_regex(texts, r"^-?\d+(?:[.,]\d+)?$")
    encoded = pc.if_else(is_plain, pc.if_else(pc.starts_with(texts, "-"), "-0", "0"), texts).dictionary_encode()
    distinct = encoded.dictionary
    for pattern, replacement in _SUPERSCRIPT_REPLACEMENTS:
        distinct = pc.replace_substring_regex(distinct, pattern, replacement)
    matches = pc.extract_regex(pc.utf8_normalize(distinct, "NFKC"), _NUMBER_PATTERN).take(encoded.indices)
    groups = dict(zip(matches.type.names, matches.flatten(), strict=True))
    return groups | {"digits": pc.if_else(is_plain, pc.ascii_ltrim(texts, "-"), groups["digits"])}


def _find_column_flags(suffixes: pa.Array, codes: np.ndarray, magnitudes: np.ndarray) -> np.ndarray:
    """Mask the cells such as 12.3A or 12.3# whose column shows the suffix to be a flag."""
    is_flag = np.zeros(codes.shape, bool)
    is_possible = to_numpy_mask(pc.match_substring_regex(suffixes, _POSSIBLE_FLAG_PATTERN))[codes]
    is_plain = to_numpy_mask(pc.equal(suffixes, ""))[codes] & ~np.isnan(magnitudes)
    is_significance_mark = to_numpy_mask(pc.match_substring_regex(suffixes, "^[A#]"))[codes]
    for column in np.flatnonzero(is_possible.any(axis=1)):
        values, possible, plain = magnitudes[column], is_possible[column], is_plain[column]
        if not (possible | plain | np.isnan(values)).all():
            continue  # The column has units.
        has_fractions = (values[possible] % 1 > 0).any()
        if has_fractions and is_significance_mark[column].any():
            is_flag[column] = possible
        elif has_fractions or possible.sum() <= max(1, _MAX_FLAGGED_FRACTION * (possible | plain).sum()):
            # 1.2B among millions, or 1.5L among millilitres, has another unit.
            others = values[plain & (values > 0)]
            is_too_small = (values > 0) & (values < others.min(initial=np.inf) / _MAX_FLAGGED_RATIO)
            is_flag[column] = possible & ~is_too_small & (values / _MAX_FLAGGED_RATIO <= others.max(initial=0))
    return is_flag


def _parse_magnitudes(digits: pa.Array, exponents: pa.Array, mark: str, thousands: str) -> np.ndarray:
    separator_pattern = f"[{thousands} '’]"
    grouped = (
        rf"[1-9]\d{{0,2}}(?:{separator_pattern}\d{{3}})+|[1-9]\d?(?:{separator_pattern}\d\d)+{separator_pattern}\d{{3}}"
    )
    valid = pc.match_substring_regex(digits, rf"^(?:\d*|{grouped})(?:[{mark}]\d*)?$")
    ungrouped = pc.replace_substring_regex(pc.if_else(valid, digits, None), separator_pattern, "")
    return _cast_to_floats(pc.binary_join_element_wise(pc.replace_substring(ungrouped, mark, "."), exponents, ""))


def _find_unit_mismatches(units: pa.Array, codes: np.ndarray, is_nonzero: np.ndarray) -> np.ndarray:
    """Mask the cells whose unit differs from their column's most common one, such as g among kg."""
    encoded = units.fill_null("").dictionary_encode()
    unit_codes = encoded.indices.to_numpy()[codes]
    mismatched = np.zeros(codes.shape, bool)
    if len(encoded.dictionary) == 1:
        return mismatched
    is_unitless = to_numpy_mask(pc.equal(encoded.dictionary, ""))
    is_currency = to_numpy_mask(pc.match_substring_regex(encoded.dictionary, f"^{_CURRENCY_PATTERN}$"))
    for column in np.flatnonzero(is_nonzero.any(axis=1)):
        column_units = unit_codes[column, is_nonzero[column]]
        if (is_unitless | is_currency)[column_units].all() and is_currency[column_units].any():
            # A currency symbol is often written on only some of the amounts.
            modal_unit = np.bincount(column_units[is_currency[column_units]]).argmax()
            mismatched[column] = (
                is_nonzero[column] & is_currency[unit_codes[column]] & (unit_codes[column] != modal_unit)
            )
        else:
            mismatched[column] = is_nonzero[column] & (unit_codes[column] != np.bincount(column_units).argmax())
    return mismatched


def _cast_to_floats(cells: pa.Array) -> np.ndarray:
    return cells.cast(pa.float64()).to_numpy(zero_copy_only=False)
