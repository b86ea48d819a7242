"""Parses an untrusted SVG, and refuses any that could run a script or refer to a file or a URL."""

import base64
import re
from xml.etree import ElementTree

from .limits import MAX_PIXELS, check_size, create_invalid_picture_error, open_bitmap

SVG_NAMESPACE = "http://www.w3.org/2000/svg"

_MAX_BYTES = 40 * 10**6
_MAX_ELEMENTS = 200_000
_MAX_DEPTH = 40
_SHAPES = ("path", "rect", "circle", "ellipse", "line", "polyline", "polygon", "image", "text", "tspan", "title")
_CONTAINERS = ("svg", "g", "defs", "clipPath", "linearGradient", "radialGradient", "stop")
_ALLOWED_TAGS = {f"{{{SVG_NAMESPACE}}}{name}" for name in (*_SHAPES, *_CONTAINERS)}
_EMBEDDED_BITMAP = re.compile(r"data:image/(png|jpeg|webp);base64,([A-Za-z0-9+/=]+)")
# A backslash is a CSS escape, which could spell "url".
_EXTERNAL_REFERENCE = re.compile(r"""url\((?!["']?#)|image-set\(|\\""", re.IGNORECASE)


def parse_svg(svg: bytes) -> ElementTree.Element:
    """The tree has no DTD, entities or processing instructions, so use it and never `svg` itself."""
    check_size(len(svg), _MAX_BYTES)
    check_size(svg.count(b"<") - svg.count(b"</"), _MAX_ELEMENTS)
    try:
        text = svg.decode()
        if "<!" in text:
            raise ValueError("svg has a DTD, a comment or a CDATA section")
        root = ElementTree.fromstring(text)
        _check_element(root, depth=0)
        bitmaps = [_decode_data_url(value) for element in root.iter() for value in _list_references(element)]
        if root.tag != f"{{{SVG_NAMESPACE}}}svg":
            raise ValueError(f"the root element is {root.tag}")
    except (ValueError, ElementTree.ParseError) as error:
        raise create_invalid_picture_error() from error
    check_size(sum(_count_pixels(*bitmap) for bitmap in bitmaps), MAX_PIXELS)
    return root


def _check_element(element: ElementTree.Element, depth: int) -> None:
    if element.tag not in _ALLOWED_TAGS or depth > _MAX_DEPTH:
        raise ValueError(f"element {element.tag} at depth {depth} is not allowed")
    for name, value in element.items():
        if name.lower().startswith("on") or _EXTERNAL_REFERENCE.search(value):
            raise ValueError(f"attribute {name} of {element.tag} is not allowed")
    for child in element:
        _check_element(child, depth + 1)


def _list_references(element: ElementTree.Element) -> list[str]:
    return [value for name, value in element.items() if name.endswith("href")]


def _decode_data_url(url: str) -> tuple[str, bytes]:
    if not (match := _EMBEDDED_BITMAP.fullmatch(url)):
        raise ValueError(f"href {url[:40]!r} is not an embedded bitmap")
    return match[1].upper(), base64.b64decode(match[2])


def _count_pixels(image_format: str, data: bytes) -> int:
    with open_bitmap(data, (image_format,)) as image:
        return image.width * image.height
