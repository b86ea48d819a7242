"""The course: one line a lesson. A lesson's code is imported only when someone opens it."""

# ruff: noqa: E501

from dataclasses import dataclass
from importlib import import_module

from ..framework.lesson import Lesson
from ..text import N_


@dataclass(frozen=True)
class CatalogueEntry:
    path: str
    group: str
    title: str
    description: str

    @property
    def module(self) -> str:
        """Its name in both `core/scenes` and `pages`."""
        return self.path.replace("-", "_")

    @property
    def lesson(self) -> Lesson:
        return import_module(f".{self.module}", __package__).LESSON


BASICS = N_("Vectors and matrices")
SHAPES = N_("Shapes and slopes")
DATA = N_("Data")
PRACTICE = N_("Exercises")

# fmt: off
COURSE = {entry.path: entry for entry in (
    CatalogueEntry("vectors", BASICS, N_("Vectors"), N_("Add, scale and measure vectors, and see what they can reach.")),
    CatalogueEntry("transform", BASICS, N_("Transforms and eigenvectors"), N_("Drag the columns of a matrix, and find the lines that stay put.")),
    CatalogueEntry("eigen", BASICS, N_("Eigenvalues of any matrix"), N_("Diagonalise a square matrix, step by step.")),
    CatalogueEntry("quadratic", SHAPES, N_("Quadratic forms"), N_("Bend the surface xᵀAx from a bowl to a saddle.")),
    CatalogueEntry("svd", SHAPES, N_("Singular value decomposition"), N_("Every matrix is a turn, a stretch and another turn.")),
    CatalogueEntry("least-squares", SHAPES, N_("Least squares"), N_("Solve Ax = b when it has one solution, none or many.")),
    CatalogueEntry("taylor", SHAPES, N_("Gradient and curvature"), N_("Fit a plane and a bowl to a function, and race to its minimum.")),
    CatalogueEntry("image", DATA, N_("Image compression"), N_("Rebuild a photo from a few of its singular values.")),
    CatalogueEntry("pca", DATA, N_("Principal components"), N_("Find the directions in which a table varies most.")),
    CatalogueEntry("boundaries", DATA, N_("Decision boundaries"), N_("Separate two classes with a line or with a curve.")),
    CatalogueEntry("recommend", DATA, N_("Recommendations"), N_("Fill the gaps in a grid of ratings with a low-rank guess.")),
    CatalogueEntry("topics", DATA, N_("Topics in text"), N_("Find documents by what they mean, not by the words they share.")),
    CatalogueEntry("practice", PRACTICE, N_("Practice"), N_("Work by hand, and have each answer checked.")),
)}
# fmt: on

DECK_ENTRY = CatalogueEntry(
    "deck", N_("Teaching"), N_("Deck"), N_("Collect pictures from the lessons, and present them as live slides.")
)


def find_neighbour(path: str, offset: int) -> CatalogueEntry | None:
    """The lesson `offset` positions later in the course, whose order is that of COURSE."""
    return dict(enumerate(COURSE.values())).get(list(COURSE).index(path) + offset)
