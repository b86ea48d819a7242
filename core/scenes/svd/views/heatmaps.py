"""Heat maps that the tabs share."""

import numpy as np

from ....framework.lesson import Scene
from ....maths.floats import Array
from ....maths.svd import Svd
from ....numbers import format_subscript
from ....rendering.context import Component
from ....rendering.heatmap import Block, HeatMaps


def build_heatmap_scene(equations: list[list[Block]], summary: str, sidebar: list[Component]) -> Scene:
    return Scene([HeatMaps("maps", summary, equations)], summary, sidebar)


def build_approximation_block(matrix: Array, svd: Svd, k: int, operator: str, full_rank_title: str) -> Block:
    """Show Aₖ. At full rank it is `matrix` itself, without rounding error."""
    if k == svd.rank:
        return Block(full_rank_title, matrix, operator=operator)
    return build_sum_block(matrix, svd, k, operator, f"A{format_subscript(k)}")


def build_sum_block(matrix: Array, svd: Svd, k: int, operator: str, title: str) -> Block:
    """Show the sum of the first `k` layers, on the colour scale of `matrix`."""
    total, colour_limit = svd.layers[:k].sum(axis=0), float(np.abs(matrix).max())
    return Block(title, total, operator=operator, colour_limit=colour_limit, noise_scale=svd.sigma[0])
