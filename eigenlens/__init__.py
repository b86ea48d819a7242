"""The Python API of Eigenlens, documented in docs/api.md. In a wheel, this package also contains the app."""

from typing import TYPE_CHECKING

__version__ = "0.2.0"
__all__ = [
    "InputError",
    "decompose",
    "eigen",
    "fit_pca",
    "quadratic_form",
    "read_image",
    "read_matrix",
    "read_table",
    "solve",
    "svd",
]

if TYPE_CHECKING:
    from .core.api import (
        InputError,
        decompose,
        eigen,
        fit_pca,
        quadratic_form,
        read_image,
        read_matrix,
        read_table,
        solve,
        svd,
    )
else:
    # Imported on first access, so that the launcher does not wait for NumPy and Pillow.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from .core import api

        return getattr(api, name)

    def __dir__() -> list[str]:
        return [*globals(), *__all__]
