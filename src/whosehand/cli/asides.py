"""Progress, warnings and errors, on standard error."""

import io
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

lazy from rich.console import Console
lazy from rich.progress import Progress

from whosehand.progress import watching
from whosehand.wording import printable

_PATIENCE_SECONDS, _REDRAW_SECONDS = 1.0, 0.1


def print_error(message: str) -> None:
    lines = map(printable, message.split("\n"))
    print_aside("whosehand: " + "\n".join(lines))


def print_aside(line: str) -> None:
    """A standard error that is full or closed must not cost the result."""
    try:
        print(line, file=sys.stderr, flush=True)
    except OSError:
        sys.stderr = io.StringIO()  # or the last flush would fail too, and set the exit status


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show a bar in a terminal, once the work has proved long enough to be worth one."""
    due = time.monotonic() + _PATIENCE_SECONDS
    bars: list[Any] = []

    def show(label: str, done: int, total: int) -> None:
        nonlocal due
        if time.monotonic() < due:
            return
        due = time.monotonic() + _REDRAW_SECONDS
        if not bars:
            # It must draw without a thread of its own, beside which no fork is made.
            bar = Progress(
                console=Console(stderr=True),
                auto_refresh=False,
                transient=True,
                redirect_stdout=False,
            )
            bars.extend([stack.enter_context(bar), bar.add_task(label)])
        bars[0].update(bars[1], description=label, completed=done, total=total, refresh=True)

    with ExitStack() as stack:
        if sys.stderr.isatty():
            stack.enter_context(watching(show))
        yield
