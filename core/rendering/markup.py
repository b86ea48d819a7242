"""HTML and SVG construction that escapes text by default."""

from collections.abc import Iterable
from functools import cache
from html import escape
from string.templatelib import Template, convert


class Markup(str):
    """A string that is already valid markup. Any other string is escaped when it is inserted."""

    __slots__ = ()


_UNESCAPED_TYPES = (Markup, float, int)


def render_template(template: Template) -> Markup:
    """Render a t-string, escaping each interpolation that is not Markup. Attribute values must be quoted."""
    parts = []
    for part in template:
        if isinstance(part, str):
            parts.append(part)
        else:
            value = convert(part.value, part.conversion) if part.conversion else part.value
            text = format(value, part.format_spec)
            parts.append(text if isinstance(value, _UNESCAPED_TYPES) else _escape(text))
    return Markup("".join(parts))


def render_tag(element: str, /, *children: str, **attributes: object) -> Markup:
    """Render an element: `render_tag("p", text, class_="note", aria_hidden="true")`.

    An attribute is omitted if its value is None or False, and is empty if its value is True.
    """
    attribute_text = ""
    for keyword, value in attributes.items():
        if value is not None and value is not False:
            attribute_text += f' {_to_attribute_name(keyword)}="{"" if value is True else _escape(str(value))}"'
    if element in ("input", "img", "meta"):
        return Markup(f"<{element}{attribute_text}>")
    return Markup(f"<{element}{attribute_text}>{join_markup(children)}</{element}>")


def join_markup(children: Iterable[str]) -> Markup:
    return Markup("".join([child if isinstance(child, Markup) else escape(child, False) for child in children]))


def _escape(text: str) -> str:
    """Like `html.escape`, but quicker for the usual `text`, which needs no change."""
    return escape(text) if "&" in text or "<" in text or ">" in text or '"' in text or "'" in text else text


@cache
def _to_attribute_name(keyword: str) -> str:
    return keyword.rstrip("_").replace("_", "-")
