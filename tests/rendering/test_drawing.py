import re
from itertools import combinations
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.framework.events import Drag
from core.rendering.bounds import compute_symmetric_bounds
from core.rendering.context import RenderContext
from core.rendering.contours import Contours
from core.rendering.labels import LabelLayout, LabelRequest, estimate_text_width
from core.rendering.marks import Arrow, Label, Line, Path
from core.rendering.markup import Markup, render_tag, render_template
from core.rendering.palette import FOREGROUND
from core.rendering.paths import build_path_data
from core.rendering.plane import Plane
from core.rendering.viewport import Viewport


def create_viewport():
    return Viewport(RenderContext(), (-2, 2, -1, 1), (0, 400, 200, 0))


def parse_path_points(path):
    numbers = re.findall(r"-?[\d.]+", ElementTree.fromstring(path).get("d"))
    return np.array(numbers, dtype=float).reshape(-1, 2)


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_tag_escapes_content_and_attributes(text):
    element = ElementTree.fromstring(render_tag("p", text, title=text))
    assert (element.text, element.attrib, len(element)) == (text, {"title": text}, 0)


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1))
def test_template_escapes_every_interpolation_except_markup(text):
    element = ElementTree.fromstring(render_template(t'<p title="{text}" x="{0.25:.1f}">{text}{Markup("<b/>")}</p>'))
    assert (element.text, element.attrib, len(element)) == (text, {"title": text, "x": "0.2"}, 1)


def test_a_line_runs_from_edge_to_edge():
    assert parse_path_points(Line((1, 1)).render_svg(create_viewport())).tolist() == [[100, 200], [300, 0]]
    assert parse_path_points(Line((0, 5), through=(1, 9)).render_svg(create_viewport())).tolist() == [
        [300, 200],
        [300, 0],
    ]
    assert Line((1, 0), through=(0, 5)).render_svg(create_viewport()) == ""


def test_a_contour_lies_on_its_level():
    circle = parse_path_points(Contours(np.hypot, [0.5], FOREGROUND).render_svg(create_viewport()))
    assert np.hypot(*(circle - (200, 100)).T) == pytest.approx(50, abs=0.5)


@given(st.floats(0, 400), st.floats(0, 200), st.floats(0, 2 * np.pi), st.floats(0, 12), st.floats(0, 12))
def test_a_segment_with_distant_ends_still_passes_through_its_visible_point(x, y, angle, first_power, second_power):
    direction = np.array([np.cos(angle), np.sin(angle)])
    ends = np.array([x, y]) + np.outer([-(10**first_power), 10**second_power], direction)
    for pixels in (ends, ends[None]):
        points = np.array(build_path_data(pixels)[1:].split(), dtype=float).view(complex)
        assert np.abs(points.view(float)).max() <= 30_000
        starts, steps = points[:-1] - complex(x, y), np.diff(points) + 1e-9
        distances = np.abs(starts + (-starts / steps).real.clip(0, 1) * steps)
        assert distances.min() < 0.1


def test_linked_planes_keep_one_scale_during_a_drag():
    def get_bounds(**options):
        html = Plane("right", "", [], bounds=(-8, 8, -6, 6), linked_plane="left").render_html(RenderContext(**options))
        return tuple(map(float, re.search('data-bounds="(.*?)"', html)[1].split()))

    locked_bounds = {"left": (-4, 4, -3, 3)}
    assert get_bounds(locked_bounds=locked_bounds) == (-4, 4, -3, 3)
    assert get_bounds(locked_bounds=locked_bounds, zoomed_bounds=locked_bounds) == get_bounds() == (-8, 8, -6, 6)


def test_a_nan_breaks_a_path():
    points = np.array([[0, 0], [1, 1], [np.nan, 2], [3, 3], [4, 4]])
    assert build_path_data(points) == "M0.0 0.0 1.0 1.0 M3.0 3.0 4.0 4.0 "


@given(st.floats(0, 400), st.floats(0, 200))
def test_labels_at_one_position_neither_collide_nor_clip(x, y):
    labels = LabelLayout(RenderContext(), (0, 400, 200, 0), [LabelRequest("λ₁ = 3", x, y, FOREGROUND)] * 3)
    labels.render_svg()
    assert all(0 <= a < b <= 400 and -1e-9 <= c < d <= 200 + 1e-9 for a, b, c, d in labels.occupied_boxes)
    for (a, b, c, d), (e, f, g, h) in combinations(labels.occupied_boxes, 2):
        # Each box includes a margin of 2 pixels, which two labels may share.
        assert max(e - b, a - f, g - d, c - h) >= -2.001


def list_text_boxes(marks):
    """Render a 640×480 plane, and return each text with its left, right, top and bottom."""
    html = Plane("plane", "", marks).render_html(RenderContext())
    boxes = []
    for x, y, attributes, text in re.findall(r'<text x="(.*?)" y="(.*?)"(.*?)>(.*?)</text>', html):
        size = 15 if "font-size" in attributes else 11
        width = estimate_text_width(text, size) - 2
        left = float(x) - (width if '"end"' in attributes else width / 2)
        boxes.append((text, (left, left + width, float(y) - 0.75 * size, float(y))))
    return boxes


@pytest.mark.parametrize("tip", [(0, 0.7), (0, -1.7), (1.7, 0), (-0.7, 0), (-0.1, 1.7), (0.6, -0.1)])
def test_an_arrow_label_avoids_tick_labels(tip):
    (text, (a, b, c, d)), *ticks = list_text_boxes([Arrow(tip, label="Ae₂")])
    assert text == "Ae₂"
    assert len(ticks) > 8
    assert all(b <= e or f <= a or d <= g or h <= c for _text, (e, f, g, h) in ticks)


@pytest.mark.parametrize("line", [Line((1, 1)), Arrow((3, 3)), Path([(0, 0), (3, 3)])])
def test_a_label_avoids_a_line_in_its_preferred_direction(line):
    _text, (left, right, top, bottom) = list_text_boxes([Label((1.5, 1.5), "label"), line])[0]
    assert right + bottom < 560 or left + top > 560  # The line is x + y = 560, in pixels.


def test_a_label_avoids_the_zoom_buttons():
    _text, (_left, right, _top, bottom) = list_text_boxes([Label((3.6, -2.7), "label", angle=-45)])[0]
    assert right < 640 - 60 or bottom < 480 - 35


@given(st.floats(1e-50, 1e50))
def test_bounds_contain_their_points_at_any_scale(size):
    assert size < compute_symmetric_bounds([size])[1] < 2 * size


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
def test_drag_snaps_only_within_the_snap_radius(scale):
    event = Drag(position=(0.97 * scale, 1.23456 * scale), snap_radius=0.05 * scale, grid_step=0.5 * scale)
    assert event.point == pytest.approx((scale, 1.23 * scale), rel=1e-12, abs=0)
