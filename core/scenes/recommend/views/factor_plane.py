"""People and items in the first two dimensions of the rank-k space."""

import numpy as np

from ....rendering.bounds import compute_data_bounds
from ....rendering.marks import Arrow, Dots, Handle, Label, Line, Path
from ....rendering.palette import AMBER, GREEN, MUTED, PROBE
from ....rendering.panel import LegendEntry
from ....rendering.plane import Plane
from ....rendering.shapes import Shape
from ....rendering.viewport import Mark
from ....text import _
from ..model import Recommendation

_MAX_POINTS = 200
_MAX_LABELLED_PEOPLE = 8


def build_factor_plane(result: Recommendation, description: str) -> Plane:
    people, items = _project_to_plane(result.P), _project_to_plane(result.Q)
    top_items = result.recommended_items[:3]
    drawn_items = np.union1d(result.source.sort_items_by_count()[:_MAX_POINTS], top_items)
    drawn_people = np.flatnonzero(result.ratings.person_counts)[:_MAX_POINTS]
    editable = result.source.editable
    labelled_items, radius, opacity = (drawn_items, 5, 0.8) if editable else (top_items, 3, 0.5)
    marks: list[Mark] = [
        Dots(items[drawn_items], AMBER, radius=radius, shape="diamond", opacity=opacity, avoid_labels=editable),
        *(Label(items[j], result.source.get_item_name(j)[:20], AMBER) for j in labelled_items),
        *_build_selection_marks(result, people),
        *_build_people_marks(result, people, drawn_people),
    ]
    legend = [
        LegendEntry(_("person"), MUTED, "●"),
        *[LegendEntry(_("neighbour"), GREEN, "■")] * result.state.show_neighbours,
        LegendEntry(_("item"), AMBER, "◆"),
    ]
    # The bounds use the fitted positions, so that a drag does not change them.
    fitted = _project_to_plane(result.model.P[drawn_people if editable else [result.person], : result.k])
    x_name, y_name = (_("taste {number}").format(number=n) if n <= result.k else "" for n in (1, 2))
    bounds = compute_data_bounds(np.vstack([fitted, items[drawn_items], (0, 0)]))
    return Plane("tastes", description, marks, bounds=bounds, axis_names=(x_name, y_name), legend=legend)


def _build_selection_marks(result: Recommendation, people: np.ndarray) -> list[Mark]:
    """The dashed line separates the items with p·q > 0 from those with p·q < 0."""
    if not result.has_ratings:
        return []
    position, name = people[result.person], result.person_name[:20]
    marks: list[Mark] = [Arrow(position, PROBE, name, width=2.5)]
    if result.k == 2:
        marks.append(Line((-position[1], position[0]), PROBE, width=1, dashed=True, opacity=0.5))
    if result.is_dragged:
        fitted = _project_to_plane(result.model.P[result.person, : result.k])
        marks += [Path([fitted, position], PROBE, width=1, opacity=0.5), Dots(fitted, PROBE, hollow=True)]
    return marks


def _build_people_marks(result: Recommendation, people: np.ndarray, drawn: np.ndarray) -> list[Mark]:
    """In an editable grid every person has a handle; otherwise only the selected person has."""
    label_all = len(drawn) <= _MAX_LABELLED_PEOPLE
    neighbours = result.neighbours[: 1 if label_all else None] if result.state.show_neighbours else []
    colours = dict.fromkeys(neighbours, GREEN) | {result.person: PROBE}
    marks: list[Mark] = []
    if not result.source.editable:
        marks += [
            Dots(people[drawn], MUTED, radius=2.5, opacity=0.5),
            Dots(people[neighbours], GREEN, radius=5, shape="square"),
        ]
    for j in drawn.tolist() if result.source.editable else [result.person] * result.has_ratings:
        label = _("Taste of {person}").format(person=result.source.get_person_name(j))
        shape: Shape = "square" if j in neighbours else "circle"
        colour = colours.get(j, MUTED)
        marks.append(Handle("person", people[j], colour, label, shape=shape, solid=j != result.person, index=j))
    return marks + [
        Label(people[j], result.source.get_person_name(j)[:20], colours.get(j, MUTED), size=13, optional=True)
        for j in (drawn if label_all else neighbours)
        if j != result.person
    ]


def _project_to_plane(coordinates: np.ndarray) -> np.ndarray:
    """Keep the first two coordinates. At rank 1, the second is 0."""
    return coordinates[..., :2] if coordinates.shape[-1] > 1 else coordinates * [1, 0]
