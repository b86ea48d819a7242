"""The 3-D panel."""

from collections.abc import Hashable, Sequence
from dataclasses import KW_ONLY, dataclass

from ...runtime.cache import compute_cached
from ...text import _
from ..context import RenderContext
from ..markup import Markup, render_tag
from ..panel import LegendEntry, Panel, compute_digest
from ..viewport import Viewport
from .camera import MAX_ZOOM, MIN_ZOOM, Camera, Extent, Projection
from .primitives import Polygon, Primitive, Quadric, Surface
from .solids import PolygonSolid, QuadricSolid, Solid, SurfaceSolid
from .strokes import StrokeRenderer


@dataclass(frozen=True)
class Space(Panel):
    """Turning or zooming it sends `SetValue` for the `camera` parameter, which the default handler applies."""

    primitives: Sequence[Primitive]
    camera: Camera
    extent: Extent
    _: KW_ONLY
    title: str = ""
    legend: Sequence[LegendEntry] = ()
    weight: float = 1
    solids_key: Hashable = None
    """If set, everything that the polygons and surfaces depend on. They are then not redrawn while lines move."""

    def render_html(self, context: RenderContext) -> Markup:
        width, height = context.get_panel_size(self.name)
        projection = Projection(self.camera, self.extent, width, height)
        viewport = Viewport(context, (0, width, height, 0), (0, width, height, 0))
        if self.solids_key is None:
            solids, markup = self._render_solids(projection, context.dark)
            solids_layer = render_tag("g", markup)
        else:
            key = (Space, self.solids_key, self.camera, self.extent, width, height, context.dark)
            solids, markup = compute_cached(key, lambda: self._render_solids(projection, context.dark))
            digest = compute_digest(hash(markup))
            solids_layer = context.render_cached_layer("g", digest, markup, style="will-change:transform")
        strokes = StrokeRenderer(viewport, projection, solids).render_primitives(self.primitives)
        layers = [solids_layer, render_tag("g", strokes), render_tag("g", viewport.labels.render_svg())]
        svg = render_tag(
            "svg",
            render_tag("g", *layers, aria_hidden="true"),
            width=width,
            height=height,
            text_anchor="middle",
            stroke_linejoin="round",
            stroke_linecap="round",
            tabindex=0,
            role="application",
            aria_label=_("Drag or use the arrow keys to turn. Scroll, pinch or press + and − to zoom. 0 resets."),
            data_camera=self.camera.text,
            data_zoom_range=f"{MIN_ZOOM} {MAX_ZOOM}",
        )
        return self.render_frame(context, svg, title=self.title, legend=self.legend, weight=self.weight)

    def _render_solids(self, projection: Projection, dark: bool) -> tuple[list[Solid], Markup]:
        polygons = [PolygonSolid(item, projection) for item in self.primitives if isinstance(item, Polygon)]
        solids: list[Solid] = [
            *polygons,
            *(SurfaceSolid(item, projection) for item in self.primitives if isinstance(item, Surface)),
            *(QuadricSolid(item, projection) for item in self.primitives if isinstance(item, Quadric)),
        ]
        planes = [polygon.plane for polygon in polygons if polygon.plane is not None]
        fragments = sorted(fragment for solid in solids for fragment in solid.render_fragments(planes, dark))
        return solids, Markup("".join([fragment.markup for fragment in fragments]))
