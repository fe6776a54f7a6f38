"""One case's work, done in order on another thread, so that the server goes on answering."""

import threading
from collections import deque
from collections.abc import Callable
from functools import partial

from whosehand.progress import watching


class Cancelled(BaseException):
    """Not an Exception, or a file's parser would report it as damage."""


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
