"""The content of Download numbers."""

from ...runtime import Context
from .model import choose_rank, compute_svd
from .state import State


def export_results(state: State, _context: Context) -> dict[str, object]:
    svd = compute_svd(state)
    k = choose_rank(state, svd)
    return {
        "A": state.matrix.array,
        "singular_values": svd.sigma,
        "U": svd.U.tolist(),
        "Vt": svd.Vt,
        "rank": svd.rank,
        "k": k,
        "energy": svd.compute_energy_fraction(k),
        "squared_error": float(svd.squared_errors[k]),
    }
