"""The built-in grids."""

from dataclasses import dataclass

import numpy as np

from ...readers.ratings.text import serialise_grid
from ...text import N_

FOOD = "2 ? ? 4 4;5 5 5 3 3;2 4 2 1 2;1 1 1 5 4"


@dataclass(frozen=True)
class Sample:
    label: str
    grid_text: str
    person_template: str
    """A format string with a `number` field."""
    items: tuple[str, ...]


def _generate_film_ratings() -> str:
    """Two latent factors plus noise, with a quarter of the entries missing."""
    rng = np.random.default_rng(1)
    angles = np.radians([0, 40, 80, 130, 180, 215, 260, 310])
    offsets = 3.1 + rng.normal(0, 0.3, (24, 1))
    interactions = rng.normal(0, 1.1, (24, 2)) @ [np.cos(angles), np.sin(angles)]
    grid = np.round(offsets + interactions + rng.normal(0, 0.35, interactions.shape)).clip(1, 5)
    return serialise_grid(np.where(rng.random(grid.shape) < 0.25, np.nan, grid))


_DISHES = (N_("Eel rice"), N_("Ramen"), N_("Sushi"), N_("Steak"), N_("Burger"))
_FILMS = (
    *(N_("Action"), N_("Sci-fi"), N_("Horror"), N_("Crime")),
    *(N_("Drama"), N_("Love"), N_("Musical"), N_("Comedy")),
)
SAMPLES = {
    "food": Sample(N_("Four diners"), FOOD, N_("Diner {number}"), _DISHES),
    "films": Sample(N_("A film club"), _generate_film_ratings(), N_("Viewer {number}"), _FILMS),
}
