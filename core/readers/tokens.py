"""Typed, pasted or LaTeX mathematics as plain tokens."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

NUMBER_PATTERN = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"

_SUPERSCRIPTS = "⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
_FRACTIONS = "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—‒‐‑", "-")
    | dict.fromkeys("×·⋅∙∗", "*")
    | dict.fromkeys("÷∕⁄", "/")
    | dict.fromkeys("º˚", "°")
    | dict.fromkeys("\u200b\u200e\u200f\u2060\ufeff$", "")
    | {"、": ",", "。": ".", "【": "[", "】": "]"}
)
_LATEX_DECORATION = re.compile(
    r"\\(?:left|right|[bB]igg?[lr]?|displaystyle|q?quad|mathrm|operatorname)(?![a-zA-Z])"
    r"|\\[,;:!\s]"
)
_SUBSTITUTIONS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\[dt]?frac\s*([0-9])\s*([0-9])", r"\\frac{\1}{\2}"),
        (r"\\[dt]frac", r"\\frac"),
        (r"\^\s*(?:\\circ|\{\s*\\circ\s*\})|\\degree|deg(?:rees?)?", "°"),
        (r"\\cdot|\\times", "*"),
        (r"\\div", "/"),
        (r"\*\*", "^"),
        (r"\b(?:np|numpy|math|sp|sympy)\.(?=[a-z])|\\(?=[a-z%])", ""),
        (r"\{([a-z]{3,})\}", r" \1"),
        (r"_\{([0-9]+)\}|_([0-9])", r"\1\2"),
        ("π", " pi "),
        (f"([0-9]*)([{_FRACTIONS}])", lambda match: f"(0{match[1]}+{_normalise_unicode(match[2])})"),
        (f"[{_SUPERSCRIPTS}]+", lambda match: f"^({_normalise_unicode(match[0])})"),
    )
]


def normalise_symbols(text: str) -> str:
    """Replace full-width forms, look-alike symbols and LaTeX spacing. Powers such as ² are kept."""
    if not text.isascii():
        segments = re.split(f"([{_SUPERSCRIPTS}{_FRACTIONS}])", text.translate(_LOOKALIKES))
        segments[::2] = map(_normalise_unicode, segments[::2])
        text = "".join(segments)
    rows = text.replace("$", "").split("\\\\")
    return "\\\\".join(_LATEX_DECORATION.sub(" ", row) for row in rows)


def generate_tokens(text: str, names: Iterable[str]) -> Iterator[str]:
    """Yield numbers, operators and `names`. A run of letters that does not split into `names` is one token."""
    text = normalise_symbols(text)
    for pattern, replacement in _SUBSTITUTIONS:
        text = pattern.sub(replacement, text)
    name_pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    # The possessive + splits "xy" and "pix" by longest name first, with no backtracking.
    token_pattern = rf"({NUMBER_PATTERN})|((?:{name_pattern})++(?![a-z]))|([a-z]+|\S)"
    for number, known_names, other in re.findall(token_pattern, text.lower()):
        yield from re.findall(name_pattern, known_names) if known_names else [number or other]


def truncate_for_message(text: str) -> str:
    """Return `text` as one line of at most 40 characters, for quoting in an error message."""
    line = " ".join(text[:200].encode(errors="replace").decode().split())
    return line if len(line) <= 40 else line[:39] + "…"


def _normalise_unicode(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
