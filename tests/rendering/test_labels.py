import cmath
import math
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.rendering.context import RenderContext
from core.rendering.inline_labels import find_inline_placement
from core.rendering.labels import LabelLayout, LabelRequest
from core.rendering.marks import Line
from core.rendering.palette import FOREGROUND
from core.rendering.plane import Plane

AREA = (0, 400, 300, 0)
CENTRE = 200 + 150j
HALF_SIZE = 35 + 7j


def measure_distance(box, point):
    left, right, top, bottom = box
    return abs(complex(min(max(point.real, left), right), min(max(point.imag, top), bottom)) - point)


@given(st.floats(0, 2 * math.pi), st.floats(15, 40))
def test_a_label_is_nearer_to_its_anchor_than_to_another_marker(angle, distance):
    rival = CENTRE + cmath.rect(distance, angle)
    layout = LabelLayout(RenderContext(), AREA, [LabelRequest("Burger", CENTRE.real, CENTRE.imag, FOREGROUND)])
    layout.reserve_space(rival.real, rival.imag, 5)
    layout.render_svg()
    box = layout.occupied_boxes[-1]
    assert measure_distance(box, CENTRE) <= measure_distance(box, rival) + 1


@given(st.floats(0, 2 * math.pi), st.floats(-150, 150))
def test_an_inline_label_is_upright_inside_the_area_and_clear_of_a_crossing_line(angle, offset):
    direction = cmath.rect(1, angle)
    line, crossing = (CENTRE + 140 * direction, CENTRE - 140 * direction), CENTRE + offset * direction
    segments = [line, (crossing - 100j * direction, crossing + 100j * direction)]
    placement = find_inline_placement(line, HALF_SIZE, AREA, [], [], segments)
    assert placement.direction.real >= 0
    assert ((placement.centre - CENTRE) / direction).imag == pytest.approx(0, abs=1e-6)
    assert abs(placement.centre - crossing) > HALF_SIZE.real
    for corner in (HALF_SIZE, -HALF_SIZE, HALF_SIZE.conjugate(), -HALF_SIZE.conjugate()):
        assert measure_distance((0, 400, 0, 300), placement.centre + corner * direction) < 1e-6


def test_an_inline_label_never_covers_an_occupied_box():
    line, boxes = (150j, 400 + 150j), [(x, x + 10, 145, 155) for x in range(0, 400, 50)]
    assert find_inline_placement(line, HALF_SIZE, AREA, boxes, [], []) is None


def test_each_of_three_parallel_lines_carries_its_own_label():
    lines = [Line((1, -1), label=f"x + y = {b}", through=(b, 0), inline_label=True) for b in (0, 0.5, 1)]
    html = Plane("plane", "", lines).render_html(RenderContext(sizes={"plane": (360, 360)}))
    labels = re.findall(r"translate\((\S+) (\S+)\) rotate\(45.0\).*?x \+ y = ([\d.]+)<", html)
    assert len(labels) == 3
    for x, y, b in labels:
        assert (float(x) - float(y)) / 60 == pytest.approx(float(b), abs=0.01)  # A unit is 60 pixels.
