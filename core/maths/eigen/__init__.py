"""Eigenvalues, eigenspaces and Jordan chains of a square matrix, and what follows from them."""

from .eigenspace import Eigenspace
from .system import Eigensystem, Kind, align_eigenvectors, eigen

__all__ = ["Eigenspace", "Eigensystem", "Kind", "align_eigenvectors", "eigen"]
