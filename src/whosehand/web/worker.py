"""One case's work, done in order on another thread, so that the server goes on answering."""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import ContextVar, copy_context
from functools import partial
from typing import Any

from whosehand.progress import watching

_ANALYSIS = "whosehand analysis"
_cancelled: ContextVar[threading.Event] = ContextVar("cancelled")


class Cancelled(BaseException):
    """Not an Exception, or a file's parser would report it as damage."""


def interruptibly[T](function: Callable[..., T], /, *arguments: Any, **options: Any) -> T:
    """Call a function that changes nothing, and walk away from it if the job is cancelled.

    It stops only at its next step, and one step of a large evaluation can take minutes.
    """
    outcome: Future[T] = Future()

    def call() -> None:
        try:
            outcome.set_result(function(*arguments, **options))
        except BaseException as error:
            outcome.set_exception(error)

    thread = threading.Thread(target=copy_context().run, args=[call], name=_ANALYSIS, daemon=True)
    thread.start()
    while thread.is_alive():
        if _cancelled.get().is_set():
            raise Cancelled
        thread.join(0.05)
    return outcome.result()


def is_analysing() -> bool:
    """Whether any such call is still running, awaited or not."""
    return any(thread.name == _ANALYSIS for thread in threading.enumerate())


class Worker:
    def __init__(self, ready: threading.Event) -> None:
        """No job starts before `ready` is set."""
        self.progress: tuple[str, int, int] = ("", 0, 0)
        """What is being done, the steps done and the steps in all."""
        self.is_cancelling = False
        self._ready = ready
        self._jobs: deque[tuple[Callable[[], None], str, threading.Event]] = deque()
        self._changing = threading.Condition()

    @property
    def is_busy(self) -> bool:
        return bool(self._jobs)

    def submit(self, job: Callable[[], None], label: str) -> None:
        """`job` must raise nothing, and so must catch `Cancelled`."""
        with self._changing:
            self._jobs.append((job, label, threading.Event()))
            if len(self._jobs) == 1:
                self.progress = (label, 0, 0)
                threading.Thread(target=self._work, daemon=True).start()

    def cancel(self) -> None:
        """Stop the running job, and each waiting one, at its next step."""
        with self._changing:
            self.is_cancelling = self.is_busy
            for _, _, cancelled in self._jobs:
                cancelled.set()

    def wait(self, seconds: float) -> bool:
        """Whether all the work ended within `seconds`."""
        with self._changing:
            return self._changing.wait_for(lambda: not self._jobs, seconds)

    def _work(self) -> None:
        self._ready.wait()
        while True:
            job, label, cancelled = self._jobs[0]
            self.progress = (label, 0, 0)
            _cancelled.set(cancelled)
            with watching(partial(self._watch, cancelled)):
                job()
            with self._changing:
                self._jobs.popleft()
                self.is_cancelling = any(cancelled.is_set() for _, _, cancelled in self._jobs)
                if not self._jobs:
                    self._changing.notify_all()
                    return

    def _watch(self, cancelled: threading.Event, label: str, done: int, total: int) -> None:
        if cancelled.is_set():
            raise Cancelled
        self.progress = (label, done, total)
