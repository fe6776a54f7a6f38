"""Results on standard output; progress, warnings and errors on standard error."""

import io
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from whosehand.present.blocks import leading
from whosehand.progress import watching
from whosehand.results.base import Result
from whosehand.wording import printable

_PATIENCE_SECONDS = 1.0
_FINDINGS_OF_A_KIND = 5


def print_result(result: Result, form: str) -> None:
    _print_findings(result)
    if form == "json":
        import json

        print(json.dumps(result.to_dict()))
    elif form == "csv":
        sys.stdout.write(result.to_csv())
    else:
        tables = [table.to_text() for table in result.tables()]
        print("\n\n".join([*tables, *map(_wrapped, result.summary())]))


def print_error(message: str) -> None:
    lines = map(printable, message.split("\n"))
    print_aside("whosehand: " + "\n".join(lines))


def print_aside(line: str) -> None:
    """A standard error that is full or closed must not cost the result."""
    try:
        print(line, file=sys.stderr, flush=True)
    except OSError:
        sys.stderr = io.StringIO()  # or the last flush would fail too, and set the exit status


def _print_findings(result: Result) -> None:
    errors = [finding for finding in result.findings if finding.severity == "error"]
    shown = dict.fromkeys([*errors, *leading(result.findings, _FINDINGS_OF_A_KIND)])
    for finding in shown:
        print_aside(f"{finding.severity}: {printable(str(finding))}")
    if len(shown) < len(result.findings):
        print_aside(f"note: --format json lists all {len(result.findings):,} findings.")


def _wrapped(sentence: str) -> str:
    if not sys.stdout.isatty():
        return printable(sentence)
    import shutil
    import textwrap

    width = min(shutil.get_terminal_size().columns, 100)
    return textwrap.fill(printable(sentence), width, break_long_words=False, break_on_hyphens=False)


@contextmanager
def progress_bar() -> Iterator[None]:
    """Show a bar in a terminal, once the work has proved long enough to be worth one."""
    began = time.monotonic()
    bars: list[Any] = []

    def show(label: str, done: int, total: int) -> None:
        if not bars:
            if time.monotonic() - began < _PATIENCE_SECONDS:
                return
            from rich.console import Console
            from rich.progress import Progress

            bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
            bars.extend([stack.enter_context(bar), bar.add_task(label)])
        bars[0].update(bars[1], description=label, completed=done, total=total)

    with ExitStack() as stack:
        if sys.stderr.isatty():
            stack.enter_context(watching(show))
        yield
