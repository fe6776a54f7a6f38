"""Holding BLAS to one thread: tasks already use the cores, and sums then always round alike."""

import os
import threading
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any

lazy from threadpoolctl import ThreadpoolController

_STARTS_WITH_ONE = os.environ.get("OPENBLAS_NUM_THREADS") == "1"
"""As the command arranges. Setting the variable later has no effect on BLAS."""


class _SingleThreaded:
    """In force while any thread is inside."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._inside = 0
        self._limits: list[Any] = []

    def __enter__(self) -> None:
        with self._lock:
            self._inside += 1
            self._limits.append(_libraries().limit(limits=1, user_api="blas"))
            _hand_over()

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._inside -= 1
            if not self._inside:
                while self._limits:
                    self._limits.pop().restore_original_limits()
                _hand_over()


def _hand_over() -> None:
    """threadpoolctl obeys only the thread that last set a limit, until it leaves a `with`."""
    with _libraries().limit():
        pass


@cache
def _libraries() -> Any:
    """Finding them takes milliseconds. Only NumPy's matters, as SciPy's is not called."""
    return ThreadpoolController()


single_threaded_blas = _SingleThreaded()


def held_throughout() -> AbstractContextManager[None]:
    """For a whole analysis, without loading a library where there is no need."""
    return nullcontext() if _STARTS_WITH_ONE else single_threaded_blas
