"""The Tastes tab: the ratings and predictions, beside the first two factors."""

from ....framework.lesson import Scene
from ....numbers import format_count
from ....readers.ratings.text import MAX_GRID_PEOPLE
from ....rendering.context import Component
from ....rendering.controls import Choice, TextField, Toggle
from ....rendering.layout import Column
from ....runtime import Context
from ....text import _
from ..content import summarise_recommendation
from ..model import Recommendation
from .controls import assemble_scene
from .factor_plane import build_factor_plane
from .tables import build_neighbour_table, build_rating_tables, has_short_grid


def build_scene(result: Recommendation, context: Context) -> Scene:
    summary = summarise_recommendation(result)
    # A grid is as wide as its items need, and the plane takes the rest.
    weight = min(1.5, max(0.75, 0.17 * result.ratings.shape[1])) if result.source.editable else 1.1
    tables = Column(build_rating_tables(result, context.moving), weight=weight)
    panels: list[Component] = [tables, build_factor_plane(result, summary)]
    controls = [_build_person_selector(result)]
    controls.append(Toggle("neighbours", _("Nearest neighbours"), result.state.show_neighbours))
    if has_short_grid(result):
        controls.append(Toggle("rebuilt", _("The low-rank approximation"), result.state.show_reconstruction))
    if result.state.show_neighbours and result.neighbours:
        controls.append(build_neighbour_table(result))
    return assemble_scene(result, context, panels, summary, controls)


def _build_person_selector(result: Recommendation) -> Component:
    count = result.ratings.shape[0]
    if count > MAX_GRID_PEOPLE:
        label = _("Person: type the name or ID of one of {count}").format(count=format_count(count))
        return TextField("person-name", label, result.person_name)
    people = {str(person + 1): result.source.get_person_name(person) for person in range(count)}
    return Choice("person", _("Person"), str(result.person + 1), people, menu=True)
