"""The fonts of a saved picture. They are installed with the app, so the result is the same on any machine."""

import io
import logging
from dataclasses import dataclass
from importlib.metadata import distribution

from fontTools import subset
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

logging.getLogger("fontTools").setLevel(logging.ERROR)


@dataclass(frozen=True)
class _FontFile:
    family: str
    package: str
    path: str
    collection_index: int = -1


# In order of preference. The first is the page's own font, with which the browser laid out the text.
_FONT_FILES = (
    _FontFile("Source Sans 3", "fontpkg-source-sans-3", "files/SourceSans3[wght].ttf"),
    _FontFile("Noto Sans CJK SC", "noto-cjk-sans-otc", "NotoSansCJK-Regular.ttc", collection_index=2),
    _FontFile("Noto Sans", "fontpkg-noto-sans", "files/NotoSans[wdth,wght].ttf"),
)


@dataclass(frozen=True)
class FontSubset:
    family: str
    data: bytes


def subset_fonts(text: str) -> tuple[list[FontSubset], set[int]]:
    """Return fonts that have only the characters of `text`, and the code points that none of them has.

    No character is in two subsets. Otherwise Typst would set a whole line in its fallback font,
    which is wider, for the sake of one character.
    """
    subsets, missing = [], set(map(ord, text + " ")) - set(map(ord, "\t\n\r"))
    for file in _FONT_FILES:
        if not missing:
            break
        path = distribution(file.package).locate_file(f"{file.package.replace('-', '_')}/{file.path}")
        with TTFont(str(path), fontNumber=file.collection_index, lazy=True) as font:
            if code_points := missing.intersection(font.getBestCmap() or {}):
                subsets.append(FontSubset(file.family, _encode_subset(font, code_points)))
                missing -= code_points
    return subsets, missing


def _encode_subset(font: TTFont, code_points: set[int]) -> bytes:
    # Without ligatures, so that each character can be searched for and copied.
    options = subset.Options(layout_features=["kern", "mark", "mkmk"], name_IDs=["*"], hinting=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=code_points)
    subsetter.subset(font)
    if "fvar" in font:
        # Typst draws weight 400 as the font's default instance, which in Source Sans is extra light.
        instantiateVariableFont(font, {"wght": (400, 400, 700)}, inplace=True)
    file = io.BytesIO()
    font.save(file)
    return file.getvalue()
