"""An SVG or a PDF with real text, and with the fonts that it needs."""

from base64 import b64encode
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import typst

from .fonts import subset_fonts
from .limits import create_invalid_picture_error
from .sanitise import SVG_NAMESPACE, parse_svg

ElementTree.register_namespace("", SVG_NAMESPACE)
ElementTree.register_namespace("xlink", "http://www.w3.org/1999/xlink")

_TYPST_SOURCE = b"""
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(sys.inputs.svg), format: "svg")
"""


def encode_svg(svg: bytes) -> bytes:
    root = parse_svg(svg)
    subsets, _missing = subset_fonts("".join(root.itertext()))
    ElementTree.SubElement(root, f"{{{SVG_NAMESPACE}}}style").text = "".join(
        f'@font-face{{font-family:"{font.family}";font-weight:400 700;'
        f"src:url(data:font/otf;base64,{b64encode(font.data).decode()})}}"
        for font in subsets
    )
    return ElementTree.tostring(root, "utf-8", xml_declaration=True)


def encode_pdf(svg: bytes) -> bytes:
    root = parse_svg(svg)
    subsets, missing = subset_fonts("".join(root.itertext()))
    # Typst reads fonts only from files. The directory is also its root, outside which it reads nothing.
    with TemporaryDirectory() as directory:
        for font in subsets:
            Path(directory, f"{font.family}.otf").write_bytes(font.data)
        source = Path(directory, "picture.typ")
        source.write_bytes(_TYPST_SOURCE)
        # Other fonts serve only for what ours lack, such as Arabic labels or rare symbols.
        fonts = typst.Fonts(bool(missing), bool(missing), [directory])
        inputs = {"svg": ElementTree.tostring(root, "unicode")}
        try:
            return typst.compile(source, root=source.parent, font_paths=fonts, sys_inputs=inputs, pdf_tags=False)
        except typst.TypstError as error:
            raise create_invalid_picture_error() from error
