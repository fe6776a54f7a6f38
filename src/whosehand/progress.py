"""Progress of long work, reported to whoever is watching."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, int, int], None]
"""Called with a label, the steps done and the steps in all. It may raise to cancel the work."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher) -> Iterator[None]:
    """Send the progress of all work inside the block to `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


def track[T](items: Iterable[T], label: str, total: int) -> Iterator[T]:
    """Yield `items`, reporting a step as each is finished with."""
    watcher = _watcher.get()
    if watcher is None:
        yield from items
        return
    watcher(label, 0, total)
    for done, item in enumerate(items, 1):
        yield item
        watcher(label, done, total)
