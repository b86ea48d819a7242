"""Integer representatives of directions."""

import math
from collections.abc import Sequence

from ..exact import Vector, scale_vector
from ..real import Real


def scale_to_integers(vector: Sequence[Real]) -> Vector:
    """Return the shortest integer vector in this direction. Ratios of entries need denominators up to 1000."""
    ratios = [entry.value.limit_denominator(1000) for entry in scale_vector(vector, 1 / max(map(abs, vector)))]
    return scale_vector(ratios, math.lcm(*(ratio.denominator for ratio in ratios)))
