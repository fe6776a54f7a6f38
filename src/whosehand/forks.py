"""Work done in a copy of this process, which has an interpreter lock of its own. For Linux."""

import atexit
import ctypes
import os
import pickle
import select
import signal
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import IO

from whosehand.progress import watching

_PR_SET_PDEATHSIG = 1
_children: set[int] = set()


def forked[R](function: Callable[[], R]) -> Callable[[], R]:
    """Start `function` in a child, and return what waits for its result. No thread may be running.

    If the child fails in any way, the work is done again here, where an error is raised as usual.
    """
    _reap()
    parent, pipe, sending = os.getpid(), *map(open, os.pipe(), ("rb", "wb"), strict=True)
    try:
        with suppress(OSError), sending:
            if child := os.fork():
                _children.add(child)
            else:
                pipe.close()
                ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)  # it ends when we do
                if os.getppid() == parent:  # unless we had ended before it could ask for that
                    with watching(lambda *_: None):
                        sending.write(pickle.dumps(function(), pickle.HIGHEST_PROTOCOL))
    finally:
        if os.getpid() != parent:
            os._exit(0)

    @cache
    def result() -> R:
        with pipe, suppress(EOFError, pickle.UnpicklingError):
            _wait_for(pipe)
            sent: R = pickle.load(pipe)
            return sent
        return function()

    return result


def _wait_for(pipe: IO[bytes]) -> None:
    """In short waits: Python would sleep through a Ctrl-C that came just before a long one."""
    readable = select.poll()
    readable.register(pipe, select.POLLIN)
    while not readable.poll(100):
        pass


def _reap() -> None:
    """Not as soon as a result has come, since a child is slow to give back its memory."""
    for child in list(_children):
        with suppress(ChildProcessError):
            if not os.waitpid(child, os.WNOHANG)[0]:
                continue
        _children.remove(child)


@atexit.register
def _end_all() -> None:
    _reap()
    for child in _children:
        with suppress(OSError):
            os.kill(child, signal.SIGKILL)
            os.waitpid(child, 0)
