import numpy as np
import pytest

from core.rendering.figure import build_label
from core.rendering.figure_projection import project_figure
from core.rendering.palette import FOREGROUND
from core.rendering.space import Camera

POINTS = np.array([[-4, 10, 0.1], [4, -10, 0.1], [1, 5, -0.1]])


def project_points(camera):
    trace = {"type": "scatter3d", "marker": {"size": 4}, **dict(zip("xyz", POINTS.T.tolist(), strict=True))}
    scene = {f"{axis}axis": {"title": {"text": axis.upper()}} for axis in "xyz"}
    figure = {"data": [trace], "layout": {"scene": scene}, "labels": [build_label("a", POINTS[2].tolist(), FOREGROUND)]}
    return project_figure(figure, camera, (800, 600), 13)


def list_titles(figure):
    return "".join(item["text"] for item in figure["layout"]["annotations"] if item["text"].isalpha())


@pytest.mark.parametrize(
    ("camera", "right", "up", "titles"),
    [
        (Camera(-90, 90), (1, 0, 0), (0, 1, 0), "XY"),
        (Camera(0, 0), (0, 1, 0), (0, 0, 1), "YZ"),
        (Camera(90, 0), (-1, 0, 0), (0, 0, 1), "XZ"),
    ],
)
def test_a_view_along_one_axis_plots_the_other_two(camera, right, up, titles):
    figure = project_points(camera)
    trace, label = figure["data"][0], figure["labels"][0]["annotation"]
    in_cube_widths = POINTS / (17 / 16 * np.ptp(POINTS, axis=0))
    assert trace["x"] == pytest.approx(in_cube_widths @ right)
    assert trace["y"] == pytest.approx(in_cube_widths @ up)
    assert (label["x"], label["y"]) == pytest.approx((trace["x"][2], trace["y"][2]))
    assert list_titles(figure) == titles


def test_a_tick_is_level_with_the_points_that_have_its_value():
    figure = project_points(Camera(0, 0))
    tick = next(item for item in figure["layout"]["annotations"] if item["text"] == "5")
    assert tick["x"] == pytest.approx(figure["data"][0]["x"][2])


def test_zoom_divides_the_visible_range():
    whole, zoomed = (np.ptp(project_points(Camera(zoom=zoom))["layout"]["xaxis"]["range"]) for zoom in (1, 2))
    assert zoomed == pytest.approx(whole / 2)
