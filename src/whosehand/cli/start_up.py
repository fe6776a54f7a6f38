"""Savings that change the whole process, and so are for the command and not for the library."""

import ctypes
import sys
from importlib.util import LazyLoader, find_spec, module_from_spec

import numpy as np

_M_TRIM_THRESHOLD, _M_MMAP_MAX, _M_ARENA_MAX = -1, -4, -8


def share_one_heap() -> None:
    """So that freed memory serves again, since fresh pages are slow.

    glibc would give each thread a heap, and each large array pages of its own.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_M_ARENA_MAX, 1)
        mallopt(_M_MMAP_MAX, 0)
        mallopt(_M_TRIM_THRESHOLD, -1)


def switch_threads_sooner() -> None:
    """After each array operation a thread waits this long, if another is busy in Python."""
    sys.setswitchinterval(0.0003)


def put_off_numpy_tools() -> None:
    """SciPy touches every part of NumPy, and these unused ones are half of its time to import."""
    for part in ("f2py", "testing"):
        name = f"numpy.{part}"
        if name not in sys.modules and (spec := find_spec(name)) and spec.loader:
            spec.loader = LazyLoader(spec.loader)
            sys.modules[name] = module = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(np, part, module)
