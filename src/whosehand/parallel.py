"""One way to spread work: over this machine's cores, or over a Dask cluster."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from operator import call
from typing import Any
lazy from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor

from whosehand.errors import OptionError, require_whole_number
from whosehand.progress import track, watching
lazy from whosehand.cluster import connect, on_cluster
lazy from whosehand.forks import forked

_Mapper = Callable[[Callable[[Any], Any], Sequence[Any]], Iterable[Any]]

_BATCH_CHARACTERS = 250_000
_SHORT_TEXT = 10_000
_WORTH_A_FORK = 300_000
"""Characters."""

_short_texts_turn = threading.RLock()

# A worker of a cluster sees the default, so there tasks within tasks run one after another.
_mapper: ContextVar[_Mapper] = ContextVar("mapper", default=map)
_has_cluster = ContextVar("has_cluster", default=False)
_has_all_cores = ContextVar("has_all_cores", default=False)
may_fork = ContextVar("may_fork", default=False)
"""Only the command sets it: a library must not copy its user's process."""


@contextmanager
def workers(jobs: int | None = None, scheduler: str | None = None) -> Iterator[None]:
    """Run the block's tasks on `jobs` threads (all cores by default), or on a cluster."""
    if jobs is not None and scheduler is not None:
        raise OptionError("--jobs has no effect with --scheduler. Leave one of them out.", "jobs")
    if jobs not in (None, -1):
        require_whole_number("--jobs", jobs)
    # Once it has freed a block this large, glibc reuses the memory of NumPy's temporaries,
    # instead of returning it to the system and faulting it in again.
    bytes(30 << 20)
    with ExitStack() as stack:
        mapper: _Mapper
        if scheduler is not None:
            mapper = partial(on_cluster, stack.enter_context(connect(scheduler)))
            stack.callback(_has_cluster.reset, _has_cluster.set(True))
        else:
            jobs = _cores() if jobs is None or jobs == -1 else jobs
            mapper = partial(_on_threads, jobs)
            stack.callback(_has_all_cores.reset, _has_all_cores.set(jobs >= _cores() > 1))
        stack.enter_context(_mapping(mapper))
        yield


@contextmanager
def _mapping(mapper: _Mapper) -> Iterator[None]:
    token = _mapper.set(mapper)
    try:
        yield
    finally:
        _mapper.reset(token)


def run_tasks[T, R](function: Callable[[T], R], items: Sequence[T], label: str) -> Iterator[R]:
    """Yield `function(item)` for each item, in order. The function must be picklable."""
    mapper = _mapper.get() if len(items) > 1 else map
    return track(mapper(function, items), label, len(items))


def run_stages[R](stages: Sequence[Callable[[], R]], label: str, characters: int) -> Iterator[R]:
    """Side by side, so that one's Python overlaps another's arrays.

    With a cluster they take turns on this machine, and send it their own tasks.
    """
    if _forks(characters):
        return map(call, [stages[0], *(ahead(stage, characters) for stage in stages[1:])])
    return map(call, stages) if _has_cluster.get() else run_tasks(call, stages, label)


def ahead[R](function: Callable[[], R], characters: int) -> Callable[[], R]:
    """Begin work on so many characters, and return what gives its result. It must change nothing.

    It is for plain Python, which gains nothing by threads: where no fork is made, it is done now.
    """
    if _forks(characters):
        return forked(function)
    result = function()
    return lambda: result


def map_in_forks[T, R](function: Callable[[T], R], items: Sequence[T], characters: int) -> list[R]:
    """For plain Python, like `ahead`."""
    number = max(min(_cores(), characters // _WORTH_A_FORK), 1)
    first, *rest = (items[start::number] for start in range(number))
    begun = [ahead(partial(_each, function, own), characters) for own in rest]
    parts = [_each(function, first), *map(call, begun)]
    return [parts[place % number][place // number] for place in range(len(items))]


def _each[T, R](function: Callable[[T], R], items: Sequence[T]) -> list[R]:
    return list(map(function, items))


def _forks(characters: int) -> bool:
    """A child has threads of its own, so a smaller --jobs could not be kept to."""
    is_wanted = may_fork.get() and _has_all_cores.get() and characters >= _WORTH_A_FORK
    return is_wanted and threading.active_count() == 1  # another could be holding a lock


def run_on_texts[R](function: Callable[[str], R], texts: Sequence[str], label: str) -> Iterator[R]:
    """Like `run_tasks`, with short texts gathered so that each task is worth sending."""
    for results in run_tasks(partial(for_each_text, function), batches(texts), label):
        yield from results


def batches(texts: Sequence[str], characters: int = _BATCH_CHARACTERS) -> list[list[str]]:
    """Consecutive texts in groups of about `characters`."""
    groups: list[list[str]] = []
    size = characters
    for text in texts:
        if size >= characters:
            groups.append([])
            size = 0
        groups[-1].append(text)
        size += max(len(text), 10)  # which bounds the number of texts too
    return groups


def for_each_text[R](function: Callable[[str], R], texts: Sequence[str]) -> list[R]:
    """Short texts take turns: threads would only fight over the interpreter between tiny arrays."""
    are_short = sum(map(len, texts)) < _SHORT_TEXT * len(texts)
    if not are_short:
        return list(map(function, texts))
    with _short_texts_turn, _mapping(map):  # another thread's task could be waiting for its turn
        return list(map(function, texts))


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1


def _on_threads[T, R](jobs: int, function: Callable[[T], R], items: Sequence[T]) -> Iterator[R]:
    """Threads suffice: NumPy releases the interpreter lock, and they start at no cost."""
    pool, abandoned = ThreadPoolExecutor(jobs), threading.Event()

    def stop_if_abandoned(*_: object) -> None:
        if abandoned.is_set():
            raise CancelledError

    def attempt(calls: list[Callable[[], Any]]) -> Any:
        # Tasks within tasks share the pool, and so fill any core that falls idle.
        with watching(stop_if_abandoned), _mapping(partial(results, is_inner=True)):
            return calls.pop()()

    def results(function: Callable[[T], R], items: Sequence[T], is_inner: bool) -> Iterator[R]:
        pending: deque[_Task] = deque()
        for left, item in zip(reversed(range(len(items))), items, strict=True):
            pending.append(_Task(pool, attempt, partial(function, item)))
            # A short queue keeps unread results from piling up in memory.
            while len(pending) > (2 * jobs if left else 0):
                # A thread of the pool must not wait for a task that no thread has begun.
                for task in pending if is_inner else ():
                    task.take_back()
                    if pending[0].future.done():
                        break
                yield pending.popleft().future.result()

    try:
        yield from results(function, items, is_inner=False)
        pool.shutdown()  # so that a fork may follow
    finally:
        abandoned.set()
        pool.shutdown(wait=False, cancel_futures=True)


class _Task:
    def __init__(self, pool: Executor, attempt: Callable[..., Any], call: Callable[[], Any]):
        # In a list that is emptied, or the pool's queue would keep a cancelled task's data alive.
        self._calls = [call]
        self.future: Future[Any] = pool.submit(attempt, self._calls)

    def take_back(self) -> None:
        """Do the task on this thread, unless another has begun it."""
        if self.future.cancel():
            self.future = type(self.future)()
            try:
                self.future.set_result(self._calls.pop()())
            except Exception as error:  # raised in its turn, whichever thread came first
                self.future.set_exception(error)
