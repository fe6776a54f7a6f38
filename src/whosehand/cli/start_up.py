"""Savings that change the whole process, and so are for the command and not for the library."""

import ctypes
import sys
from importlib.util import LazyLoader, find_spec, module_from_spec

import numpy as np

_M_ARENA_MAX = -8


def share_one_heap() -> None:
    """glibc gives each thread a heap, so that what one has freed is of no use to the others."""
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)


def put_off_numpy_tools() -> None:
    """SciPy touches every part of NumPy, and these unused ones are half of its time to import."""
    for part in ("f2py", "testing"):
        name = f"numpy.{part}"
        if name not in sys.modules and (spec := find_spec(name)) and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            sys.modules[name] = module = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(np, part, module)
