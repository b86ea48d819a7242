"""The theory, guided examples and summary sentences."""

from .examples import GUIDED_EXAMPLES, build_theory
from .summaries import (
    summarise_chain,
    summarise_eigensystem,
    summarise_powers,
    summarise_space,
    summarise_spectrum,
)

__all__ = [
    "GUIDED_EXAMPLES",
    "build_theory",
    "summarise_chain",
    "summarise_eigensystem",
    "summarise_powers",
    "summarise_space",
    "summarise_spectrum",
]
