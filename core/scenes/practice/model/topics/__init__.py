"""One subclass of Exercise for each topic."""

from ..exercise import Exercise
from .definiteness import DefinitenessExercise
from .eigen import EigenExercise, NonSymmetricEigenExercise
from .energy import EnergyExercise
from .least_squares import LeastSquaresExercise
from .pca import PcaExercise
from .svd import SvdExercise
from .vectors import VectorsExercise

EXERCISE_TYPES: dict[str, type[Exercise]] = {
    "vectors": VectorsExercise,
    "eigen": EigenExercise,
    "eigen-3x3": NonSymmetricEigenExercise,
    "definiteness": DefinitenessExercise,
    "svd": SvdExercise,
    "energy": EnergyExercise,
    "pca": PcaExercise,
    "least-squares": LeastSquaresExercise,
}
