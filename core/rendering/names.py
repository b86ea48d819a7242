"""Truncation of user-supplied names that keeps them distinct."""

from collections.abc import Sequence

from .labels import estimate_text_width


def shorten_names(names: Sequence[str], max_width: float) -> list[str]:
    """Truncate each name to a width in ems. Names that would become equal are elided in the middle instead."""
    truncated = {name: _truncate_name(name, max_width) for name in names}

    def disambiguate_name(name: str) -> str:
        collisions = [other for other in truncated if other != name and truncated[other] == truncated[name]]
        if not collisions:
            return truncated[name]
        prefix_length = max(_measure_common_prefix(name, other) for other in collisions)
        word_start = name.rfind(" ", max(0, prefix_length - 6), prefix_length) + 1
        return _truncate_name(
            _truncate_name(name, max_width / 3) + name[word_start or max(0, prefix_length - 1) :], max_width
        )

    return [disambiguate_name(name) for name in names]


def _measure_common_prefix(first: str, second: str) -> int:
    mismatches = (n for n, (a, b) in enumerate(zip(first, second, strict=False)) if a != b)
    return next(mismatches, min(len(first), len(second)))


def _truncate_name(name: str, max_width: float) -> str:
    lengths = (n for n in range(min(len(name), int(3 * max_width)), 0, -1) if _measure_ems(name[:n]) <= max_width)
    length = next(lengths, 1)
    return name if length >= len(name) else name[: length - 1].rstrip() + "…"


def _measure_ems(text: str) -> float:
    return estimate_text_width(text, 100) / 100
