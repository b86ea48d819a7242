"""The tabs of a lesson that has several views. They set its `view` parameter."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from ..framework.lesson import Scene
from ..rendering.controls import Choice
from ..text import _


def build_tabs(selected: str, labels: Mapping[str, str]) -> Choice:
    return Choice("view", _("View"), selected, labels)


def build_tabbed_scene(
    selected: str, views: Mapping[str, tuple[str, Callable[..., Scene]]], *arguments: object
) -> Scene:
    """Call the selected view's builder with `arguments` and add the tabs. `views` holds (label, builder) pairs."""
    labels = {name: label for name, (label, _build) in views.items()}
    return replace(views[selected][1](*arguments), tabs=build_tabs(selected, labels))
