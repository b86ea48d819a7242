"""A group of marks that is expensive to render and does not change during a drag."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace

from ..runtime.cache import compute_cached
from .markup import Markup, join_markup
from .panel import compute_digest
from .viewport import Mark, Viewport


@dataclass(frozen=True)
class CachedLayer:
    key: Hashable
    """Everything that `build` depends on."""
    build: Callable[[], Sequence[Mark]]
    """Returns the marks, which must have no labels."""

    def render_svg(self, viewport: Viewport) -> Markup:
        context = viewport.context
        cache_key = (
            CachedLayer,
            self.key,
            viewport.bounds,
            viewport.area,
            viewport.log,
            context.dark,
            context.ui_scale,
        )

        def render_marks() -> tuple[Markup, str]:
            # The copy has its own label layout, so that labels are placed alike on a cache hit and a miss.
            isolated = replace(viewport)
            marks = join_markup(mark.render_svg(isolated) for mark in self.build())
            return marks, compute_digest(marks)

        marks, digest = compute_cached(cache_key, render_marks)
        # will-change stops the browser from repainting this layer under a moving handle.
        return context.render_cached_layer("g", digest, marks, style="will-change:transform")
