"""A group of controls that does not change during a drag."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass

from ..runtime.cache import compute_cached
from ..text import get_language
from .context import Component, RenderContext
from .markup import Markup


@dataclass(frozen=True)
class CachedControls:
    key: Hashable
    """Everything that `build` depends on, apart from the language."""
    build: Callable[[], Sequence[Component]]
    """Returns the controls, which must include no panel."""

    def render_html(self, context: RenderContext) -> Markup:
        if context.error:
            return context.render_all(self.build())
        cache_key = (CachedControls, self.key, get_language(), context.dark)
        return compute_cached(cache_key, lambda: context.render_all(self.build()))
