"""Keeps mypy 2.5 fast on the stubs of NumPy 2.6, where a run otherwise exceeds ten minutes.

For each rejected overload of a method named `__getitem__`, mypy formats an error message that it
then discards, and NumPy's index types are very large. Renaming the signature skips that
formatting. The checks are unchanged.
"""

from collections.abc import Callable

from mypy.plugin import MethodSigContext, Plugin
from mypy.types import FunctionLike


class ArrayIndexingPlugin(Plugin):
    def get_method_signature_hook(self, fullname: str) -> Callable[[MethodSigContext], FunctionLike] | None:
        if fullname != "numpy.ndarray.__getitem__":
            return None
        return lambda context: context.default_signature.with_name("array indexing")


def plugin(_version: str) -> type[Plugin]:
    return ArrayIndexingPlugin
