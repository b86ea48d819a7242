"""Plotly figures, as plain dicts so that Python need not import Plotly to draw them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from html import escape
from typing import Any

import orjson

from ..text import get_language
from .context import RenderContext
from .figure_projection import project_figure
from .markup import Markup
from .palette import BACKGROUND, CATEGORIES, DIVERGING, FAINT, FOREGROUND, MUTED, SEQUENTIAL, Colour
from .panel import LegendEntry, Panel, compute_digest
from .space.camera import Camera

_FONT_SIZE = 13


@dataclass(frozen=True)
class Figure(Panel):
    build: Callable[[], Mapping[str, Any]]
    """Returns `{"data": [...], "layout": {...}}`, which may contain NumPy arrays and Colours.

    An optional `"labels"` lists results of `build_label`, which the browser places without collisions.
    """
    key: object
    """Everything that `build` depends on. It runs only when the repr of this changes."""
    _: KW_ONLY
    title: str = ""
    legend: Sequence[LegendEntry] = ()
    weight: float = 1
    camera: Camera | None = None
    """For a 3-D figure: the view that a saved picture shows."""
    attributes: Mapping[str, Any] = field(default_factory=dict)
    """For the panel's element. Unlike `key`, they can change without the figure being sent again."""

    def render_html(self, context: RenderContext) -> Markup:
        camera, size = self.camera if context.saving else None, context.get_panel_size(self.name)
        key = compute_digest((self.key, context.dark, context.ui_scale, get_language(), camera and (camera, size)))

        def build_paint_data() -> tuple[object, bytes]:
            figure = self.build()
            if camera:
                figure = project_figure(figure, camera, size, _FONT_SIZE * context.ui_scale)
            return {**figure, **_build_template(context.ui_scale)}, b""

        if context.skip_slow_figures:
            context.has_skipped_figures |= context.cached_keys.get(self.name) != key
        else:
            context.queue_paint("figure", self.name, key, build_paint_data)
        return self.render_frame(
            context, title=self.title, legend=self.legend, weight=self.weight, data_painter="figure", **self.attributes
        )


def escape_plotly_text(text: str) -> str:
    """Escape user text, in which Plotly would otherwise interpret tags, LaTeX and templates."""
    return escape(text, quote=False).replace("$", "&#36;").replace("%{", "&#37;{")


def build_label(text: str, position: Sequence[float], colour: Colour, **options: object) -> dict[str, Any]:
    """Return a label for the point at `position`. `text` is plain text.

    The option `traceIndex` names the trace that it is hidden with.
    """
    leader_line = {"arrowhead": 0, "arrowwidth": 0.7, "arrowcolor": colour, "standoff": 3, "ax": 0, "ay": -14}
    annotation = {"text": escape_plotly_text(text), "font": {"color": colour}, "borderpad": 0, "borderwidth": 0}
    return {"annotation": annotation | leader_line | dict(zip("xyz", position, strict=False)), **options}


def render_figure_page(data: object, layout: Mapping[str, object], title: str) -> str:
    """Return an interactive HTML page in the light theme, which holds all that it needs."""
    import plotly.io

    def convert_value(value: Any) -> object:
        return value.light if isinstance(value, Colour) else value.tolist()

    heading = {"title": {"text": escape_plotly_text(title), "x": 0.5}, "margin": {"t": 56}}
    figure = {"data": data, "layout": {**layout, **heading, **_build_template(1)}}
    plain_figure = orjson.loads(orjson.dumps(figure, convert_value, orjson.OPT_PASSTHROUGH_DATACLASS))
    config = {"showSendToCloud": False, "displaylogo": False}
    return str(plotly.io.to_html(plain_figure, config, include_plotlyjs=True, validate=False))


def _build_template(ui_scale: float) -> dict[str, object]:
    axis = {"gridcolor": FAINT, "zerolinecolor": MUTED, "linecolor": FAINT, "color": MUTED}
    axis_2d = {**axis, "automargin": True, "title": {"standoff": 6}}
    axis_3d = {**axis, "showbackground": False, "showspikes": False, "nticks": 6}
    # Below the plot, where it cannot touch the panel's title.
    legend = {"orientation": "h", "yref": "container", "y": 0, "yanchor": "bottom", "x": 0.5, "xanchor": "center"}
    legend |= {"itemsizing": "constant", "tracegroupgap": 0, "maxheight": 0.6}
    layout = {
        "font": {"color": FOREGROUND, "size": _FONT_SIZE * ui_scale, "family": "'Source Sans', sans-serif"},
        "paper_bgcolor": BACKGROUND,
        "plot_bgcolor": BACKGROUND,
        "colorway": CATEGORIES,
        "colorscale": {"diverging": DIVERGING, "sequential": SEQUENTIAL},
        "margin": {"l": 8, "r": 12, "t": 10, "b": 8},
        "xaxis": axis_2d,
        "yaxis": axis_2d,
        "scene": {"xaxis": axis_3d, "yaxis": axis_3d, "zaxis": axis_3d},
        "legend": legend,
        "hovermode": "closest",
    }
    return {"template": {"layout": layout}}
