"""LAPACK and BLAS routines that work in place and let other threads run.

The wrappers in scipy.linalg.lapack hold the GIL, which would freeze every session's frames for
seconds. ctypes releases it, so these call the C functions that SciPy publishes for Cython.
"""

import ctypes
from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import cache
from importlib import import_module

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

type Argument = str | int | float | NDArray

_get_capsule_pointer = ctypes.PYFUNCTYPE(ctypes.c_void_p, ctypes.py_object, ctypes.c_char_p)(
    ("PyCapsule_GetPointer", ctypes.pythonapi)
)


def call_blas(name: str, *arguments: Argument) -> None:
    """Arrays are passed without copying: Fortran sees a C matrix transposed."""
    _load_routine("cython_blas", name)(*map(_convert_to_pointer, arguments))


def call_lapack(name: str, *arguments: Argument) -> None:
    """Like `call_blas`, but supplies and checks the final `info` argument."""
    info = np.zeros(1, np.intc)
    _load_routine("cython_lapack", name)(*map(_convert_to_pointer, [*arguments, info]))
    if info[0]:
        raise np.linalg.LinAlgError(f"{name} failed with info = {info[0]}")


def import_scipy() -> None:
    """Import SciPy, which is slow, before the first call needs it."""
    import_module("scipy.linalg")


def limit_to_one_thread() -> AbstractContextManager[object]:
    """BLAS threads spin as they wait: on a busy machine, two are five times slower than one."""
    import_scipy()
    return threadpool_limits(1, "blas")


@cache
def _load_routine(library: str, name: str) -> Callable[..., None]:
    from scipy import LowLevelCallable

    routine = LowLevelCallable.from_cython(import_module(f"scipy.linalg.{library}"), name)
    return ctypes.CFUNCTYPE(None)(_get_capsule_pointer(routine.function, routine.signature.encode()))


def _convert_to_pointer(argument: Argument) -> object:
    if isinstance(argument, str):
        return argument.encode()
    if isinstance(argument, np.ndarray):
        return argument.ctypes.data_as(ctypes.c_void_p)
    c_type = ctypes.c_int if isinstance(argument, int) else ctypes.c_double
    return ctypes.byref(c_type(argument))  # type: ignore[arg-type]
