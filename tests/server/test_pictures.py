import base64
import io
import json
import re
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from fontTools.ttLib import TTFont
from PIL import Image, ImageDraw, ImageSequence

from core.errors import InputError
from core.server.pictures.bitmap import encode_gif, encode_print_png
from core.server.pictures.fonts import subset_fonts
from core.server.pictures.vector import encode_pdf, encode_svg

TEXT = "λ₁ = −2, Aᵀ, σᵢ, 特征向量 한글 Жук"


def build_svg(content):
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" width="384" height="192"'
        f""" font-family="'Source Sans 3', 'Noto Sans CJK SC'" font-size="16">{content}</svg>"""
    ).encode()


def encode_png(image):
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def render_text(text):
    page = pypdfium2.PdfDocument(encode_pdf(build_svg(f'<text y="50">{text}</text>')))[0]
    return np.asarray(page.render(scale=3).to_pil().convert("L"))


def build_animation(positions, size=(200, 60)):
    frames = []
    for index, x in enumerate(positions):
        frame = Image.new("RGB", size, "white")
        ImageDraw.Draw(frame).rectangle((x, 10, x + 9, 30), fill=(213, 94, 0))
        ImageDraw.Draw(frame).rectangle((0, 56, 4 * index, 60), fill="black")
        frames.append(base64.b64encode(encode_png(frame)).decode())
    return {"frames": frames, "frame_ms": 50, "caption_height": 4}


def read_positions(animation):
    gif = Image.open(io.BytesIO(encode_gif(json.dumps(animation).encode())))
    assert gif.info["loop"] == 0
    rows = [np.asarray(frame.convert("RGB"))[20] for frame in ImageSequence.Iterator(gif)]
    assert {tuple(pixel) for row in rows for pixel in row.tolist()} == {(255, 255, 255), (213, 94, 0)}
    return [int(row[:, 2].argmin()) for row in rows]


def test_a_pdf_has_the_size_and_the_text_of_its_svg_and_no_bitmap():
    (page,) = pypdfium2.PdfDocument(encode_pdf(build_svg(f'<circle r="9"/><text x="5" y="50">{TEXT}</text>')))
    assert page.get_size() == pytest.approx((4 * 72, 2 * 72))
    assert page.get_textpage().get_text_range() == TEXT
    assert pypdfium2.raw.FPDF_PAGEOBJ_IMAGE not in {item.type for item in page.get_objects()}


def test_the_installed_fonts_cover_mathematics_and_chinese():
    assert subset_fonts(TEXT)[1] == set()


def test_a_chinese_character_does_not_change_the_font_of_its_line():
    latin, mixed = render_text("Variance"), render_text("Variance 方差")
    width = np.flatnonzero((latin < 255).any(axis=0)).max()
    assert np.array_equal(latin[:, :width], mixed[:, :width])


def test_text_of_normal_weight_is_not_extra_light():
    assert render_text("llll").min() == 0


def test_an_svg_embeds_a_font_for_each_character():
    svg = encode_svg(build_svg(f"<text>{TEXT}</text>"))
    assert ElementTree.fromstring(svg).find("{*}text").text == TEXT
    fonts = [TTFont(io.BytesIO(base64.b64decode(data))) for data in re.findall(rb"base64,([^)]+)", svg)]
    assert {chr(code) for font in fonts for code in font.getBestCmap()} >= set(TEXT)
    assert len(svg) < 100_000


@pytest.mark.parametrize("encode", [encode_pdf, encode_svg])
@pytest.mark.parametrize(
    "content",
    [
        '<image href="{path}"/>',
        '<image xlink:href="{uri}"/>',
        '<image href="#/../private.png"/>',
        '<image href="data:image/svg+xml;base64,PHN2Zy8+"/>',
        '<image href="data:image/png;base64,PHN2Zy8+"/>',
        '<use href="{uri}#a"/>',
        '<filter><feImage href="{path}"/></filter>',
        '<rect fill="URL({uri})"/>',
        '<rect style="fill: u\\72l({uri})"/>',
        "<style>@import '{uri}';</style>",
        "<script>1</script>",
        '<rect onload="1"/>',
        "<foreignObject/>",
        "<g>" * 99 + "</g>" * 99,
        "<g>",
    ],
    ids=lambda content: content[:30],
)
def test_an_svg_with_a_reference_or_a_script_is_refused(encode, content, tmp_path):
    path = tmp_path / "private.png"
    Image.new("RGB", (2, 2)).save(path)
    with pytest.raises(InputError, match="cannot be saved"):
        encode(build_svg(content.format(path=path, uri=path.as_uri())))


def test_an_svg_with_an_entity_is_refused():
    with pytest.raises(InputError, match="cannot be saved"):
        encode_pdf(b'<!DOCTYPE svg [<!ENTITY a "text">]>' + build_svg("<text>&a;</text>"))


def test_an_embedded_bitmap_is_drawn():
    data = base64.b64encode(encode_png(Image.new("RGB", (2, 2), "red"))).decode()
    pdf = encode_pdf(build_svg(f'<image width="99" height="99" href="data:image/png;base64,{data}"/>'))
    assert pypdfium2.PdfDocument(pdf)[0].render().to_pil().getpixel((30, 30))[:3] == (255, 0, 0)


def test_a_png_keeps_its_pixels_and_gains_300_dpi():
    pixels = np.random.default_rng(0).integers(0, 256, (9, 7, 3), np.uint8)
    image = Image.open(io.BytesIO(encode_print_png(encode_png(Image.fromarray(pixels)))))
    assert image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
    assert np.array_equal(image, pixels)


def test_an_oversized_or_truncated_png_is_refused():
    with pytest.raises(InputError, match="too large"):
        encode_print_png(encode_png(Image.new("1", (7000, 7000))))
    with pytest.raises(InputError, match="cannot be saved"):
        encode_print_png(encode_png(Image.effect_noise((99, 99), 50))[:999])


def test_a_one_way_animation_rewinds():
    positions = list(range(10, 100, 10))
    assert read_positions(build_animation(positions)) == positions + positions[-2:0:-1]


def test_a_periodic_animation_repeats_without_a_duplicate_frame():
    assert read_positions(build_animation([50, 70, 90, 60, 30, 50])) == [50, 70, 90, 60, 30]


def test_frames_of_different_sizes_are_refused():
    animation = build_animation([10, 20])
    animation["frames"] += build_animation([10], size=(99, 60))["frames"]
    with pytest.raises(InputError, match="cannot be saved"):
        encode_gif(json.dumps(animation).encode())
